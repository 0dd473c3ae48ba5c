export { type Difference, type DifferenceSide, diff } from "./diff.js";
export { type FormatDiffOptions, formatDiff } from "./format.js";
