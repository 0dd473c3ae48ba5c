import { expect, test } from "vitest";
import { BoardGame } from "../../src/games/index.js";
import { generate } from "../../src/index.js";
import { bundledGame } from "./support.js";

async function engineOfChess(edit) {
  const chess = await bundledGame("chess");
  edit(chess.root);
  const files = await generate(chess, { template: "java" });
  return files.find(({ path }) => path.endsWith("GameEngine.java")).text.replace(/\n \*/g, "");
}

test("a piece that the setup has no symbol for starts off the board", async () => {
  const engine = await engineOfChess((game) => {
    const camel = BoardGame.MovableElement.create({ name: "Camel" });
    game.dynamicGameElements.push(camel);
    game.gamePlayers[0].movableElements.push(camel);
  });
  expect(engine.match(/reserve\(\(\) -> .*/g)).toEqual(["reserve(() -> new Camel(owner), 1);"]);
});

test.each([
  ["shape", (game) => Object.assign(game.board, { shape: "hex(5)" }), "shape is no plain grid"],
  ["setup", (game) => Object.assign(game.board, { shape: "grid(10, 8)" }), "all pieces start off it"],
  ["count", (game) => Object.assign(game.dynamicGameElements[0], { count: "one" }), "The count of King, one,"],
])("the engine's comment says when it does not follow a %s", async (_, edit, sentence) => {
  expect(await engineOfChess(edit)).toContain(sentence);
  expect(await engineOfChess(() => {})).not.toContain(sentence);
});
