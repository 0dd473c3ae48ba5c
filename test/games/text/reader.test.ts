import { describe, expect, test } from "vitest";
import { expressionOf, notationOf, parseExpressionText, pathOf } from "../../../src/games/text/fragments.js";
import { validate } from "../../../src/index.js";
import { gameXml, parseGame } from "../support.js";
import { errorsOf, gameOf, namesOf, readGame } from "./support.js";

describe("what the text implies", () => {
  test("players have all pieces, actions and goals, unless they name some", () => {
    const { gamePlayers } = gameOf(`player Fox { pieces F  actions hunt  goals none }  player Geese
      piece F  piece G  action walk  rules R { action hunt }  chance wind  goal End`);
    const lists = gamePlayers.map((one) => [one.movableElements, one.actions, one.goals].map(namesOf));
    expect(lists).toEqual([
      ["F", "hunt", ""],
      ["F G", "walk hunt", "End"],
    ]);
  });

  test("what no level names is in the level main, which comes last", () => {
    const { levels } = gameOf("action a  level opening { action b  rule r  goals g }  goal g  goal h");
    expect(levels.map((level) => [[level], level.actions, level.rules, level.goals].map(namesOf))).toEqual([
      ["opening", "b", "r", "g"],
      ["main", "a", "", "h"],
    ]);
  });

  test("an action refers to the events that it raises", () => {
    expect(namesOf(gameOf("event A  event B  action go { if x { raise B } }").actions[0].events)).toBe("B");
  });

  test("a game of names alone is valid, with levels that have no rules", () => {
    const text = "game G { board  piece Stone  player Solo  level one { action a }  level two { action b }  goal Win }";
    expect(validate(readGame(text))).toEqual([]);
  });
});

test("keywords are not reserved", () => {
  const game = gameOf("var level = 0  var max = 1  action move { level := 1  max := level  me.max -= 1  again move }");
  const [first, second, third] = game.actions[0].clauses as any[];
  expect([first.variable.name, second.value, third.holder]).toEqual(["level", "level", "me"]);
});

test("a bound may stand before the value", () => {
  expect(gameOf("parameter n within 1..9 = 3").definitions[0]).toMatchObject({ domain: "1..9", value: "3" });
});

test("a text without the extension is known by its start", () => {
  expect(readGame("-- A note.\ngame Piped { }", "<stdin>").root.gameName).toBe("Piped");
});

describe("errors", () => {
  test.each([
    ["pice King", "2:1 Expected a member of a game, but found 'pice'. Did you mean 'piece'?"],
    ["action a { x = 1 }", "2:12 Expected a clause, but found 'x'. Write 'x := …' to change a variable"],
    ["action a { x += 1 }", "Write 'x := x + …'."],
    ["action a { require x == 1 }", "2:23 Expected an expression, but found '='. Write '=' to compare."],
    ["action a { require x != 1 }", "2:22 '!' has no meaning here. Write '<>'"],
    ["action a { move(from) }", "2:21 Expected ',', but found ')'. It is written move(source, target)."],
    ["action a { choose c from cells }", "It is written 'choose name in values'."],
    ["action a { place(Mark, c) }", "2:12 Expected a clause, but found 'place'."],
    ["action a { me.score = 1 }", "':=' changes a variable"],
    ["action a { require c in cells }", "write 'values->includes(x)'."],
    ["action a { choose n in [1, 2] }", "A collection is written Set{1, 2}"],
    ["action a { }  goal g: after a if stuck then draw", "Expected 'when', but found 'if'."],
    ["action step { }  goal g: after move then draw", "There is no action 'move'. The game has 'step'."],
    ["def d = c.(north[empty]+)", "A path is declared, as in"],
    ["notation each(cells, symbol)  acton a { }", "but found 'acton'. Did you mean 'action'?"],
    ["// note", "A comment starts with '--'."],
    ["# note", "A comment starts with '--'."],
    ["goal g when stuck then draw", "2:8 Expected ':', but found 'when'."],
    ["goal g: when stuck draw", "2:20 Expected 'then', but found 'draw'."],
    ["goal g: when stuck then lose", "It is written lose(player)."],
    ['piece King "Kk"', "Strings stand in single quotes"],
    ["piece King 'Kk\npiece Queen 'Qq'", "2:12 This string is not closed on its line."],
    ["piece K reach north reach south", "2:27 The reach is given a second time."],
    ["piece K reach north /", "3:1 Expected a direction, a path or '[test]', but found '}'."],
    ["board 8 by 8", "Write 'board grid(8, 8)'."],
    ["player White, Black", "Write 'player' before each name."],
    ["size = 3", "Write 'const size = …'"],
    ["require x", "It belongs in an action or a rule."],
    ["action a {\n  require x\ngoal g", "4:1 Expected '}', but found 'goal'. The '{' on line 2 is still open."],
    ["action a { } }", "3:1 Expected the end of the file, after the game, but found '}'."],
    ["action mark\ngoal g: after mrak", "3:15 There is no action 'mrak'. Did you mean 'mark'?"],
    ["event Check\nrule r: after Check", "It is an event: write 'on Check'."],
    ["rule r: on turnstart", "Did you mean 'turnStart'?"],
    ["const n = 1  action a { n := 2 }", "Only a 'var' or a 'tally' can be changed."],
    ["action a\nrule a", "3:1 The name 'a' is taken, on line 2."],
    [`def deep = ${"(".repeat(5000)}`, "nested more than 200 levels"],
    [`action a { ${"if x ".repeat(5000)} }`, "nested more than 200 levels"],
    ["action a\n  choose c in cells", "Is a '{' missing after 'action a'?"],
    ["const c =\naction a { }", "The line above is not finished, so 'action' was read as its end."],
    ["piece K glpyh 'Kk'", "Did you mean 'glyph'?"],
    ["rule r: befor any ensure x", "Did you mean 'before'?"],
    ["piece K Kk", "Symbols stand in single quotes: 'Kk'."],
    ["player Old King", 'needs double quotes: "Old King".'],
    ["player 'Old King'", 'or in double quotes: "Old King".'],
    ["const the-keep = c3", 'needs double quotes: "the-keep".'],
    ["parameter n = 5 within 5 to 7", "A range is written '1..6'."],
    ["piece K reach north, south", "write 'north | south'."],
    ["action a { say Well done }", "Strings stand in single quotes"],
    ["board: grid(3, 3)", "Write 'board grid(8, 8)'."],
    ["player P  peice K", "Did you mean 'piece'?"],
    ["setup XO", "Strings stand in single quotes"],
    ["action a { x - 1 }", "Write 'x := x - …'."],
    ["action a { Move(b, c) }", "Did you mean 'move'?"],
    ["action a { if x { } elseif y { } }", "Write 'else if'."],
    ["action a { require x => 1 }", "Write '>=' to compare"],
    ["goal g: when stuck then draw.", "2:29 Expected the next member, but found '.'."],
    ["chance action roll { }", "without 'action'"],
    ["rule r {".repeat(5000), "nested more than 200 levels"],
  ])("%#: is one error", async (members, expected) => {
    expect(await errorsOf(() => gameOf(members))).toEqual([expect.stringContaining(expected)]);
  });

  test.each([
    ["// A note.\ngame G { }", /A comment starts with '--'\.$/],
    ["game G\n  player P\n}", /Expected '\{', but found 'player'\.\s*$/],
  ])("%#: at the start of a file", async (text, expected) => {
    expect(await errorsOf(() => readGame(text))).toEqual([expect.stringMatching(expected)]);
  });

  test("several are found at once", async () => {
    const members = "pice A\naction a {\n  choose in\n  move(a b)\n}\ndef d = 1 + )\ngoal g: when then draw";
    const places = (await errorsOf(() => gameOf(members))).map((error) => error.split(" ")[0]);
    expect(places).toEqual(["2:1", "4:10", "5:10", "7:13", "8:14"]);
  });

  test("reading stops after twenty", async () => {
    expect(await errorsOf(() => gameOf("def = 1\n".repeat(500)))).toHaveLength(21);
  });
});

describe("fragments", () => {
  const placeOfB = (game) => {
    const { tree, at } = expressionOf(game.goals[0], "condition") as any;
    return `${at(tree.right.start).line}:${at(tree.right.start).column}`;
  };

  test("a place within an expression is exact in each format", () => {
    expect(placeOfB(gameOf("goal g: when a <  -- less\n   b"))).toBe("3:4");
    expect(placeOfB(parseGame(gameXml('<goals name="g" condition="a &lt; b"/>')).root)).toBe("2:35");
    const json = '{"eClass": "urn:mdd:boardgame#//GameEngine",\n"goals": [{"condition": "\\"a\\" < b"}]}';
    expect(placeOfB(parseGame(json, "game.json").root)).toBe("2:34");
  });

  test("an edited expression is parsed again", () => {
    const [goal] = gameOf("goal g: when a").goals;
    expect(expressionOf(goal, "condition")?.tree.kind).toBe("name");
    goal.condition = "not a";
    expect(expressionOf(goal, "condition")?.tree.kind).toBe("unary");
    goal.condition = " ";
    expect(expressionOf(goal, "condition")).toBeUndefined();
  });

  test("a range outside braces is a sequence", () => {
    const range = { kind: "collection", type: { path: ["Sequence"] }, items: [{ last: { kind: "binary" } }] };
    expect(parseExpressionText("1..n + 1", "x").tree).toMatchObject(range);
    expect(parseExpressionText("Set{1..3, (1..n + 1)}", "x").tree).toMatchObject({
      items: [{ first: { kind: "literal" }, last: { kind: "literal" } }, { first: range }],
    });
  });

  test("in a path, tests bind tightest and '|' loosest", () => {
    const show = (path) =>
      path.parts ? `${path.kind}(${path.parts.map(show)})` : path.body ? `${path.kind}(${show(path.body)})` : path.kind;
    const { tree } = pathOf(gameOf("path p = a[t]+ / b | any d in ds: d*").definitions[0], "value") as any;
    expect(show(tree)).toBe("either(sequence(repeat(sequence(named,test)),named),any(repeat(named)))");
  });

  test("a notation ends where the next member starts", () => {
    const game = gameOf("notation each(rows, each(symbol or runs), '/') each(dice, ',') me as {A 'a'} or '-'\nlevel x");
    expect(notationOf(game)?.tree).toMatchObject([
      { among: { path: ["rows"] }, item: { item: { hasRuns: true } }, separator: "/" },
      { among: undefined, item: { value: { path: ["dice"] } }, separator: "," },
      { spellings: [{ text: "a" }], blank: "-" },
    ]);
  });
});
