import { readFileSync } from "node:fs";
import { compileBgd } from "../../../src/games/bgd/compile.js";
import type { Engine } from "../../../src/games/engine.js";
import { instantiate } from "../../../src/games/program/run.js";
import { javascriptOf } from "../../../src/games/program/typescript.js";
import { Workspace } from "../../../src/index.js";

export const sample = (file: string) => readFileSync(new URL(`../../../models/${file}`, import.meta.url), "utf8");
export const modelOf = (text: string, name = "test.bgd") => new Workspace().parse(text, { name });

export function engineOf(text: string): Engine {
  const { program } = compileBgd(modelOf(text).root, { counts: true });
  const engine = instantiate<Engine>(javascriptOf(program), program.places);
  engine.reset();
  return engine;
}

/** Makes the moves, which are parted by `;`. */
export function played(engine: Engine, moves: string): Engine {
  for (const text of moves.split(";")) {
    const move = engine.findMove(text);
    if (move < 0) throw new Error(engine.refusal(text));
    engine.play(move);
  }
  return engine;
}

/** A game on a board of 3 by 4 whose functions start in line 11. */
export function gameWith(functions: string, actions = "add", pieces = "'red' 2"): string {
  const indented = functions.replace(/^/gm, "  ");
  const listed = [...actions.split(" "), "win"].map((name) => `  action := ${name}`).join("\n");
  return `PIECE:\n  ${pieces}\nBOARD:\n  3 4\nPLAYER:\n  2\nRULE:\n${listed}\nFUNCTION:\n${indented}`;
}

/** Uses every statement and every type, with state that a guard changes. */
export const KITCHEN_SINK = gameWith(
  `global asked := 0
global mean := 0.5
global last := NIL
global log := ''
global grid := create2DimArray(3, 4)
global flags := [YES, NO]
def __init__:
  'dark blue' 1 (1, 1 + 1)
def add type, pos:
  asked := asked + 1
  grid[pos.x][pos.y] := grid[pos.x][pos.y] + 1
  return isEmpty(pos) AND NOT (type = 'red' AND pos = (0, 0))
def move from, target:
  return near(from, target) OR findNextInRow(from, 2) ~= NIL
def near a, b:
  for step in [(0, 1), (1, 0)]:
    a.x := a.x + step.x
    if a = b:
      return YES
    elseif a.x > 1:
      break
    else:
      continue
  return NO
def win pos:
  last := getPiece(pos)
  log := log + getPieceType(last) + pos + mean + ';'
  mean := (mean + pos.y) / 2
  flags[1] := NOT flags[1]
  n := 0
  while n < findSameInCircle(pos).length:
    n := n + 1
  if n >= 2 AND getPiecefromPlayer(0, 'red').length + getAllPiecesPos().length > 3:
    return getPiecePlayer(last).id
  return -1`,
  "add remove move",
  "'red' 2\n  'dark blue'",
);
