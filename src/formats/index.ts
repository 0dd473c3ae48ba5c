export * from "./choice.js";
export { decodeText, encodeText } from "./encoding.js";
export type * from "./format.js";
export { checkJsonSchema } from "./json/schema.js";
export { type JsonNode, parseJson, toPlainJson } from "./json/syntax.js";
export { MAX_FILE_BYTES } from "./limits.js";
export * from "./uris.js";
