export { code, codeBlock, prose, table, text } from "./lib/markdown.js";
export { Reference } from "./lib/reference.js";

/** A reference is of use without the picture of a class that has hundreds of neighbours. */
export function unlessTooLarge(draw) {
  try {
    return draw();
  } catch (problem) {
    if (problem.diagnostics?.[0]?.code === "too-large") return undefined;
    throw problem;
  }
}
