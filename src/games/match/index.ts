export * from "./saved-match.js";
export * from "./saved-rules.js";
