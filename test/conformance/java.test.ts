import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BoardGame } from "../../src/games/index.js";
import { generate, Workspace, writeFiles } from "../../src/index.js";
import { bundledGame, everyFeature, gameXml, listingsIn, parseGame } from "../games/support.js";
import { folderWith } from "../support/cli.js";

/** The POSIX locale, in which Java reads only ASCII. */
const run = (cwd: string, command: string, args: string[]) => {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  expect({ status, stderr: stderr.slice(0, 3000) }).toEqual({ status: 0, stderr: "" });
  return stdout;
};

/** Compiles each game in a package of its own, with a class that runs `body` on it, and gives the lines printed. */
async function outputOf(games, body: string) {
  const { path } = folderWith();
  const files = [];
  for (const [index, game] of games.entries()) {
    const own = await generate(game, { template: "java", settings: { package: `test.game${index}` } });
    const main = `package test.game${index};
      public class Main { public static void run() throws java.lang.Exception { ${body} } }`;
    files.push(...own, { path: `test/game${index}/Main.java`, text: main });
  }
  const calls = games.map((_, index) => `test.game${index}.Main.run();`).join(" ");
  files.push({
    path: "All.java",
    text: `class All { public static void main(String[] a) throws Exception { ${calls} } }`,
  });
  expect(files.filter((file) => /[^\n -~]/.test(file.path + file.text)).map((file) => file.path)).toEqual([]);
  await writeFiles(files, path);
  writeFileSync(join(path, "sources"), files.map((file) => file.path).join("\n"));
  run(path, "javac", ["-Xlint:all", "-Xdoclint:all,-missing", "-Werror", "-d", "out", "@sources"]);
  return run(path, "java", ["-cp", "out", "All"]).split("\n").slice(0, -1);
}

const START = 'GameEngine game = new GameEngine(); game.createGame("one");';
const print = (...values: string[]) => values.map((value) => `java.lang.System.out.println(${value});`).join("\n");
const printFailure = (call: string) =>
  `try { ${call}; } catch (RuntimeException problem) { ${print("problem.getMessage()")} }`;

test("chess is set up, ended, and set up afresh", async () => {
  const ranks = `for (int row = 7; row >= 0; row--) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < 8; column++) {
        var pieces = game.getBoard().getPieces(game.getBoard().getCell(column, row));
        line.append(pieces.isEmpty() ? "." : pieces.get(0).getSymbol());
      }
      ${print("line")}
    }`;
  const state = print('game.getStatus() + " " + game.getCurrentPlayer() + " " + game.getCurrentLevel()');
  const body = `${START} ${ranks} ${state}
    ${print("game.get(Black.class).getPieces().size()", "game.get(Position.class).getRights().size()", "game.get(Castle.class)")}
    ${printFailure('game.createGame("two")')} ${printFailure('game.finishGame("two")')}
    game.getBoard().place(game.get(Queen.class), new Cell("d8"));
    game.get(Timer.class).setNumber(9);
    ${print('game.getBoard().getPieces(new Cell("d8")) + " " + game.getBoard().getPieces(new Cell("d1"))')}
    game.finishGame("one"); ${state} ${printFailure('game.finishGame("one")')}
    game.createGame("two");
    ${print('game.get(Queen.class).getCell() + " " + game.get(Timer.class).getNumber()', "game.getDynamicGameElements().size()")}`;
  expect(await outputOf([await bundledGame("chess")], body)).toEqual([
    ...["rnbqkbnr", "pppppppp", "........", "........", "........", "........", "PPPPPPPP", "RNBQKBNR"],
    "RUNNING Optional[White] Optional[main]",
    ...["16", "4", "castle"],
    "The game 'one' is still running.",
    "The running game is 'one', not 'two'.",
    "[White Queen] []",
    "FINISHED Optional.empty Optional.empty",
    "No game is running.",
    ...["Optional[d1] 1", "32"],
  ]);
});

test("the manual's Java runs", async () => {
  const body = listingsIn("games.md", "java")[0] + print("king");
  expect(await outputOf([await bundledGame("chess")], body)).toEqual(["White King"]);
});

test("other games get their cells, seats and pieces", async () => {
  const stacks = (counts) => Object.entries(counts).flatMap(([column, count]) => Array(count).fill(`${column}1`));
  const games = [
    await bundledGame("backgammon"),
    parseGame(listingsIn("games.md", "xml")[0]),
    everyFeature(),
    parseGame(gameXml("", "")),
  ];
  const body = `${START} ${print(`game.getBoard().getCells().size() + " " + game.getCurrentPlayer().map(Player::getName).orElse("-")
    + game.getGamePlayers().stream().map(player -> " " + player + ":" + player.getPieces().size()).reduce("", String::concat)
    + " " + game.getDynamicGameElements().stream().flatMap(piece -> piece.getCell().stream()).toList()`)}`;
  expect(await outputOf(games, body)).toEqual([
    `26 White White:15 Black:15 [${[stacks({ f: 5, h: 3, m: 5, x: 2 }), stacks({ s: 5, q: 3, l: 5, a: 2 })].flat().join(", ")}]`,
    "49 Hunter Hunter:1 Flock:13 []",
    "7 P2 P1:2 P2:2 [x2, z1, y1]",
    "0 - []",
  ]);
});

test("variables start at their values, and start there again in the next game", async () => {
  const values =
    print(`game.getRound() + " " + game.getMarks(cell).size() + " " + game.get(Scores.class).getScore(game.get(P.class))
    + " " + game.get(Memory.class).getLast() + " " + game.get(DarkKnight.class).isMoved()`);
  const body = `${START} Cell cell = new Cell("x1"); ${values}
    game.setRound(2); game.setMarks(cell, java.util.Set.of()); game.get(Scores.class).setScore(game.get(P.class), 3);
    ${values} game.finishGame("one"); game.createGame("two"); ${values} ${print("GameEngine.SIZE + P.MOTTO")}`;
  expect(await outputOf([everyFeature()], body)).toEqual([
    "1 2 0.5 tray false",
    "2 0 3.0 tray false",
    "1 2 0.5 tray false",
    "3Onwards",
  ]);
});

const KEYWORDS = "class int new null true var record yield enum _ goto package this super default".split(" ");
const AWKWARD = [
  ...[
    ...KEYWORDS,
    "Object",
    "String",
    "List",
    "Override",
    "Class",
    "Record",
    "Enum",
    "System",
    "Math",
    "java",
    "test",
    "Main",
  ],
  ...[
    "board",
    "Board",
    "BOARD",
    "king",
    "King",
    "KING",
    "GameEngine",
    "gameengine",
    "Con",
    "nul",
    "package-info",
    "T",
    "P",
    "p",
  ],
  ...[
    "",
    " ",
    "1st",
    "7",
    "König",
    "Konig",
    "王",
    "将",
    "🐴",
    "İ",
    "ß",
    "a b",
    "a-b",
    "aB",
    "$",
    "__proto__",
    "constructor",
  ],
  ...[
    "*/",
    "/*",
    "**/ x",
    "\\u000a",
    "\\u",
    "\\",
    "\\\\u0022",
    '"',
    "'",
    "a\nb",
    "a\r\n\r\nb",
    "\t",
    "\0",
    "\u2028",
    "\ud800",
  ],
  ...["@deprecated", "\n@param x", "{@link X}", "{@code", "}", "<b>", "&amp;", "<%= 1 %>", "%>", "$&"],
  ...["x".repeat(300), "é王".repeat(40_000), "word ".repeat(20_000)],
];

/** Every word in generated code, since each might be captured or hidden by a name from the model. */
async function generatedWords() {
  const files = await generate(everyFeature(), { template: "java" });
  const code = files.map(({ text }) => text.replace(/\/\*.*?\*\//gs, "")).join(" ");
  return [...new Set(code.match(/[A-Za-z]\w*/g).flatMap((word) => [word, word.replace(/^(get|set|is)(?=[A-Z])/, "")]))];
}

const MEMBER_LISTS = {
  dynamicGameElements: BoardGame.MovableElement,
  staticGameElements: BoardGame.NonMovableElement,
  gamePlayers: BoardGame.Player,
  gameState: BoardGame.GameState,
  actions: BoardGame.Action,
  gameRules: BoardGame.Rules,
  goals: BoardGame.Goal,
  levels: BoardGame.Level,
};

const modelOf = (game) => new Workspace().create("game.xml", [game]);

test("it compiles with any word of the generated code as the name of a class, a field or a constant", async () => {
  const words = [...(await generatedWords()), ...KEYWORDS];
  const scope = () => ({
    variables: words.map((name, index) =>
      BoardGame.Variable.create({
        name,
        type: ["Set(Integer)", "Boolean"][index % 2],
        per: index % 3 ? "game" : "cell",
      }),
    ),
    definitions: words.map((name) => BoardGame.Definition.create({ name, kind: "const", value: "1" })),
  });
  const game = BoardGame.GameEngine.create({ gameName: "Array", board: BoardGame.Board.create(scope()), ...scope() });
  for (const [list, type] of Object.entries(MEMBER_LISTS))
    game[list].push(type.create(BoardGame.Scope.isSuperTypeOf(type) ? scope() : {}));
  game.gameState.push(...words.map((name) => BoardGame.GameState.create({ name })));
  game.events.push(
    ...words.map((name) => BoardGame.Event.create({ name, parameters: [BoardGame.Parameter.create({ name })] })),
  );
  expect(await outputOf([modelOf(game)], START + print("game.getGameState().size()"))).toEqual([`${words.length + 1}`]);
});

test("it compiles with any text anywhere, and names arrive unchanged", async () => {
  const texts = fc.oneof(
    { arbitrary: fc.constantFrom(...AWKWARD), weight: 5 },
    { arbitrary: fc.string({ unit: "binary" }), weight: 1 },
  );
  const supply = fc.sample(fc.option(texts, { freq: 12 }), { seed: 20_240_611, numRuns: 5000 });
  const games = Array.from({ length: 10 }, (_, round) => {
    const game = everyFeature();
    for (const object of game.all()) {
      for (const { name, many, eType } of object.eClass().eAllAttributes) {
        // In every other round the numbers and types stay, so that there are still cells, seats and typed fields.
        const isKept =
          round % 2 === 0 && ["shape", "count", "type", "value", "setup", "notation", "symbols"].includes(name);
        if (eType.name === "EString" && !isKept) object[name] = many ? [supply.pop() ?? "", "z"] : supply.pop();
      }
    }
    game.root.gameState.push(
      ...AWKWARD.slice(round * 8, round * 8 + 8).map((name) =>
        BoardGame.GameState.create({ name, documentation: name }),
      ),
    );
    return game;
  });
  const hash = (text: string) => text.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  const body = `${START} for (GameState state : game.getGameState()) { ${print("state.getName().hashCode()")} }`;
  expect(await outputOf(games, body)).toEqual(
    games.flatMap(({ root }) => root.gameState.map(({ name }) => `${hash(name ?? "")}`)),
  );
});

test.each([
  ["Fox and Geese", "foxandgeese"],
  ["Java", "javagame"],
  ["class", "classgame"],
  ["9 Men's Morris", "game9mensmorris"],
  ["将棋", "game"],
])("the game %s has the package %s", async (gameName, folder) => {
  const [{ path }] = await generate(modelOf(BoardGame.GameEngine.create({ gameName })), { template: "java" });
  expect(path).toBe(`${folder}/GameEngine.java`);
});
