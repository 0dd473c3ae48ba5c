export * from "./validate.js";
export * from "./validate-files.js";
