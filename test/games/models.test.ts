import { describe, expect, test } from "vitest";
import { BoardGame } from "../../src/games/index.js";
import { equals, validate, Workspace } from "../../src/index.js";
import { failureOf } from "../support/workspace.js";
import { bundledGame, everyFeature, gameXml, listingsIn, parseGame } from "./support.js";

describe("the bundled models", () => {
  test.each(["chess", "backgammon", "tramway", "BoardGame", "GameDSL", "GameXML", "TransitMap"])(
    "%s is valid, with no warning",
    async (name) => {
      const model = await new Workspace().load(name);
      expect([...model.diagnostics, ...validate(model)]).toEqual([]);
    },
  );

  test.each([
    ["chess", "MovableElement", "Pawn Bishop Knight Rook King Queen"],
    ["chess", "NonMovableElement", "ChessBoard Timer"],
    ["chess", "Rules", "Castling EnPassant Promotion"],
    ["chess", "Event", "Check"],
    ["backgammon", "MovableElement", "Checker"],
    ["backgammon", "NonMovableElement", "Dice Board"],
    ["backgammon", "Rules", "CollectChecker BrokenChecker"],
    ["backgammon", "GameState", "CheckerState PlayerState"],
    ["backgammon", "Event", "BrokeChecker"],
  ])("%s has the paper's instances of %s", async (game, type, names) => {
    const found = (await bundledGame(game)).allOf(BoardGame[type]).map(({ name }) => name);
    expect(found).toEqual(expect.arrayContaining(names.split(" ")));
  });
});

describe("a game of names alone", () => {
  const [[xml], [json]] = ["xml", "json"].map((language) => listingsIn("games.md", language));

  test("the manual's is valid, and the same in XML and in JSON", () => {
    const [fromXml, fromJson] = [parseGame(xml), parseGame(json, "game.json")];
    expect([...fromXml.diagnostics, ...fromJson.diagnostics, ...validate(fromXml)]).toEqual([]);
    expect(equals(fromXml.root, fromJson.root)).toBe(true);
  });

  test("it takes at most twenty lines", () => {
    for (const text of [xml, json]) expect(text.split("\n").length).toBeLessThanOrEqual(20);
  });
});

describe("links", () => {
  test.each(["xml", "json"] as const)("in %s none goes by index, though names have spaces", (format) => {
    const game = everyFeature();
    const text = game.toText({ format });
    expect(text).toContain("//@gameRules[name='Outer']/@rules[name='Inner%20Rule']");
    expect(text).not.toMatch(/@\w+\.\d/);
    expect(equals(parseGame(text, `again.${format}`).root, game.root)).toBe(true);
  });

  test("a mistyped one is offered a name in the form that a link takes", async () => {
    const text = gameXml(
      '<dynamicGameElements name="Dark Knight"/><gamePlayers name="P" movableElements="DarkKnight"/>',
    );
    expect(await failureOf(() => parseGame(text))).toMatchObject([{ hint: "Did you mean 'Dark%20Knight'?" }]);
  });

  test("two members of one name are an error, whatever their kinds", () => {
    const problems = validate(parseGame(gameXml('<actions name="Castling"/>\n<gameRules name="Castling"/>')), {
      constraints: false,
    });
    expect(problems).toMatchObject([{ code: "duplicate-id", at: { line: 3 } }]);
  });
});

test.each([
  ['<MovableElement name="Fox"/>', "Did you mean 'dynamicGameElements', which holds that class?"],
  [
    '<dynamicGameElements name="Red Fox"/><gamePlayers name="P" movableElements="Red Fox"/>',
    "Did you mean 'Red%20Fox'? In XML, a space parts two links.",
  ],
])("the slip %s gets a hint", async (body, hint) => {
  expect((await failureOf(() => parseGame(gameXml(body))))[0].hint).toBe(hint);
});
