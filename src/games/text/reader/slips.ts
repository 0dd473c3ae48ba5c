// What was probably meant, where no statement starts.
import { didYouMean, quote } from "../../../diagnostics/index.js";
import { CLAUSE_KEYWORDS, entryOf, MEMBER_KEYWORDS, RESULT_FORMS } from "../keywords.js";
import type { Builder } from "./builder.js";

const ELSE_IF = "Write 'else if'.";

/** Words that people try first. */
const MEANT: Readonly<Record<string, string>> = {
  players: "Write 'player White  player Black', or 'player P[2]'.",
  pieces: "Write one 'piece' for each kind.",
  variable: "Write 'var'.",
  function: "Write 'def'.",
  param: "Write 'parameter'.",
  place: "Write 'put(Kind, cell)'.",
  when: "A condition is written 'require test' in an action, and 'rule name: when test { … }' for a rule.",
  while: "There is no such loop. Write 'for x in values { … }', or 'again action'.",
  return: `A game ends by ${RESULT_FORMS}.`,
  is: "Write 'a = b' to compare, and 'c.empty' or 'c.mine' to test a cell.",
  in: "To test for an item, write 'values->includes(x)'.",
  endif: "As a clause, it is written 'if test { … } else { … }'.",
  elseif: ELSE_IF,
  elsif: ELSE_IF,
  elif: ELSE_IF,
  otherwise: "Write 'else'.",
};

const PIECE_WORDS = ["symbols", "glyph", "reach", "neutral", "count", "invisible"];
const REACTION_WORDS = ["before", "after", "when", "then"];

/** By a member's keyword, the words with which it may go on. */
const WORDS_WITHIN: Readonly<Record<string, readonly string[]>> = {
  piece: PIECE_WORDS,
  element: ["symbols", "glyph", "invisible"],
  board: ["where", "stacks", "plus", "columns", "rows"],
  var: ["within", "per", "max"],
  parameter: ["within"],
  rule: REACTION_WORDS,
  goal: REACTION_WORDS,
  adjudicate: REACTION_WORDS,
};

/** The tokens that stand before the next one on its line. */
function lineSoFar({ cursor, comments }: Builder): string[] {
  const images: string[] = [];
  for (let back = 1; !comments.startsLine(cursor.peek(back).startOffset) && cursor.peek(back - 1).image; back--)
    images.push(cursor.peek(back - 1).image);
  return images.reverse();
}

/** Where the fault is in the statement before, which has ended too soon or too late. */
function hintAfterStatement(builder: Builder): string | undefined {
  const { cursor } = builder;
  const [keyword, last, word] = [cursor.peek(-1).image, cursor.peek(0).image, cursor.peek().image];
  const line = lineSoFar(builder);
  if (line.length === 0) {
    const lacksBrace = ["action", "chance"].includes(keyword) && CLAUSE_KEYWORDS.has(word);
    return lacksBrace ? `Is a '{' missing after '${keyword} ${last}'?` : undefined;
  }
  if (line.length === 1 && last === "board") return "Write 'board grid(8, 8)'.";
  if (line.length === 1 && MEMBER_KEYWORDS.has(last))
    return `The line above is not finished, so ${quote(last)} was read as its end.`;
  const ownWord = didYouMean(word, entryOf(WORDS_WITHIN, line[0] ?? "") ?? []);
  if (ownWord && word.length > 3) return ownWord;
  if (word === "to" && /^\d/.test(last)) return "A range is written '1..6'.";
  if ((word === "," || word === "or") && (line.includes("reach") || line[0] === "path"))
    return "For one way or another, write 'north | south'.";
  if (keyword === "say" && cursor.seesName(0) && cursor.seesName()) return "Strings stand in single quotes: 'text'.";
  if (line.length !== 2 || !MEMBER_KEYWORDS.has(keyword) || !cursor.seesName(0)) return undefined;
  if (word === "-") return `A name with a hyphen needs double quotes: "${last}-${cursor.peek(2).image}".`;
  if (!cursor.seesName() || CLAUSE_KEYWORDS.has(word) || (word.length > 3 && didYouMean(word, MEMBER_KEYWORDS)))
    return undefined;
  const symbols = keyword === "piece" ? `Symbols stand in single quotes: '${word}'. ` : "";
  return `${symbols}A name of several words needs double quotes: "${last} ${word}".`;
}

/** The word that does not fit is `ahead` tokens on. `keywords` start the statements that `place` may hold. */
export function hintAtStatement(
  builder: Builder,
  ahead: number,
  { place, keywords }: { readonly place: string; readonly keywords: readonly string[] },
): string | undefined {
  const { cursor } = builder;
  const [word, next] = [cursor.peek(ahead).image, cursor.peek(ahead + 1).image];
  const earlier = hintAfterStatement(builder);
  if (earlier) return earlier;
  const hasClauses = keywords.includes("choose");
  if (hasClauses && next === "=")
    return `Write '${word} := …' to change a variable, or 'let ${word} = …' for a new name.`;
  if (hasClauses && (next === "+" || next === "-")) return `Write '${word} := ${word} ${next} …'.`;
  if (next === "=") return `Write 'const ${word} = …', or 'var ${word} = …' for a value that play changes.`;
  if (CLAUSE_KEYWORDS.has(word) || next === ":=") return "It belongs in an action or a rule.";
  if (MEMBER_KEYWORDS.has(word)) return `${quote(word)} cannot stand in ${place}.`;
  if (word === "/" && next === "/") return "A comment starts with '--'.";
  if (word === ",") return "Statements need nothing between them.";
  return entryOf(MEANT, word) ?? (cursor.seesName(ahead) ? didYouMean(word, keywords) : undefined);
}
