export * from "./diagnostic.js";
export * from "./mdd-error.js";
export * from "./progress.js";
export * from "./render.js";
export * from "./source-text.js";
export * from "./suggest.js";
export * from "./thrown.js";
export * from "./wording.js";
