// The rule engine knows no syntax. A front gives it rules as functions.
export * from "./editor.js";
export * from "./fault.js";
export * from "./links.js";
export * from "./matching.js";
export * from "./models.js";
export * from "./outcome.js";
export * from "./profile.js";
export * from "./trace.js";
