import { compileGame, startEngine } from "../../../src/games/compile.js";
import { MemoryHost, Workspace } from "../../../src/index.js";
import { failureOf } from "../../support/workspace.js";

export async function compiled(members: string, options = {}) {
  const workspace = new Workspace({ host: new MemoryHost({ "test.game": `game Test {\n${members}\n}` }) });
  return compileGame(await workspace.load("test.game"), options);
}

/** A running game, driven by the text of its moves. */
export async function started(members: string, { position = undefined as string | undefined, ...options } = {}) {
  const game = await compiled(members, options);
  const engine = startEngine(game, position);
  return {
    engine,
    info: game.info,
    moves: () => Array.from({ length: engine.moveCount() }, (_, move) => engine.moveText(move)).sort(),
    play(...moves: string[]) {
      for (const text of moves) {
        const move = engine.findMove(text);
        if (move < 0) throw new Error(`${text}: ${engine.refusal(text)}`);
        engine.play(move);
      }
    },
    value: (name: string, holder = 0) =>
      engine.valueText(
        game.info.variables.findIndex((one) => one.name === name),
        holder,
      ),
  };
}

export const TABLE = "board grid(3, 3)  player White  player Black  piece Stone 'XO'";
export const PLACING = `${TABLE}
  action place { choose c in cells->select(empty)  put(Stone, c) }
  goal full: when stuck then draw`;

/** What each expression gives as the game starts. */
export async function said(expressions: readonly string[], members = PLACING, position?: string) {
  const rule = `rule tell: on turnStart { ${expressions.map((one) => `say (${one})`).join("\n")} }`;
  return (await started(`${members}\n${rule}`, { position })).engine.said().split("\n");
}

export async function faultOf(action: () => unknown) {
  const [{ message, hint, at }] = await failureOf(action);
  return {
    line: at?.line,
    text: [message, hint].filter(Boolean).join(" "),
    marked: at?.excerpt?.text.slice(at.excerpt.caret),
  };
}
