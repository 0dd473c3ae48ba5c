// What fronts need to know about a BGD game.
import type { ActionInfo, GameInfo, VariableInfo } from "../game-info.js";
import type { Declarations, GlobalVariable } from "./declarations.js";
import { wordFor } from "./sections.js";
import type { Game } from "./syntax.js";
import { itemTypeOf } from "./types.js";

/** In the order of the run-time support's codes for them. */
export const VERBS = ["add", "remove", "move"] as const;

const MARKS = "XOABCDEFGHIJKLMNPQRSTUVWYZ";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

export function listedVerbs({ actions }: Game): string[] {
  return VERBS.filter((verb) => actions.some(({ name }) => name === verb));
}

/** Arrays are left out, since they may be far too large to show. */
export function shownGlobals({ globals }: Declarations): GlobalVariable[] {
  return [...globals.values()].filter(({ entry }) => !itemTypeOf(entry.type));
}

/** For each piece type, a symbol for each seat. Reading the longest one that fits tells them apart. */
export function symbolsOf({ pieceTypes, players }: Game): string[][] {
  const seats = upTo(players.count);
  if (pieceTypes.length === 1 && seats.length <= MARKS.length) return [seats.map((seat) => MARKS.charAt(seat))];
  const free = new Set(LETTERS);
  return pieceTypes.map(({ name }, kind) => {
    const letter = [...name.toUpperCase(), ...free].find((it) => free.has(it)) ?? "";
    free.delete(letter);
    if (pieceTypes.length > LETTERS.length) return seats.map((seat) => `P${kind}_${seat}`);
    return seats.map((seat) => (seats.length > 2 ? letter + seat : seat === 0 ? letter : letter.toLowerCase()));
  });
}

export function infoOf(declarations: Declarations, name: string): GameInfo {
  const { game } = declarations;
  const { rows, columns } = game.board;
  const symbols = symbolsOf(game).map((bySeat) => [...bySeat, bySeat[0] as string]);
  const verbs = listedVerbs(game);
  return {
    name,
    description: game.comment?.replace(/\s+/g, " ").trim() ?? "",
    players: upTo(game.players.count).map((seat) => `Player ${seat}`),
    board: {
      shape: "grid",
      sizes: [columns, rows],
      hasStacks: false,
      columnLabels: upTo(columns).map(String),
      rowLabels: upTo(rows).map(String).reverse(),
      cells: upTo(rows).flatMap((row) =>
        upTo(columns).map((column) => ({
          name: `${row},${column}`,
          x: column + 1,
          y: rows - row,
          layer: 0,
          isBeside: false,
        })),
      ),
      links: [],
    },
    kinds: game.pieceTypes.map((type, kind) => ({
      name: wordFor(type.name),
      symbols: symbols[kind] ?? [],
      glyphs: symbols[kind] ?? [],
    })),
    actions: verbs.map((verb) => ({ name: verb, isChance: false, choices: choicesOf(verb, game) })),
    variables: shownGlobals(declarations).map(variableOf),
    parameters: [],
    rules: [...verbs.map((verb) => ({ name: verb, kind: "action" as const })), { name: "win", kind: "goal" }],
    usesHistory: false,
  };
}

function choicesOf(verb: string, { pieceTypes }: Game): ActionInfo["choices"] {
  const cells = (verb === "move" ? ["from", "to"] : ["at"]).map((name) => ({ name, type: "Cell" as const }));
  return verb === "add" && pieceTypes.length > 1 ? [...cells, { name: "type", type: "Kind" }] : cells;
}

function variableOf({ node, entry }: GlobalVariable): VariableInfo {
  const type = entry.type === "int" ? "Integer" : entry.type === "boolean" ? "Boolean" : "String";
  return { name: node.name, per: "game", type, isCollection: false, element: "", isRolled: false, isShown: false };
}
