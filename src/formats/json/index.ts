import type { Format } from "../format.js";
import { readJson } from "./reader.js";
import { writeJson } from "./writer.js";

/** JSON as emfjson writes it. */
export const json: Format = { read: readJson, write: writeJson };
