export * from "./generate.js";
export * from "./output-path.js";
export { findTemplate, templateName } from "./template.js";
