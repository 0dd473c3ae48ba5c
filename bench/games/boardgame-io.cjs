// Prints how many random games of tic-tac-toe boardgame.io's reducer plays in a second, with no client or server.
process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));
const game = {
  disableUndo: true,
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell) {
      G.cells[cell] = playerID;
    },
  },
  endIf({ G: { cells }, ctx: { currentPlayer } }) {
    if (LINES.some((line) => line.every((cell) => cells[cell] === currentPlayer))) return { winner: currentPlayer };
    return cells.includes(null) ? undefined : { draw: true };
  },
};
const reduce = CreateGameReducer({ game });
const first = InitializeGame({ game, numPlayers: 2 });

function playFor(milliseconds) {
  const start = performance.now();
  let games = 0;
  for (; performance.now() - start < milliseconds; games++) {
    for (let state = first; !state.ctx.gameover; ) {
      const free = [...state.G.cells.keys()].filter((cell) => state.G.cells[cell] === null);
      const args = [free[Math.floor(Math.random() * free.length)]];
      state = reduce(state, { type: "MAKE_MOVE", payload: { type: "mark", args, playerID: state.ctx.currentPlayer } });
    }
  }
  return (1000 * games) / (performance.now() - start);
}

playFor(500);
console.log(playFor(1000));
