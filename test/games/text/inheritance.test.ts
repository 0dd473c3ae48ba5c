import { expect, test } from "vitest";
import { BoardGame } from "../../../src/games/index.js";
import { expressionOf, notationOf } from "../../../src/games/text/fragments.js";
import { flattened } from "../../../src/games/text/inheritance.js";
import { validate, Workspace } from "../../../src/index.js";
import { folderWith } from "../../support/cli.js";
import { errorsOf, gameOf, namesOf } from "./support.js";

const variant = (members: string, base = "Chess") => flattened(gameOf(members, `game Variant extends ${base}`));

async function flattenedIn(files: Record<string, string>, file: string) {
  const workspace = new Workspace({ folder: folderWith(files).path });
  return flattened((await workspace.load(file, { root: BoardGame.GameEngine })).root);
}

test("an override keeps its place, a dropped member goes, and a new one comes last", () => {
  const game = variant(
    "goal Hill: after officerMove  drop FiftyMoves  override goal Stalemate: when stuck then win(me)",
  );
  expect(namesOf(game.goals)).toBe("Checkmate Stalemate Repetition DeadMaterial Hill");
  expect(game.goals[1].result?.eClass().name).toBe("Win");
  expect(game.goals[4].triggers[0]).toBe(game.actions[0]);
  expect(namesOf(game.levels[0].goals)).toBe(namesOf(game.goals));
  expect(validate(new Workspace().create("merged.xml", [game]))).toEqual([]);
});

test("a rule or a definition is overridden wherever it stands", () => {
  const game = variant("override rule stayOutOfCheck  override def inCheck = false");
  expect(game.gameRules.find(({ name }) => name === "KingSafety")?.rules[0].clauses).toHaveLength(0);
  expect(game.gameState[0].definitions[0].value).toBe("false");
});

test("players get the new pieces and actions, an overriding player too", () => {
  const { gamePlayers } = variant("piece Camel  action resign  override player Black");
  for (const { movableElements, actions } of gamePlayers) {
    expect(namesOf(movableElements)).toMatch(/^King .* Camel$/);
    expect(namesOf(actions)).toContain("pawnMove resign");
  }
});

test("a new level comes before main", () => {
  expect(namesOf(variant("level shuffle { chance deal { goto main } }").levels)).toBe("shuffle main");
});

test("each part keeps its place in its own file", () => {
  const game = variant("override goal Stalemate: when stuck");
  const files = [notationOf(game), ...game.goals.slice(0, 2).map((goal) => expressionOf(goal, "condition"))];
  expect(files.map((fragment) => fragment?.at(0)?.file)).toEqual([
    "models/chess.game",
    "models/chess.game",
    "test.game",
  ]);
});

test("a variant of a variant has the members of both", () => {
  const game = variant("override parameter width = 9", "ConnectFour");
  expect(namesOf(game.definitions)).toBe("inRow players randomTurns pattern run width height");
});

test.each([
  ["beside the file", { "a/tic-tac-toe.game": "game T { author 'near' }", "models/TicTacToe.game": "game T { }" }],
  ["in ./models", { "models/TicTacToe.game": "game T { author 'near' }" }],
])("a game %s is taken before the bundled one", async (_, files) => {
  const text = "game V extends TicTacToe { }";
  expect((await flattenedIn({ ...files, "a/v.game": text }, "a/v.game")).actions).toHaveLength(0);
});

test("a variant may have the name of the bundled game that it extends", async () => {
  expect((await flattenedIn({ "chess.game": "game Chess extends Chess { }" }, "chess.game")).goals).toHaveLength(5);
});

test("a circle is an error", async () => {
  const files = { "a.game": "game A extends B { }", "b.game": "game B extends A { }" };
  expect(await errorsOf(() => flattenedIn(files, "a.game"))).toEqual([
    "1:16 A game cannot extend itself: A extends B extends A.",
  ]);
});

test.each([
  ["", "Ches", "1:22 There is no game 'Ches' to extend. Did you mean 'Chess'?"],
  ["", "Tramway", "is no board game"],
  ["override goal Stalemat", "Chess", "2:15 'Chess' has no 'Stalemat' to override. Did you mean 'Stalemate'?"],
  ["goal Stalemate", "Chess", "2:6 'Chess' has 'Stalemate' already. Write 'override'"],
  ["parameter size = 4", "TicTacToe", "has 'size' already"],
  ["board grid(9, 9)", "Chess", "Write 'override board'"],
  ["override action King", "Chess", "Action 'King' cannot override MovableElement 'King'."],
  ["drop Castlign", "Chess", "Did you mean 'Castling'?"],
  ["drop number", "Chess", "has no Variable 'number'. It is dropped"],
  ["goal g: after castel", "Chess", "2:15 'Variant' has no Action 'castel'. Did you mean 'castle'?"],
  ["rule r: after Check", "Chess", "has no Action 'Check'"],
])("%s in a variant of %s is an error", async (members, base, expected) => {
  expect(await errorsOf(() => variant(members, base))).toEqual([expect.stringContaining(expected)]);
});

test("without 'extends' there is nothing to override", async () => {
  expect(await errorsOf(() => flattened(gameOf("override goal g")))).toEqual([
    expect.stringContaining("extends no other"),
  ]);
});
