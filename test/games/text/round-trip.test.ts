import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { equals, Workspace } from "../../../src/index.js";
import { PROJECT } from "../../support/cli.js";
import { failureOf } from "../../support/workspace.js";
import { bundledGame, everyFeature, gameXml, parseGame } from "../support.js";
import { randomGame } from "./random-game.js";
import { readGame } from "./support.js";

const modelText = (file: string) => readFileSync(join(PROJECT, "models", file), "utf8");
const FILES = readdirSync(join(PROJECT, "models")).filter((file) => file.endsWith(".game"));

describe("nothing is lost", () => {
  test("of a random game", () => {
    const property = fc.property(fc.gen(), (draw) => {
      const game = randomGame(draw);
      const text = new Workspace().create("random.game", [game]).toText();
      expect(equals(readGame(text).root, game), text).toBe(true);
    });
    fc.assert(property, { seed: 8, numRuns: Number(process.env.MDD_RUNS ?? 40), endOnFailure: true });
  }, 600_000);

  test.each(FILES)("of %s, by way of XML", async (file) => {
    const game = await bundledGame(file);
    const text = parseGame(game.toText({ format: "xml" })).toText({ format: "game" });
    expect(equals(readGame(text).root, game.root)).toBe(true);
    expect(text).not.toMatch(/\?'|@'|inherited |level main \{ \}/);
  });

  test("of a game that uses every feature", () => {
    const game = everyFeature();
    game.root.staticGameElements.shift();
    expect(equals(readGame(game.toText({ format: "game" })).root, game.root)).toBe(true);
  });

  test("what is not written yet is a question mark", () => {
    const clauses = '<clauses xsi:type="bg:Move" target="the far side"/><clauses xsi:type="bg:Goto"/>';
    const text = parseGame(gameXml(`<actions name="go">${clauses}</actions>`)).toText({ format: "game" });
    expect(text).toContain("move(?, ?'the far side')\n    goto ?");
  });
});

test.each(["chess", "backgammon"])("%s.xml is its .game file, converted", async (name) => {
  const converted = (await bundledGame(`${name}.game`)).toText({ format: "xml" });
  expect(modelText(`${name}.xml`), `Run: mdd convert models/${name}.game -o models/${name}.xml`).toBe(converted);
});

test("chess takes fewer than 100 lines", () => {
  const lines = modelText("chess.game").trimEnd().split("\n");
  expect(lines.length).toBeLessThan(100);
  expect(lines.filter((line) => line.length > 120)).toEqual([]);
});

test.each([
  ['<events name="a"/>\n<actions name="a"/>', "two members are named 'a'"],
  ['<board name="A"/>\n<staticGameElements xsi:type="bg:Board" name="B"/>', "a further board"],
  ['<events name="E"/>\n<gameRules name="r" timing="before" triggers="E"/>', "do not fit its timing"],
  ['<actions/>\n<levels name="main" actions="//@actions.0"/>', "a member without a name"],
  ['\n<levels name="main"><actions href="other.xml#go"/></levels>', "links to another file"],
])("%s is refused", async (body, words) => {
  const problems = await failureOf(() => parseGame(gameXml(body)).toText({ format: "game" }));
  expect(problems).toMatchObject([
    { code: "not-expressible", at: { line: 3 }, message: expect.stringContaining(words) },
  ]);
});

test("a model that is no game is refused", async () => {
  const model = await new Workspace().load("tramway");
  expect((await failureOf(() => model.toText({ format: "game" })))[0].message).toContain("holds one board game");
});

describe("comments", () => {
  const text = `-- Set apart.

-- About the game.
game Test {  -- beside the game
  /* a block */
  -- Runs
  -- on.
  --
  -- Anew.
  piece Stone  -- beside the piece
  -- above a property
  setup 'a -- b'
  action go {
    -- About the clause.
    require a -- within
      and b
  }
  -- at the end
}
-- after the end
`;

  test("those right above a member are its documentation", () => {
    const { root } = readGame(text);
    expect(root.documentation).toBe("About the game.");
    expect(root.dynamicGameElements[0].documentation).toBe("Runs on.\nAnew.");
    expect(root.actions[0]).toMatchObject({ documentation: null });
    expect(root.actions[0].clauses[0]).toMatchObject({ documentation: "About the clause.", test: "a and b" });
  });

  test("an unchanged game is saved as it was written", () => {
    expect(readGame(text.replaceAll("\n", "\r\n")).toText()).toBe(text);
  });

  test("all survive an edit", () => {
    const game = readGame(text);
    game.root.dynamicGameElements[0].name = "Pebble";
    const saved = game.toText();
    expect(saved).toContain("piece Pebble  -- beside the piece\n");
    for (const words of [
      "Set apart",
      "beside the game",
      "/* a block */",
      "above a",
      "within",
      "at the end",
      "after the",
    ])
      expect(saved).toContain(words);
    expect(equals(readGame(saved).root, game.root)).toBe(true);
  });
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["tabs", (text) => text.replace(/^ +/gm, "\t")],
  ["a byte order mark and no last newline", (text) => `\ufeff${text.trimEnd()}`],
  ["spaces at the ends of lines", (text) => text.replaceAll("\n", " \n")],
])("a file with %s is the same game", (_, vary) => {
  const text = modelText("chess.game");
  expect(equals(readGame(vary(text)).root, readGame(text).root)).toBe(true);
});
