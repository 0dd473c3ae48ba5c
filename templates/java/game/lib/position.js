// Reads a game's starting position, in the two notations that need no expression to be evaluated.

const TALLEST_STACK = 100;
const ROWS_FIELD = /^\s*each\s*\(\s*rows\s*,/;
/** `each(White.route, count(White), ',')`, and the space that parts it from the next field. */
const COUNTS_FIELD = /\s*each\s*\(([^,]+),\s*count\s*\(\s*(\w+)\s*\)\s*,\s*'([^'\s]+)'\s*\)\s*(?:' ')?/gy;

/** From rows of symbols, top first, in which a dot is a blank and a number is a run of blanks. */
function readRows(text, game, { grid }, seats) {
  const lines = text.split("/");
  if (lines.length !== grid.length) return undefined;
  const placed = [];
  for (const [row, line] of lines.entries()) {
    let column = 0;
    for (const [symbol] of line.matchAll(/\d+|./gu)) {
      const kind = game.dynamicGameElements.find(({ symbols }) => symbols.includes(symbol));
      const seat = kind?.neutral ? null : seats[kind?.symbols.indexOf(symbol)];
      if (!kind && /^[\d.]/.test(symbol)) column += symbol === "." ? 1 : Number(symbol);
      else if (seat === undefined) return undefined;
      else placed.push({ kind, seat, label: grid[row][column++] });
    }
    if (column !== grid[row].length) return undefined;
  }
  return placed;
}

/** The labels along `rows->first()`, or along a player's constant that reverses it or appends cells to it. */
function routeOf(expression, game, layout) {
  const [player, constant] = expression.trim().split(".");
  const definitions = game.gamePlayers.find(({ name }) => name === player)?.definitions;
  const written = definitions?.find(({ name }) => name === constant)?.value ?? expression;
  const [start, first, ...steps] = written.replace(/\s/g, "").split("->");
  let route = start === "rows" && first === "first()" ? layout.grid[0] : undefined;
  for (const step of steps) {
    const cell = /^append\((\w+)\)$/.exec(step)?.[1];
    if (route && layout.labels.has(cell)) route = [...route, cell];
    else route = step === "reverse()" ? route?.toReversed() : undefined;
  }
  return route;
}

/** From how many pieces a player, who has one kind of them, has on each cell of a route. */
function readCounts(text, [, expression, player, separator], game, layout, seats) {
  const seat = seats.find(({ name }) => name === player);
  const route = routeOf(expression, game, layout);
  const counts = text.split(separator).map((count) => (/^\d+$/.test(count) ? Number(count) : Number.NaN));
  const [kind, another] = seat?.player.movableElements ?? [];
  const tallest = game.board?.stacks ? TALLEST_STACK : 1;
  if (!kind || another || counts.length !== route?.length || !counts.every((count) => count <= tallest))
    return undefined;
  return counts.flatMap((length, index) => Array.from({ length }, () => ({ kind, seat, label: route[index] })));
}

/** The pieces on the board, and the field after them, which names the player to move. Undefined if it cannot be read. */
export function readPosition(game, layout, seats) {
  if (game.setup === null) return undefined;
  const texts = game.setup.trim().split(/\s+/);
  const parts =
    game.notation === null || ROWS_FIELD.test(game.notation)
      ? [readRows(texts[0], game, layout, seats)]
      : Array.from(game.notation.matchAll(COUNTS_FIELD), (field, index) =>
          readCounts(texts[index] ?? "", field, game, layout, seats),
        );
  return parts.length > 0 && parts.every(Boolean) ? { placed: parts.flat(), mover: texts[parts.length] } : undefined;
}
