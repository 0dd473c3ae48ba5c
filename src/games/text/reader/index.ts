import { byPosition, type Diagnostic, error, isError, MddError, type SourceText } from "../../../diagnostics/index.js";
import type { EObject } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import { type Anchor, END_OF_FILE, type Remarks } from "../comments.js";
import { Cursor } from "../cursor.js";
import { NOTATION } from "../embedding.js";
import { MAIN_LEVEL } from "../implied.js";
import { GAME_KEYWORDS } from "../keywords.js";
import { BEHAVIOUR } from "./behaviour.js";
import { firstWordOf, readBlock } from "./blocks.js";
import { Builder } from "./builder.js";
import { alongWith, membersOf } from "./members.js";
import { PARTS } from "./parts.js";
import { VALUES } from "./values.js";

export interface GameFile {
  readonly game: BoardGame.GameEngine;
  readonly remarks: ReadonlyMap<Anchor, Remarks>;
  /** Of names and links. The game is whole but for those. */
  readonly problems: readonly Diagnostic[];
}

/** A statement about the game as a whole. A variant's own replaces the inherited one, with `override` or without. */
function readProperty(builder: Builder, game: EObject): string {
  const { cursor } = builder;
  cursor.accept("override");
  const keyword = cursor.take().image;
  if (keyword === "notation") builder.fragment(game, "notation", NOTATION);
  else if (keyword === "drop") cursor.list(() => builder.name(game, "drops"));
  else if (keyword !== "no") builder.string(game, keyword);
  else if (cursor.accept("level", MAIN_LEVEL)) builder.links.mayAddMain = false;
  else throw cursor.mismatch("'level main'", "To do without an inherited member, write 'drop name'.");
  return keyword;
}

function readGame(builder: Builder): BoardGame.GameEngine {
  const { cursor } = builder;
  const game = builder.create(BoardGame.GameEngine);
  cursor.expect(
    "game",
    cursor.sees("/", "/") ? "A comment starts with '--'." : "A game's file is written 'game Name { … }'.",
  );
  builder.name(game, "gameName");
  if (cursor.accept("extends")) builder.name(game, "extends");
  if (cursor.seesName() && !builder.comments.startsLine(cursor.offset))
    throw cursor.mismatch("'extends' or '{'", 'A name of several words needs double quotes: "My Game".');
  const members = membersOf(builder, game, "a game", { ...PARTS, ...VALUES, ...BEHAVIOUR });
  const properties = { keywords: GAME_KEYWORDS, read: () => readProperty(builder, game) };
  const seesProperty = (): boolean => GAME_KEYWORDS.includes(cursor.peek(firstWordOf(cursor)).image);
  readBlock(builder, alongWith(members, properties, seesProperty));
  return game;
}

function readFile(builder: Builder): GameFile {
  const { cursor, comments, problems } = builder;
  const game = builder.statement(() => readGame(builder));
  if (problems.length > 0) throw new MddError(problems.splice(0));
  if (!cursor.isAtEnd) {
    const hint = cursor.sees("game") ? "Give each game a file of its own." : "Is there a '}' too many above?";
    throw cursor.mismatch("the end of the file, after the game", hint);
  }
  const { lines, remarks } = comments.open(cursor.source.text.length);
  if (lines.length > 0) remarks.above.push(lines.join("\n"));
  comments.attach(END_OF_FILE, remarks);
  builder.links.resolve(game);
  builder.origin.isEdited = false;
  return { game, remarks: comments.remarks, problems: problems.sort(byPosition) };
}

/** A string that is not closed runs on to the next quote, and all that is reported after it misleads. */
function unclosedString(source: SourceText, first: Diagnostic | undefined): Diagnostic | undefined {
  const tokens = /--[^\r\n]*|\/\*[\s\S]*?\*\/|"[^"\r\n]*"|'(?:[^'\\\r\n]|\\.)*('?)/g;
  for (const { 1: closer, index } of source.text.matchAll(tokens)) {
    if (closer !== "") continue;
    const at = source.positionAt(index);
    const hint = "A quote within a string is written \\'. A long string may be split: 'one ' 'two'.";
    const isCause = (at.line ?? 0) <= (first?.at?.line ?? 0);
    return isCause ? error("syntax", "This string is not closed on its line.", at, hint) : undefined;
  }
  return undefined;
}

/** Throws MddError with the syntax errors. */
export function parseGame(source: SourceText): GameFile {
  let builder: Builder | undefined;
  try {
    return Cursor.over(source, (cursor) => {
      builder = new Builder(cursor);
      return readFile(builder);
    });
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    const problems = [...(builder?.problems ?? []), ...problem.diagnostics];
    const unclosed = unclosedString(source, problems.find(isError));
    throw new MddError(unclosed ? [unclosed] : problems);
  }
}
