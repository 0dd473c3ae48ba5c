// usage: playouts.mjs BUILD-URL GAME    Prints the random games played in a second, and their mean length.
const [build, name] = process.argv.slice(2);
const { Workspace } = await import(new URL("index.js", build));
const { Game } = await import(new URL("games.js", build));
const { engine } = await Game.start(await new Workspace().load(name));

function playFor(milliseconds) {
  const start = performance.now();
  let [games, moves] = [0, 0];
  for (; performance.now() - start < milliseconds; games++) {
    for (let count = engine.moveCount(); count > 0; count = engine.moveCount()) engine.play(Math.floor(Math.random() * count));
    moves += engine.ply();
    while (engine.ply() > 0) engine.undo();
  }
  return [(1000 * games) / (performance.now() - start), moves / games];
}

playFor(500);
console.log(...playFor(1000));
