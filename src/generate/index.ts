export * from "./generate.js";
export * from "./output-path.js";
export * from "./regions.js";
export { checkResult } from "./served-model.js";
export { filesOf, findTemplate, templateName } from "./template.js";
