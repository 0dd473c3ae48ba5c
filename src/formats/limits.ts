import { formatNumber, inputError, type MddError, type Position } from "../diagnostics/index.js";

/** Any file but XML is held as one string, and JavaScript's end a little above this. */
export const MAX_FILE_BYTES = 500_000_000;
/** Offsets up to here are small integers to V8. */
export const MAX_XML_BYTES = 2_000_000_000;
export const MAX_DEPTH = 200_000;
/** All that the entities of one document may expand to. */
export const MAX_ENTITY_CHARACTERS = 10_000_000;
/** Deeper levels are not indented further, since the file would grow with the square of its depth. */
export const MAX_INDENT = 100;

export function tooDeep(at: Position | undefined): MddError {
  return inputError("too-deep", `Nesting is limited to ${formatNumber(MAX_DEPTH)} levels.`, at);
}
