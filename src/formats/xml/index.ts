import type { Format } from "../format.js";
import { readXml } from "./read/reader.js";
import { writeXml } from "./write/writer.js";

/** XMI, and plain XML as ExtendedMetaData describes it. */
export const xml: Format = { read: readXml, write: writeXml };
