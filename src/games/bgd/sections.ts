// Checks all of a game but the bodies of its functions.
import { count, type Diagnostic, didYouMean, error, quote, quoteList, warning } from "../../diagnostics/index.js";
import { placeOf } from "../imperative/nodes.js";
import type { Node } from "../imperative/syntax.js";
import { ACTIONS } from "./declarations.js";
import type { Game } from "./syntax.js";

const MOST_CELLS = 10_000;
const MOST_PLAYERS = 100;
const MOST_PIECE_TYPES = 100;
const PARAMETERS: Readonly<Record<string, string>> = {
  add: "type, pos",
  remove: "pos",
  move: "from, to",
  win: "pos",
};

type Report = (node: Node, code: string, message: string, hint?: string) => void;

/** How a command spells a piece type. */
export function wordFor(pieceType: string): string {
  return pieceType.trim().replace(/[\s,]+/g, "_");
}

export function checkSections(game: Game): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const report: Report = (node, code, message, hint) => problems.push(error(code, message, placeOf(node), hint));
  checkSizes(game, report);
  checkRepeats(game.pieceTypes, "piece type", report, (name) => wordFor(name).toLowerCase());
  checkRepeats(game.actions, "action", report);
  checkRepeats(game.globals, "global", report);
  checkRepeats(game.functions, "function", report);
  checkActions(game, report);
  checkPlacements(game, report);
  for (const node of game.functions) {
    if (node.name === "win" || !ACTIONS.has(node.name) || game.actions.some(({ name }) => name === node.name)) continue;
    const message = `RULE does not list ${quote(node.name)}, so this guard is never asked.`;
    problems.push(warning("unlisted-guard", message, placeOf(node), `Add the line: action := ${node.name}`));
  }
  return problems;
}

function checkSizes({ board, players, pieceTypes }: Game, report: Report): void {
  if (board.rows < 1 || board.columns < 1) report(board, "bad-size", "A board needs at least 1 row and 1 column.");
  else if (board.rows * board.columns > MOST_CELLS)
    report(
      board,
      "bad-size",
      `This board has ${count(board.rows * board.columns, "cell")}, and the most is ${count(MOST_CELLS, "cell")}.`,
    );
  if (players.count < 1 || players.count > MOST_PLAYERS)
    report(players, "bad-size", `A game has from 1 to ${MOST_PLAYERS} players, not ${players.count}.`);
  for (const [index, type] of pieceTypes.entries()) {
    if (index === MOST_PIECE_TYPES) report(type, "bad-size", `A game has at most ${MOST_PIECE_TYPES} piece types.`);
    if (type.limit < 0) report(type, "bad-size", "The number of pieces cannot be negative.");
    if (!/^[^'\r\n]*[^\s'][^'\r\n]*$/.test(type.name))
      report(type, "bad-string", "A piece type needs a name, with no single quote and no line break in it.");
  }
}

function checkRepeats(
  nodes: readonly (Node & { name: string })[],
  what: string,
  report: Report,
  key = (name: string) => name,
): void {
  const seen = new Set<string>();
  for (const node of nodes) {
    if (seen.has(key(node.name))) report(node, "duplicate-name", `The ${what} ${quote(node.name)} is already there.`);
    seen.add(key(node.name));
  }
}

function checkActions({ actions, functions }: Game, report: Report): void {
  const known = [...ACTIONS.keys()];
  const unknown = actions.filter(({ name }) => !ACTIONS.has(name));
  for (const node of unknown)
    report(
      node,
      "unknown-action",
      `There is no action ${quote(node.name)}.`,
      didYouMean(node.name, known) ?? `The actions are ${quoteList(known, "and")}.`,
    );
  const first = actions[0] as Node;
  const win = actions.find(({ name }) => name === "win");
  if (!win && unknown.length === 0)
    report(first, "no-win", "RULE does not list 'win', so nobody could win.", "Add the line: action := win");
  if (win && !functions.some(({ name }) => name === "win"))
    report(win, "no-win", "There is no function 'win' to say who has won.", "Write one under FUNCTION: def win pos:");
  if (actions.every(({ name }) => name === "win"))
    report(first, "no-action", "RULE lists nothing that a player could do.", "Add a line such as: action := add");
  for (const node of functions) {
    const wanted = ACTIONS.get(node.name)?.length ?? node.parameters.length;
    if (wanted !== node.parameters.length) {
      const message = `${quote(node.name)} must have ${count(wanted, "parameter")}, not ${node.parameters.length}.`;
      report(node, "parameter-count", message, `Write: def ${node.name} ${PARAMETERS[node.name]}:`);
    }
  }
}

function checkPlacements({ placements, pieceTypes, players }: Game, report: Report): void {
  const placed = new Map<string, number>();
  for (const node of placements) {
    const { pieceType, owner } = node;
    const type = pieceTypes.find(({ name }) => name === pieceType);
    const amount = (placed.get(`${owner} ${pieceType}`) ?? 0) + 1;
    placed.set(`${owner} ${pieceType}`, amount);
    if (!type)
      report(
        node,
        "unknown-piece",
        `PIECE lists no ${quote(pieceType)}.`,
        didYouMean(
          pieceType,
          pieceTypes.map(({ name }) => name),
        ),
      );
    else if (owner < 0 || owner >= players.count)
      report(
        node,
        "bad-placement",
        `There is no player ${owner}.`,
        `Players are numbered from 0 to ${players.count - 1}.`,
      );
    else if (type.limit > 0 && amount === type.limit + 1)
      report(node, "bad-placement", `Player ${owner} may have only ${type.limit} of ${quote(pieceType)} on the board.`);
  }
}
