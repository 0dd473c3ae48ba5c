import { capitalised } from "../../diagnostics/index.js";

/** `inRow` and `in-row` as `in row`. */
export function inWords(name: string): string {
  return name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .replace(/[-_]+/g, " ")
    .toLowerCase();
}

export const labelOf = (name: string): string => capitalised(inWords(name));
