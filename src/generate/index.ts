export * from "./generate.js";
export * from "./output-path.js";
export * from "./regions.js";
export { filesOf, findTemplate, templateName } from "./template.js";
