// The board, the seats and the pieces that a game starts with, as far as the model gives them as plain numbers and text.
import { readPosition } from "./position.js";
import { smallNumber } from "./values.js";

const LONGEST_SIDE = 200;
const MOST_SEATS = 64;
const MOST_PIECES = 100_000;

/** a to z, then aa. */
function letters(index) {
  return (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));
}

/** As `Board.java` joins them. */
const cellLabel = (column, row) => (/\d$/.test(column) ? `${column},${row}` : column + row);

function gridSize(board, game) {
  const sides =
    board.shape === null
      ? [board.columnLabels, board.rowLabels].map(({ length }) => String(length))
      : (/^\s*grid\s*\(([^()]*)\)\s*$/.exec(board.shape)?.[1].split(",") ?? []);
  const [width, height = 1] = sides.map((side) => smallNumber(side, game, LONGEST_SIDE) ?? Number.NaN);
  return board.filter === null && sides.length <= 2 && width * height > 0 ? [width, height] : undefined;
}

/**
 * The labels of a board's columns, rows and further cells, and in `grid` those of its cells, top row first. Only a
 * plain grid of one or two sides has columns and rows.
 */
export function layoutOf(board, game) {
  const [width, height] = (board && gridSize(board, game)) ?? [0, 0];
  const columns = Array.from({ length: width }, (_, index) => board.columnLabels[index] ?? letters(index));
  const rows = Array.from({ length: height }, (_, index) => board.rowLabels[index] ?? String(index + 1));
  const others = board?.cells.map(({ name }) => name ?? "") ?? [];
  const grid = rows.map((row) => columns.map((column) => cellLabel(column, row))).reverse();
  return { columns, rows, others, grid, labels: new Set([...grid.flat(), ...others]) };
}

/** One seat for each player, or as many as its `count` says; these are numbered from 1. */
function seatsOf(game) {
  return game.gamePlayers.flatMap((player) => {
    if (player.count === null) return [{ player, name: player.name ?? "" }];
    const length = smallNumber(player.count, game, MOST_SEATS) ?? 1;
    return Array.from({ length }, (_, index) => ({ player, name: `${player.name ?? ""}${index + 1}` }));
  });
}

/** For one seat, or for null, which stands for nobody: the cells of each kind of piece, and how many are off the board. */
function piecesOf(seat, game, placed) {
  return game.dynamicGameElements.flatMap((kind) => {
    const cells = (placed ?? [])
      .filter((piece) => piece.kind === kind && piece.seat === seat)
      .map(({ label }) => label);
    const isOwn = kind.neutral ? seat === null : seat?.player.movableElements.includes(kind);
    // A position says nothing of a kind that it has no symbol for.
    const usual = placed && kind.symbols.length > 0 ? 0 : 1;
    const count = isOwn ? (smallNumber(kind.count, game, MOST_PIECES) ?? usual) : 0;
    const spare = Math.max(0, count - cells.length);
    return cells.length + spare > 0 ? [{ kind, cells, spare }] : [];
  });
}

/** Sentences on what the model says of the start, and the classes do not follow. */
function omissionsOf(game, layout, placed) {
  const isUnread = (limit) => (member) => member.count !== null && smallNumber(member.count, game, limit) === undefined;
  const uncounted = [
    ...game.dynamicGameElements.filter(isUnread(MOST_PIECES)),
    ...game.gamePlayers.filter(isUnread(MOST_SEATS)),
  ];
  return [
    game.board?.shape && layout.grid.length === 0 && "The board's shape is no plain grid, so it gives no cells here.",
    game.setup !== null && !placed && "The setup is no plain position on this board, so all pieces start off it.",
    ...uncounted.map(({ name, count }) => `The count of ${name}, ${count}, is no small number, so it is not used.`),
  ].filter(Boolean);
}

export function setupOf(game) {
  const seats = seatsOf(game);
  const layout = layoutOf(game.board, game);
  const { placed, mover } = readPosition(game, layout, seats) ?? {};
  const firstSeat = seats.findIndex(({ name }) => name.toLowerCase().startsWith(mover ?? ""));
  return {
    seats: seats.map((seat) => ({ ...seat, pieces: piecesOf(seat, game, placed) })),
    neutralPieces: piecesOf(null, game, placed),
    firstSeat: Math.max(0, firstSeat),
    omissions: omissionsOf(game, layout, placed),
  };
}
