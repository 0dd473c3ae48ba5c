// The words that start a statement. None is reserved: a name in double quotes is never taken for one.

const VALUE_KEYWORDS = ["var", "tally", "def", "const", "parameter", "path", "direction", "every"];
const RULE_KEYWORDS = ["action", "chance", "rule", "rules"];
const GOAL_KEYWORDS = ["goal", "adjudicate", "subgoal"];
const PART_KEYWORDS = ["board", "piece", "fill", "element", "player", "state", "event", "level"];
export const GAME_KEYWORDS = ["description", "author", "notation", "setup", "drop", "no"];
export const MODIFIERS = ["override", "inherited"];

export const MEMBER_KEYWORDS: ReadonlySet<string> = new Set(
  [VALUE_KEYWORDS, RULE_KEYWORDS, GOAL_KEYWORDS, PART_KEYWORDS, GAME_KEYWORDS, MODIFIERS].flat(),
);

export const DEFAULT_BOARD_NAME = "Board";
export const BOARD_OPTIONS = ["shape", "where", "stacks", "plus", "columns", "rows", "symbols", "glyph", "invisible"];

/** By keyword, the clauses that are one expression: their class and its feature. */
export const SIMPLE_CLAUSES = {
  require: ["Require", "test"],
  ensure: ["Ensure", "test"],
  always: ["Always", "test"],
  say: ["Say", "text"],
} as const;

/** By keyword, the clauses that are written as a call: their class, and the features of the arguments. */
export const CALL_CLAUSES = {
  put: ["Put", "element", "cell", "owner"],
  move: ["Move", "source", "target"],
  remove: ["Remove", "cell"],
  win: ["Win", "player"],
  lose: ["Lose", "player"],
} as const;

export const RESULT_KEYWORDS = ["win", "lose", "draw", "most"];
export const RESULT_FORMS = "'win(player)', 'lose(player)', 'draw' or 'most(p | score)'";

export const CLAUSE_KEYWORDS: ReadonlySet<string> = new Set([
  ...Object.keys({ ...SIMPLE_CLAUSES, ...CALL_CLAUSES }),
  ...RESULT_KEYWORDS,
  ..."choose let if for raise goto again prefer merge".split(" "),
]);

export const BUILT_IN_EVENTS = { start: "onStart", turnStart: "onTurnStart", turnEnd: "onTurnEnd" } as const;

/** By keyword, the features of a player and of a level that list members. */
export const PLAYER_LINKS = { pieces: "movableElements", actions: "actions", goals: "goals" } as const;
export const LEVEL_LINKS = { actions: "actions", rules: "rules", goals: "goals" } as const;

/** The entry of a table for a word from a file, which may be `constructor`. */
export function entryOf<T>(table: Readonly<Record<string, T>>, word: string): T | undefined {
  return Object.hasOwn(table, word) ? table[word] : undefined;
}
