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
      public class Trial0 { public static void run() throws java.lang.Exception { ${body} } }`;
    files.push(...own, { path: `test/game${index}/Trial0.java`, text: main });
  }
  const calls = games.map((_, index) => `test.game${index}.Trial0.run();`).join(" ");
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

test("chess is set up, played, ended, and set up afresh", async () => {
  const ranks = `for (int row = 7; row >= 0; row--) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < 8; column++) {
        var pieces = game.getBoard().getPieces(game.getBoard().getCell(column, row));
        line.append(pieces.isEmpty() ? "." : pieces.get(0).getSymbol());
      }
      ${print("line")}
    }`;
  const state = print('game.getStatus() + " " + game.getCurrentPlayer() + " " + game.getLegalMoves().size()');
  const body = `${START} ${ranks} ${state}
    ${print("game.get(Black.class).getPieces().size()", "game.get(Position.class).getRights()", "game.get(Castle.class)")}
    ${printFailure('game.createGame("two")')} ${printFailure('game.finishGame("two")')}
    game.setPosition("3qk3/8/8/8/8/8/8/3QK3 w - - 5 9");
    ${print('game.play(new Move("d1 d8"))', "game.get(Timer.class).getNumber()", "game.get(Position.class).getPassed()")}
    ${print('game.getBoard().getPieces(new Cell("d8")) + " " + game.getBoard().getPieces(new Cell("d1"))')}
    game.finishGame("one"); ${state} ${printFailure('game.finishGame("one")')}
    game.createGame("two");
    ${print('game.get(Queen.class).getCell() + " " + game.undo()', "game.getDynamicGameElements().size()")}`;
  expect(await outputOf([await bundledGame("chess")], body)).toEqual([
    ...["rnbqkbnr", "pppppppp", "........", "........", "........", "........", "PPPPPPPP", "RNBQKBNR"],
    "RUNNING Optional[White] 20",
    ...["16", "[a1, h1, a8, h8]", "castle"],
    "The game 'one' is still running.",
    "The running game is 'one', not 'two'.",
    ...["[Check!]", "9", "null"],
    "[White Queen] []",
    "FINISHED Optional.empty 0",
    "No game is running.",
    ...["Optional[d8] false", "32"],
  ]);
});

test("the manual's Java runs", async () => {
  const body = listingsIn("game-code.md", "java")[0] + print("king", "clock", "winner");
  expect(await outputOf([await bundledGame("chess")], body)).toEqual(["White King", "1", "Black"]);
});

test("other games get their seats and pieces, whether they play or not", async () => {
  const games = [
    await bundledGame("backgammon"),
    await bundledGame("tic-tac-toe"),
    parseGame(listingsIn("games.md", "xml")[0]),
    parseGame(gameXml("", "")),
  ];
  const body = `${START} ${print(`game.getBoard().getCells().size()
    + game.getGamePlayers().stream().map(player -> " " + player + ":" + player.getPieces().size()).reduce("", String::concat)`)}`;
  expect(await outputOf(games, body)).toEqual(["26 White:15 Black:15", "9 P1:0 P2:0", "0 Hunter:1 Flock:13", "0"]);
});

test("in a half-written game, variables are fields that start afresh in each game", async () => {
  const text = `game Draft {
    parameter size = 3
    player P[2] { const motto = 'Onwards' }
    var round : Integer = 1
    state Scores { var marks per cell : Set(Integer) = Set{1, 2, 1} within 1..9 }
  }`;
  const values = print('game.getRound() + " " + game.get(Scores.class).getMarks(cell).size()');
  const body = `${START} Cell cell = new Cell("x1"); ${values}
    game.setRound(2); game.get(Scores.class).setMarks(cell, java.util.Set.of());
    ${values} game.finishGame("one"); game.createGame("two"); ${values} ${print("GameEngine.SIZE + P.MOTTO")}`;
  expect(await outputOf([parseGame(text, "draft.game")], body)).toEqual(["1 2", "2 0", "1 2", "3Onwards"]);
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

/** Every feature, but no player, so that the compiler never comes to its expressions. */
function halfWritten() {
  const game = everyFeature();
  Object.assign(game.root, { extends: null, drops: [], gamePlayers: [] });
  for (const object of game.all())
    for (const flag of ["inherited", "override"]) if (flag in object) object[flag] = false;
  return game;
}

/** Every word in generated code, since each might be captured or hidden by a name from the model. */
async function generatedWords() {
  const games = [halfWritten(), await bundledGame("chess")];
  const files = (await Promise.all(games.map((game) => generate(game, { template: "java" })))).flat();
  const code = files
    .filter(({ path }) => path.split("/").length === 2)
    .map(({ text }) => text.replace(/\/\*.*?\*\//gs, ""))
    .join(" ");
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
    const game = halfWritten();
    game.root.board.shape = null;
    for (const object of game.all()) {
      for (const { name, many, eType } of object.eClass().eAllAttributes) {
        const isKept = !["name", "gameName", "documentation", "description", "author", "symbols", "glyphs"].includes(
          name,
        );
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

test("a game that plays compiles with any such word as the name of a class, or any text in its strings", async () => {
  const chess = await bundledGame("chess");
  const taken = new Set(chess.all().map(({ name }) => name));
  const words = [...new Set([...(await generatedWords()), ...AWKWARD])].filter(
    (word) => word.trim() && !taken.has(word),
  );
  chess.root.gameState.push(...words.map((name) => BoardGame.GameState.create({ name })));
  chess.root.description = AWKWARD.join(" ");
  for (const [index, member] of chess.allOf(BoardGame.Member).entries())
    member.documentation = AWKWARD[index % AWKWARD.length];
  expect(await outputOf([chess], START + print("game.perft(2)"))).toEqual(["400"]);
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
