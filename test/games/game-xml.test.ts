import { describe, expect, test } from "vitest";
import { BoardGame, GameDSL } from "../../src/games/index.js";
import { generate, transform, validate, Workspace } from "../../src/index.js";
import { failureOf } from "../support/workspace.js";
import { bundledGame, paperXml } from "./support.js";

const pieces = (...lists: string[]) =>
  lists.map((list) => `<movableElement><name>${list}</name></movableElement>`).join("");
const statics = (list: string) => `<nonmovableElement><name>${list}</name></nonmovableElement>`;
const player = (name: string, more = "") => `<player><playerName>${name}</playerName>${more}</player>`;
const BOARD = "<board><xCoordinates>a,b , c</xCoordinates><yCoordinates>1, 2,</yCoordinates></board>";
const MOVE = "<action><coordinateX>file</coordinateX><coordinateY>rank</coordinateY></action>";

const parse = (engine: string, start?: string) => new Workspace().parse(paperXml(engine, start), { name: "paper.xml" });
const namesOf = (members) => members.map(({ name }) => name);

async function lift(engine: string) {
  const { target, diagnostics } = await transform(parse(`<gameName>Duel</gameName>${engine}`), { to: "boardgame" });
  expect(diagnostics).toEqual([]);
  return target.allOf(BoardGame.GameEngine)[0];
}

test("a start that names nothing and an empty sub-goal are warnings", () => {
  const model = parse(
    `<gameName>Duel</gameName>${player("A", "<goal><subGoal></subGoal></goal>")}`,
    "<start>Two words</start>",
  );
  expect(model.diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    "warning dangling-idref",
    "warning empty-element",
  ]);
});

test("text in a sub-goal is told where it belongs", async () => {
  expect(await failureOf(() => parse(player("A", "<goal><subGoal>Checkmate</subGoal></goal>")))).toMatchObject([
    { code: "stray-text", hint: expect.stringContaining("'name'") },
  ]);
});

describe("lifting", () => {
  test.each([
    [["king,queen"], ["king", "queen"]],
    [[" king ,\n\t dark\n knight , "], ["king", "dark knight"]],
    [[",,king,, ,"], ["king"]],
    [
      ["king, pawn, king", "pawn, camel"],
      ["king", "pawn", "camel"],
    ],
    [["King, king"], ["King", "king"]],
    [["king; queen，象、马"], ["king", "queen", "象", "马"]],
    [["king</name><name>queen, rook"], ["king", "queen", "rook"]],
    [[""], []],
  ])("the lists %j give the pieces %j", async (lists, names) => {
    expect(namesOf((await lift(pieces(...lists))).dynamicGameElements)).toEqual(names);
  });

  test.each([
    [statics("timer, Board") + BOARD, "Board", ["timer"]],
    [statics("ScoreBoard, chess board") + BOARD, "chess board", ["ScoreBoard"]],
    [statics("timer") + BOARD, "Board", ["timer"]],
    [statics("board"), "board", []],
    [statics("timer"), undefined, ["timer"]],
  ])("the board of %s is %s", async (engine, board, others) => {
    const game = await lift(engine);
    expect([game.board?.name, namesOf(game.staticGameElements)]).toEqual([board, others]);
  });

  test("coordinates become labels", async () => {
    const { board } = await lift(BOARD);
    expect([[...board.columnLabels], [...board.rowLabels]]).toEqual([
      ["a", "b", "c"],
      ["1", "2"],
    ]);
  });

  test("coordinates without a comma are parted by spaces", async () => {
    const { board } = await lift(
      "<board><xCoordinates>a b</xCoordinates><yCoordinates>far side, near side</yCoordinates></board>",
    );
    expect([...board.columnLabels, ...board.rowLabels]).toEqual(["a", "b", "far side", "near side"]);
  });

  test("a list of player names gives a player each, with the same actions and goals", async () => {
    const goal = "<goal><name>Win</name><subGoal><name>Check</name></subGoal></goal>";
    const game = await lift(player("White, Black", MOVE + goal));
    expect(game.gamePlayers.map(({ name, actions, goals }) => [name, ...namesOf([...actions, ...goals])])).toEqual([
      ["White", "move", "Win"],
      ["Black", "move", "Win"],
    ]);
    expect(namesOf(game.goals[0].subGoals)).toEqual(["Check"]);
  });

  test("names that clash get numbers, and the game is valid", async () => {
    const goal = "<goal><subGoal><subGoal/></subGoal></goal>";
    const players = player("king", MOVE + goal) + player("king", MOVE + MOVE) + player(" ");
    const game = await lift(statics("king") + pieces("king, main, move") + BOARD + players);
    expect(validate(game.eResource())).toEqual([]);
    expect(namesOf(game.dynamicGameElements)).toEqual(["king", "main2", "move"]);
    expect(namesOf(game.gamePlayers)).toEqual(["king3", "king4", "Player"]);
    expect(game.gamePlayers.map(({ actions }) => namesOf(actions))).toEqual([["move2"], ["move3", "move4"], []]);
    expect(game.gamePlayers.map(({ movableElements }) => movableElements.length)).toEqual([3, 3, 3]);
    expect(game.goals[0].subGoals[0].subGoals).toHaveLength(1);
    expect(namesOf(game.levels)).toEqual(["main"]);
  });

  test("the chain to GameDSL is found", async () => {
    const { target } = await transform(parse(pieces("fox, goose")), { to: "gamedsl" });
    expect(namesOf(target.allOf(GameDSL.ActiveEntity))).toEqual(["fox", "goose"]);
  });
});

describe("the summary", () => {
  test("of the paper's XML gives each fact a line, and each player theirs", async () => {
    const engine = `<gameName>fox / geese</gameName>${pieces("fox,\n  goose", "hen")}${BOARD}${player("A", MOVE)}${player("B")}`;
    expect(await generate(parse(engine, "<start>Farm</start>"), { template: "summary" })).toMatchObject([
      {
        path: "FoxGeese.str",
        text: `Explanation: Farm
Game Name: fox / geese
Movable Element Types: fox, goose, hen
Board X-Coordinates: a,b , c
Board Y-Coordinates: 1, 2,
Player Name: A
Player's Action X-Coordinate: file
Player's Action Y-Coordinate: rank
Player Name: B
`,
      },
    ]);
  });

  test("of a board game lists its members", async () => {
    const [{ path, text }] = await generate(await bundledGame("backgammon"), { template: "summary" });
    expect(path).toBe("Backgammon.str");
    expect(text).toContain("Non-movable Element Types: Board, Dice\nMovable Element Types: Checker\n");
    expect(text).toContain("Levels: opening, main\n");
  });

  test("of a game with no name still has a file", async () => {
    expect(await generate(parse(pieces("fox")), { template: "summary" })).toMatchObject([{ path: "Game.str" }]);
  });
});
