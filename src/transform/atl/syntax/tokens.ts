import type { TokenType } from "chevrotain";
import { keyword, punctuation } from "../../../ocl/index.js";
import { RULE_MODIFIERS } from "./ast.js";

const WORDS = [
  ...RULE_MODIFIERS,
  ...(["module", "library", "query", "create", "from", "uses", "helper", "context", "def", "rule"] as const),
  ...(["extends", "using", "to", "drop", "distinct", "foreach", "mapsTo", "do", "for"] as const),
];

export type AtlTokens = Record<(typeof WORDS)[number] | "Bind" | "Assign" | "Bang" | "Hash", TokenType>;

/** ATL's own tokens. None of its words is reserved, so a feature called `from` needs no quotes. */
export function createAtlTokens(): AtlTokens {
  return {
    ...Object.fromEntries(WORDS.map((word) => [word, keyword(word)])),
    Bind: punctuation("Bind", "<-"),
    Assign: punctuation("Assign", "<:="),
    Bang: punctuation("Bang", "!"),
    Hash: punctuation("Hash", "#"),
  } as AtlTokens;
}
