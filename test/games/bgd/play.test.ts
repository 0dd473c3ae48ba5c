import { describe, expect, test } from "vitest";
import { DRAWN, PLAYING } from "../../../src/games/engine.js";
import { engineOf, gameWith, KITCHEN_SINK, played, sample } from "./support.js";

const adds = (cells: string) => cells.replace(/\S+/g, "add $&;").slice(0, -1);
const NEVER = "def win pos:\n  return NO";

describe("the samples", () => {
  test("noughts and crosses has the known numbers of games", () => {
    const engine = engineOf(sample("noughts-and-crosses.bgd"));
    expect([5, 6, 9].map((depth) => engine.perft(depth))).toEqual([15120, 54720, 127872]);
  });

  test.each([
    ["noughts-and-crosses.bgd", adds("0,0 1,0 0,1 1,1 0,2"), 0],
    ["noughts-and-crosses.bgd", adds("0,0 0,1 0,2 1,1 1,0 1,2 2,1 2,0 2,2"), DRAWN],
    ["gobang.bgd", adds("4,0 9,9 3,1 9,10 2,2 9,11 1,3 9,12 0,4"), 0],
    ["gobang.bgd", adds("0,0 2,2 1,1 9,10 3,3 9,11 4,4 9,12 5,5"), PLAYING],
    ["spoilsport.bgd", "add 0,0;add 5,5;add 0,1;remove 0,0;add 0,2;add 5,6;ADD 0, 0 Stone", 0],
    ["three-mens-morris.bgd", `${adds("0,0 2,0 0,1 2,1 1,2 1,0")};move 1,2 0,2`, 0],
    ["clean-sweep.bgd", "0,0;0,1;0,2;1,0;1,1;1,2;2,0;2,1", PLAYING],
    ["clean-sweep.bgd", "0,0;0,1;0,2;1,0;1,1;1,2;2,0;2,1;remove 2,2", 0],
  ])("%s: %s", (file, moves, outcome) => {
    expect(played(engineOf(sample(file)), moves).outcome()).toBe(outcome);
  });

  test("the fifteenth flower wins", () => {
    const engine = engineOf(sample("flower-beds.bgd"));
    const cells = Array.from({ length: 64 }, (_, cell) => [cell >> 3, cell & 7]);
    for (const [row, column] of cells) if ((row + column) % 2) played(engine, `add ${row},${column} hedge`);
    expect(engine.findMove("add 0,0 rose")).toBe(-1);
    expect(engine.findMove("add 2,2 lily")).toBe(-1);
    const beds = cells.filter(([row, column]) => (row + column) % 2 === 0 && row % 7 && column % 7).slice(0, 15);
    const outcomes = beds.map((cell) => played(engine, `add ${cell} rose`).outcome());
    expect(outcomes).toEqual([...new Array(14).fill(PLAYING), 0]);
  });
});

test("win may return a player in one place, and -1 or NIL in another", () => {
  const win = `def win pos:
  if pos.x = 0:
    return -1
  if pos.x = 1:
    return NIL
  return getPiecePlayer(getPiece(0, 0))`;
  const engine = played(engineOf(gameWith(win, "add", "'red'")), adds("0,0 1,0 1,1"));
  expect([engine.outcome(), played(engine, "add 2,0").outcome()]).toEqual([PLAYING, 0]);
});

test.each([
  ["nonsense", "That is no command. Write 'add ROW,COLUMN' or 'move ROW,COLUMN ROW,COLUMN'."],
  ["add 3,0", "3,0 is off the board, whose cells are 0,0 to 2,2."],
  ["add 1,1 horse", "There is no such type of piece: man."],
  ["remove 0,0", "RULE does not list 'remove'. Write 'add ROW,COLUMN' or 'move ROW,COLUMN ROW,COLUMN'."],
  ["add 1,1", "Player 0 may have only 3 of 'man' on the board."],
  ["move 1,1 0,2", "There is no piece on 1,1."],
  ["move 2,1 1,1", "The piece on 2,1 belongs to Player 1."],
  ["move 0,0 1,0", "A piece moves only to an empty cell, and 1,0 is taken."],
  ["move 0,0 2,2", "The guard 'move' in line 20 refuses 'move 0,0 2,2'."],
])("refuses %s", (text, reason) => {
  const engine = played(engineOf(sample("three-mens-morris.bgd")), adds("0,0 2,0 0,1 2,1 1,2 1,0"));
  expect([engine.findMove(text), engine.refusal(text)]).toEqual([-1, reason]);
});

test.each([
  ["7 / 2 + -7 / 2 * 10 + -7 % 2", "-28"],
  ["7 / 2.0", "3.5"],
  ["2147483647 + 1", "-2147483648"],
  ["2-1", "1"],
  ["'a' + 1 + YES + (1, -2) + NIL + 0.25 + [1, 2]", "a1YES(1,-2)NIL0.25[1,2]"],
  ["'re' + 'd' = 'red' AND [[1], [2]] = [[1], [2]] AND [1] ~= [1, 1] AND 1 = 1.0", "true"],
  ["NOT 1 = 2 OR 1 / 0 = 1", "true"],
  ["isEmpty((3, 0)) OR isEmpty(NIL) OR isBoardFull()", "false"],
  ["numberInRow((0, 0)) * 100 + numberInRow((2, 2)) * 10 + numberInRow((9, 9))", "200"],
  ["getPiecePos(findNextInRow((0, 0), 2))", "(0,3)"],
  ["findNextInRow((0, 0), 4) = NIL AND getPieceType(getPiece(2, 2)) = NIL", "true"],
  ["'' + findSameInCircle((0, 3)) + findSameInCircle((2, 2))", "[(0,3),(1,3)][]"],
  ["getPiecefromPlayer(getPiecePlayer(getPiece((0, 0)))).length * 10 + getPiecefromPlayer(0, 'b').length", "41"],
  ["pieceCount('' + 'a') * 10 + getAllPiecesPos().length", "45"],
  ["factorial(5) + half(1) + half(1.0)", "121.0"],
])("%s is %s", (expression, value) => {
  const text = gameWith(
    `global answer := ask()
def __init__:
  'a' 0 (0, 0)\n  'b' 0 (0, 1)\n  'a' 1 (0, 2)\n  'a' 0 (0, 3)\n  'a' 0 (1, 3)
def win pos:\n  answer := ask()\n  return NO
def ask:\n  return ${expression}
def factorial n:\n  if n > 1:\n    return factorial(n - 1) * n\n  return 1
def half x:\n  return x / 2`,
    "add",
    "'a'\n  'b'",
  );
  const engine = engineOf(
    text.replace(
      "def win pos:\n    answer := ask()",
      "def add type, pos:\n    answer := ask()\n    return YES\n  def win pos:",
    ),
  );
  expect(played(engine, "add 2,0 b").valueText(0, 0)).toBe(value);
});

test("a guard's changes stay only for the move that is made, and undo takes them back", () => {
  const engine = engineOf(KITCHEN_SINK);
  const [start, hash] = [engine.position(), engine.hash(0)];
  expect(engine.findMove("add 0,0 red")).toBe(-1);
  played(engine, "add 0,1 dark blue");
  expect(engine.position()).toBe(
    ".D../..d./.... 1 asked=1 mean=0.75 last=8 log='dark blue(0,1)0.5;' grid=[[0,1,0,0],[0,0,0,0],[0,0,0,0]] flags=[YES,YES]",
  );
  expect(engine.hash(0)).not.toBe(hash);
  engine.undo();
  expect([engine.position(), engine.hash(0), engine.fired(0)]).toEqual([start, hash, 1]);
});

test("each position reads back, and each move is found by its text", () => {
  const [engine, twin] = [engineOf(KITCHEN_SINK), engineOf(KITCHEN_SINK)];
  for (let ply = 0; ply < 200; ply++) {
    if (engine.outcome() !== PLAYING) engine.reset();
    const move = (ply * 7919) % engine.moveCount();
    expect(engine.findMove(engine.moveText(move))).toBe(move);
    engine.play(move);
    expect(twin.load(engine.position())).toBe("");
    expect([twin.position(), twin.spellings(), twin.outcome()]).toEqual([
      engine.position(),
      engine.spellings(),
      engine.outcome(),
    ]);
  }
});

test.each([
  ["", "The position is empty."],
  ["..../..?./.... 0", "Expected '.' or a piece's symbol for cell 1,2 at character 8 of the position."],
  ["...../..../.... 0", "Expected '/' after 4 cells at character 5 of the position."],
  ["..../..../.... 2", "The rows must be followed by the mover's number, from 0 to 1."],
  ["..../..../.... 0 asked=5 last=0", "Expected a value of the type of 'last' at character 32 of the position."],
])("the position %j is refused, and changes nothing", (position, problem) => {
  const engine = played(engineOf(KITCHEN_SINK), "add 0,1 red");
  const before = engine.position();
  expect([engine.load(position), engine.position(), engine.ply()]).toEqual([problem, before, 1]);
});

test.each([
  ["while YES:\n    for i := 1 to 100000:\n      n := i", /:12:5: .*loop has not ended/],
  ["for i := 1 to 3:\n    while i > 0:\n      continue", /:13:7: .*loop has not ended/],
  ["add(type, pos)", /:11:3: .*go too deep/],
  ["s := 'a'\n  while YES:\n    s := s + s", /:14:14: .*string has grown/],
  ["a := create2DimArray(100000, 100000)", /:12:10: .*arrays of more than/],
  ["n := 1 / pos.x", /:12:12: .*divides by zero/],
  ["n := [1][pos.x + 1]", /:12:13: .*no item 1 in an array of length 1/],
  ["n := getPiecePos(getPiece(pos)).x", /:12:37: .*asks NIL/],
])("a fault has its line: %j", (body, message) => {
  const engine = engineOf(gameWith(`def add type, pos:\n  ${body}\n  return YES\n${NEVER}`));
  expect(() => engine.moveCount()).toThrow(message);
});

test("a number from win names the winner", () => {
  const winning = (seat: number) => played(engineOf(gameWith(`def win pos:\n  return ${seat}`)), "add 0,0").outcome();
  expect([winning(1), winning(-1)]).toEqual([1, PLAYING]);
  expect(() => winning(2)).toThrow(/neither a player's number nor -1/);
});
