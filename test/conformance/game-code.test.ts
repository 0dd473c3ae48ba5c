// Generated games, judged by javac and tsc, and compared with the JavaScript that mdd itself runs.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { compileGame, startEngine } from "../../src/games/compile.js";
import { javaOf } from "../../src/games/program/java.js";
import { typescriptOf } from "../../src/games/program/typescript.js";
import { generate, Workspace, writeFiles } from "../../src/index.js";
import { KITCHEN_SINK, modelOf, sample } from "../games/bgd/support.js";
import { CASES as BGGL_CASES, inGame, outputOf } from "../games/bggl/support.js";
import { AWKWARD_TEXT, CASES, sampleProgram } from "../games/program/sample.js";
import { listingsIn } from "../games/support.js";
import { folderWith, PROJECT, SHARED } from "../support/cli.js";

const STRICTEST =
  "--strict --noUncheckedIndexedAccess --exactOptionalPropertyTypes --noUnusedLocals --noUnusedParameters";
const BGGL_PROGRAM = inGame(
  BGGL_CASES.map(([body]) => `if (true) { ${body} } board = <[X, O, _, _] [_, O, X, _] [_, _, _, X]>;`).join("\n"),
);
const PLIES = 40;

/** In the POSIX locale, where Java's own default is ASCII, and with no display. */
function attempt(cwd: string, command: string, args: string[], input = "") {
  const env = { ...process.env, LC_ALL: "C", DISPLAY: "" };
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, input, env, encoding: "utf8", maxBuffer: 1e8 });
  return { status, stdout: stdout.trimEnd(), stderr: stderr.trimEnd() };
}

function run(cwd: string, command: string, args: string[], input = "") {
  const { status, stdout, stderr } = attempt(cwd, command, args, input);
  expect({ status, output: status ? (stderr + stdout).slice(0, 3000) : "" }).toEqual({ status: 0, output: "" });
  return stdout;
}

async function javac(files) {
  const { path } = folderWith();
  await writeFiles(files, path);
  writeFileSync(join(path, "sources"), files.map((file) => file.path).join("\n"));
  run(path, "javac", ["-Xlint:all", "-Werror", "-d", "out", "@sources"]);
  return path;
}

/** Gives a way to import what was compiled. */
async function tsc(files) {
  const { path } = folderWith({ "package.json": '{ "type": "module" }' });
  await writeFiles(files, path);
  const options = `${STRICTEST} --module nodenext --target es2022 --rootDir . --outDir out`.split(" ");
  run(path, join(PROJECT, "node_modules", ".bin", "tsc"), [...options, ...files.map((file) => file.path)]);
  return (file: string) => import(pathToFileURL(join(path, "out", file)).href);
}

const load = (name: string) => new Workspace({ folder: PROJECT }).load(name);
const javaFor = (model, name = "g", settings = {}) =>
  generate(model, { template: "java", settings: { package: name, ...settings } });
const typescriptFor = async (model, folder: string) =>
  (await generate(model, { template: "typescript" })).map((file) => ({ ...file, path: `${folder}/${file.path}` }));

async function allGames() {
  const names = readdirSync(join(PROJECT, "models")).filter((name) => /\.(game|bgd)$/.test(name));
  // Shogi's list of moves is several times what one Java method can hold.
  const paths = [...names.map((name) => `models/${name}`), "test/games/rules/unbundled/shogi.game"];
  return [...(await Promise.all(paths.map(load))), modelOf(KITCHEN_SINK)];
}

/** The positions of one game, in which each move is picked by the number of the ply. */
async function positionsIn(model) {
  const engine = startEngine(await compileGame(model, {}));
  engine.reset();
  const positions = [];
  for (let ply = 0; ply < PLIES && engine.moveCount() > 0; ply++) {
    engine.play((ply * 7919) % engine.moveCount());
    positions.push(engine.position());
  }
  return positions;
}

test("the printers agree on every construct", async () => {
  const program = sampleProgram();
  const calls = CASES.map((_, index) => `System.out.println(it.case${index}());`).join("\n");
  const text = `public class Sample {\n${javaOf(program)}
    static RuntimeException fault(int place, String message) { return new RuntimeException(message); }
    public static void main(String[] a) {
      Sample it = new Sample(); ${calls} System.out.println(it.lastNumber() + " " + it.lastText().hashCode());
    } }`;
  const hash = AWKWARD_TEXT.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  const lines = run(await javac([{ path: "Sample.java", text }]), "java", ["-cp", "out", "Sample"]).split("\n");
  expect(lines).toEqual([...CASES.map(([, result]) => String(result)), `-99999 ${hash}`]);

  const { create } = await (await tsc([{ path: "sample.ts", text: typescriptOf(program, "create") }]))("sample.js");
  const routines = create(() => new Error());
  expect(CASES.map((_, index) => routines[`case${index}`]())).toEqual(CASES.map(([, result]) => result));
});

test("every bundled game goes the same way in Java, through the paper's classes", async () => {
  const games = await allGames();
  const files = (await Promise.all(games.map((game, index) => javaFor(game, `g${index}`)))).flat();
  const play = (home: string) => `{ var game = new ${home}.GameEngine(); game.createGame("one");
    for (int ply = 0; ply < ${PLIES} && !game.isOver(); ply++) {
      var moves = game.getLegalMoves(); game.play(moves.get(ply * 7919 % moves.size())); out.println(game.getPosition());
    } }`;
  const text = `class All { public static void main(String[] a) {
    var out = new java.io.PrintStream(System.out, true, java.nio.charset.StandardCharsets.UTF_8);
    ${games.map((_, index) => play(`g${index}`)).join("\n")} } }`;
  const lines = run(await javac([...files, { path: "All.java", text }]), "java", ["-cp", "out", "All"]).split("\n");
  expect(lines).toEqual((await Promise.all(games.map(positionsIn))).flat());
});

test("every bundled game goes the same way in TypeScript", async () => {
  const games = await allGames();
  const compiled = await tsc((await Promise.all(games.map((game, index) => typescriptFor(game, `g${index}`)))).flat());
  for (const [index, model] of games.entries()) {
    const game = new (await compiled(`g${index}/index.js`)).Game();
    const positions = [];
    for (let ply = 0; ply < PLIES && !game.result(); ply++) {
      const moves = game.legalMoves();
      game.play(moves[(ply * 7919) % moves.length]);
      positions.push(game.position());
    }
    expect(positions).toEqual(await positionsIn(model));
  }
});

test("the manual's TypeScript runs", async () => {
  const text = `${listingsIn("game-code.md", "ts")[0]}\nexport { game };`;
  const { game } = await (
    await tsc([...(await typescriptFor(await load("chess"), "chess")), { path: "use.ts", text }])
  )("use.js");
  expect([game.result(), game.variable("rights"), game.variable("passed"), game.pieceAt("h4")]).toEqual([
    { winner: "Black", ending: "Checkmate" },
    ["a1", "h1", "a8", "h8"],
    undefined,
    { kind: "Queen", owner: "Black", count: 1 },
  ]);
  expect([game.undo(), game.result(), game.mover()]).toEqual([true, undefined, "Black"]);
  expect(() => game.play("d8 d1")).toThrow(/officerMove/);
  expect(() => game.load("nonsense")).toThrow();
});

test("Main shows the numbers on cells", async () => {
  const path = await javac(await javaFor(await load("test/games/rules/unbundled/nim.game")));
  expect(run(path, "java", ["-cp", "out", "g.Main", "play"], "1 3")).toMatch(/3 4 5\n.*\. 4 5\n/s);
});

test("Main plays a game for one without a board, and keeps to itself what is invisible", async () => {
  const text = `game Bust {
    player Solo  var total = 0  element Clock invisible { var ticks = 0 }
    action add { choose n in 1..2  total := total + n  ticks := ticks + 1 }
    goal Over: after add when total > 2 then lose(me)
  }`;
  const model = new Workspace().parse(text, { name: "bust.game" });
  const output = run(await javac(await javaFor(model)), "java", ["-cp", "out", "g.Main", "play"], "2\n2");
  expect(output).toMatch(/total: 4\n.*\nSolo loses\.$/);
  expect(output).not.toContain("ticks");
  const { Game } = await (await tsc(await typescriptFor(model, "bust")))("bust/index.js");
  expect(new Game("solo 4 2 end:Over,lost").result()).toEqual({ loser: "Solo", ending: "Over" });
});

test("Main counts, plays as text, and says what is wrong", async () => {
  const path = await javac(await javaFor(await load("tic-tac-toe"), "g", { size: "4", inRow: "3" }));
  const main = (args: string[], input = "") => attempt(path, "java", ["-cp", "out", "g.Main", ...args], input);
  expect(main(["perft", "3"]).stdout).toBe(String(16 * 15 * 14));
  const { stdout, status } = main(["play"], "a1\na1\nd4\nundo\nb1\r\na2\nb2\na3");
  expect([status, stdout.split("\n").at(-1)]).toEqual([0, "P1 wins!"]);
  expect(stdout).toContain("  a b c d\n4 . . . .\n3 X . . .\n2 X O . .\n1 X O . .");
  expect(main(["play"], "a1").stdout).toMatch(/The input has ended before the game has\.$/);
  expect(main(["perft", "2", "nonsense"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.not.stringMatching(/^$|Exception/),
  });
  expect(main(["perft", "x"])).toMatchObject({ status: 2, stderr: expect.stringContaining("needs a depth") });
  expect(main([])).toMatchObject({ status: 2, stderr: expect.stringContaining("no display") });
});

test("a game is played in the window, by clicks and buttons", async () => {
  const text = readFileSync(new URL("WindowDriver.java", import.meta.url), "utf8");
  const path = await javac([...(await javaFor(await load("chess"))), { path: "g/ui/WindowDriver.java", text }]);
  const steps = ["e1", "a7", "a8", "[Rook]", "e8", "d8", "e8", "d7", "[Undo]"];
  const output = run(path, "xvfb-run", [
    "-a",
    "java",
    "-cp",
    "out",
    "g.ui.WindowDriver",
    "4k3/P7/8/8/8/8/8/4K3 w - - 0 1",
    ...steps,
  ]);
  expect(output).toBe("R3k3/8/8/8/8/8/8/4K3 b - - 0 1");
});

test("a BGGL program prints the same everywhere", async () => {
  const programs = [
    BGGL_PROGRAM,
    sample("hexapawn.bggl"),
    readFileSync(join(SHARED, "seeds/listings/tic-tac-toe.bggl"), "utf8"),
  ];
  const inputs = ["", "2 0 0 x 0 1 1 2 2 2", "0 0 0 0 1 1 0 1 0 2 2 2 2 0"];
  const models = [...programs, "game {\n while (true) { } }"].map((text) => modelOf(text, "test.bggl"));
  const path = await javac((await Promise.all(models.map((model, index) => javaFor(model, `g${index}`)))).flat());
  const compiled = await tsc(
    (await Promise.all(models.map((model, index) => typescriptFor(model, `g${index}`)))).flat(),
  );
  for (const [index, input] of inputs.entries()) {
    const [expected, lines, words] = [outputOf(programs[index], input), [], input.split(" ")];
    expect(run(path, "java", ["-cp", "out", `g${index}.Main`], input)).toBe(expected);
    (await compiled(`g${index}/index.js`)).run({
      print: (line) => lines.push(line),
      readWord: () => words.shift() ?? "",
    });
    expect(lines.join("\n")).toBe(expected);
  }
  expect(outputOf(programs[2], inputs[2]).split("\n")).toHaveLength(55);
  const stopped = attempt(path, "java", ["-cp", "out", "g3.Main", "play"]);
  expect(stopped).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^test\.bggl:2:2: This loop has not ended[^\n]*$/),
  });
});
