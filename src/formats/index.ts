export * from "./choice.js";
/** @internal */
export { isToolNamespace, TOOL_EXTENSIONS } from "./eclipse-tools.js";
export { decodeInPieces, decodeText, encoderFor, encodeText } from "./encoding.js";
/** @internal */
export { expectationsJoinedBy } from "./expectations.js";
export type * from "./format.js";
export { checkJsonSchema } from "./json/schema.js";
export { type JsonNode, parseJson, toPlainJson } from "./json/syntax.js";
export { MAX_FILE_BYTES, MAX_XML_BYTES } from "./limits.js";
export type { ByteSource } from "./long-text.js";
export { contentEntries, globalFeatures } from "./open-features.js";
export { copiesHint, isWithin } from "./placement.js";
export * from "./uris.js";
export { isDocumentRoot, XSI_NAMESPACE } from "./xml/binding.js";
export { uneditedSource } from "./xml/origin.js";
export { writeXml } from "./xml/write/writer.js";
export type { WrittenElement } from "./xml/write/writing.js";
export { schemaOf } from "./xsd/index.js";
export * from "./xsd/toolkit.js";
