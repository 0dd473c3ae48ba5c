// What is on the table: the board, pieces and other elements, players and states.
import type { EObject } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import { OPERAND, PATH } from "../embedding.js";
import { BOARD_OPTIONS, DEFAULT_BOARD_NAME, entryOf, MEMBER_KEYWORDS, PLAYER_LINKS } from "../keywords.js";
import { type Contents, readBlock } from "./blocks.js";
import type { Builder } from "./builder.js";
import { alongWith, type MemberReaders, membersOf } from "./members.js";
import { VALUES, withConstants } from "./values.js";

type Options = Readonly<Record<string, (builder: Builder, element: BoardGame.GameElement) => void>>;

const flag = (name: string) => (builder: Builder, element: EObject) =>
  builder.set(element, name, true, builder.cursor.peek(0).startOffset);

const ELEMENT_OPTIONS: Options = {
  symbols: (builder, element) => builder.symbols(element, "symbols"),
  glyph: (builder, element) => builder.symbols(element, "glyphs"),
  glyphs: (builder, element) => builder.symbols(element, "glyphs"),
  invisible: flag("invisible"),
};

const PIECE_OPTIONS: Options = {
  ...ELEMENT_OPTIONS,
  reach: (builder, piece) => builder.fragment(piece, "reach", PATH),
  count: (builder, piece) => builder.fragment(piece, "count"),
  neutral: flag("neutral"),
};

const OPTIONS_OF_BOARD: Options = {
  ...ELEMENT_OPTIONS,
  shape: (builder, board) => builder.fragment(board, "shape"),
  where: (builder, board) => builder.fragment(board, "filter"),
  stacks: flag("stacks"),
  plus: (builder, board) => readCells(builder, board as BoardGame.Board),
  columns: (builder, board) => builder.symbols(board, "columnLabels"),
  rows: (builder, board) => builder.symbols(board, "rowLabels"),
};

/** `a, b at (1, 2)`. Gives the first. */
function readCells(builder: Builder, board: BoardGame.Board): EObject | undefined {
  const { cursor } = builder;
  const cells = cursor.list(() => {
    const cell = builder.create(BoardGame.Cell);
    builder.name(cell);
    if (!cursor.accept("at")) return cell;
    const hint = "It is written 'name at (x, y)'.";
    cursor.expect("(", hint);
    builder.fragment(cell, "x");
    cursor.expect(",", hint);
    builder.fragment(cell, "y");
    cursor.expect(")", hint);
    return cell;
  });
  board.cells = [...board.cells, ...cells];
  return cells[0];
}

function readOptions(builder: Builder, element: BoardGame.GameElement, options: Options): void {
  const { cursor } = builder;
  for (;;) {
    const option = entryOf(options, cursor.peek().image);
    if (option) {
      cursor.take();
      option(builder, element);
    } else if (element.symbols.length === 0 && (cursor.seesString() || cursor.sees("[")))
      builder.symbols(element, "symbols");
    else if (cursor.peek().image.startsWith('"')) cursor.string("symbols");
    else return;
  }
}

function readScope<T extends EObject>(builder: Builder, scope: T, place: string, more = (all: Contents) => all): T {
  if (builder.cursor.sees("{"))
    readBlock(builder, withConstants(builder, scope, more(membersOf(builder, scope, place, VALUES))));
  return scope;
}

function readBoard(builder: Builder, start: number): EObject {
  const { cursor } = builder;
  const board = builder.create(BoardGame.Board, start);
  const seesCall = (): boolean => cursor.seesName() && cursor.peek(2).image === "(" && !seesKeyword();
  const seesKeyword = (): boolean => [...BOARD_OPTIONS, ...MEMBER_KEYWORDS].includes(cursor.peek().image);
  if (cursor.sees("?") || (cursor.seesName() && !seesCall() && !seesKeyword())) builder.name(board);
  else board.name = DEFAULT_BOARD_NAME;
  if (seesCall()) builder.fragment(board, "shape", OPERAND);
  else if (/^\d/.test(cursor.peek().image)) throw cursor.mismatch("a shape", "Write 'board grid(8, 8)'.");
  readOptions(builder, board, OPTIONS_OF_BOARD);
  const read = (): EObject | undefined => cursor.take() && readCells(builder, board);
  const seesCells = (): boolean => cursor.sees("cell") || cursor.sees("cells");
  return readScope(builder, board, "a board", (values) =>
    alongWith(values, { keywords: ["cell", "cells"], read }, seesCells),
  );
}

function readPiece(builder: Builder, start: number, isFill: boolean): EObject {
  const piece = builder.create(BoardGame.MovableElement, start);
  builder.name(piece);
  if (isFill) {
    builder.cursor.expect("in", "It is written 'fill digit in 1..9'.");
    builder.fragment(piece, "fill");
  }
  readOptions(builder, piece, PIECE_OPTIONS);
  return readScope(builder, piece, "a piece");
}

function readPlayer(builder: Builder, start: number): EObject {
  const { cursor } = builder;
  const player = builder.create(BoardGame.Player, start);
  builder.name(player);
  if (cursor.accept("[")) {
    builder.fragment(player, "count");
    cursor.expect("]");
  }
  if (cursor.sees(",")) throw cursor.mismatch("the next member", "Write 'player' before each name.");
  const targets = { movableElements: "MovableElement", actions: "Action", goals: "Goal" } as const;
  const read = (): undefined => {
    const list = entryOf(PLAYER_LINKS, cursor.take().image);
    if (list) builder.links.list(player, list, targets[list]);
  };
  const keywords = Object.keys(PLAYER_LINKS);
  const seesList = (): boolean => keywords.includes(cursor.peek().image);
  return readScope(builder, player, "a player", (values) => alongWith(values, { keywords, read }, seesList));
}

export const PARTS: MemberReaders = {
  board: readBoard,
  piece: (builder, start) => readPiece(builder, start, false),
  fill: (builder, start) => readPiece(builder, start, true),
  player: readPlayer,
  element(builder, start) {
    const element = builder.create(BoardGame.NonMovableElement, start);
    builder.name(element);
    readOptions(builder, element, ELEMENT_OPTIONS);
    return readScope(builder, element, "an element");
  },
  state(builder, start) {
    const state = builder.create(BoardGame.GameState, start);
    builder.name(state);
    return readScope(builder, state, "a state");
  },
};
