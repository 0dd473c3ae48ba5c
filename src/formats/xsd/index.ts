import type { Format } from "../format.js";
import { readXsd } from "./reader.js";

export { schemaOf } from "./schema-of.js";

/** XML Schema, read as a metamodel. */
export const xsd: Format = { read: readXsd };
