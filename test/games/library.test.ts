import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { generateTypes, TYPES_FOLDER } from "../../scripts/types.js";
import { BoardGame, Game } from "../../src/games/index.js";
import * as mdd from "../../src/index.js";
import { folderWith, MDD, PROJECT } from "../support/cli.js";
import { failureOf } from "../support/workspace.js";
import { bundledGame, listingsIn } from "./support.js";

const [EXAMPLE] = listingsIn("games.md", "ts");

test("the generated types are up to date: if not, run node scripts/generate-types.js", async () => {
  const folder = join(PROJECT, TYPES_FOLDER);
  const stored = readdirSync(folder)
    .filter((path) => path.endsWith(".ts"))
    .map((path) => ({ path, text: readFileSync(join(folder, path), "utf8") }));
  const byPath = (files) => Object.fromEntries(files.map(({ path, text }) => [path, text]));
  expect(byPath(await generateTypes(mdd))).toEqual(byPath(stored));
});

test("all workspaces share the exported classes", async () => {
  for (const name of ["chess", "backgammon"])
    expect((await bundledGame(name)).root.eClass()).toBe(BoardGame.GameEngine);
});

test("a root of another class is refused", async () => {
  expect(await failureOf(() => bundledGame("tramway"))).toMatchObject([{ code: "wrong-class" }]);
});

test("the manual's example runs on the built package", async () => {
  const built = (file: string) => JSON.stringify(pathToFileURL(join(dirname(MDD), file)).href);
  const { transformSync } = await import("esbuild");
  const source = EXAMPLE.replace('"mdd"', built("index.js")).replace('"mdd/games"', built("games.js"));
  const { path, read } = folderWith({ "example.mjs": transformSync(source, { loader: "ts" }).code });
  const { stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: path, encoding: "utf8", env: {} });
  expect({ stdout, stderr }).toEqual({
    stdout: "King\nQueen\nRook\nBishop\nKnight\nPawn\n0 problems\nleaps(1, 3)\n",
    stderr: "",
  });
  expect(read("camels.json")).toContain('"Camel"');
  expect(existsSync(join(path, "generated/java/chess/Camel.java"))).toBe(true);
});

test("the manual's example type-checks, and mistakes in it would not", () => {
  const mistakes = [
    "BoardGame.MovableElement.create({ nmae: 'Camel' });",
    "chess.root.gamePlayers.push(camel);",
    "BoardGame.Goal.create({ timing: 'sometimes' });",
  ];
  const source = (file: string) => join(PROJECT, "src", file);
  const { path } = folderWith({
    "example.mts": EXAMPLE + mistakes.map((mistake) => `// @ts-expect-error\n${mistake}\n`).join(""),
    "tsconfig.json": JSON.stringify({
      extends: join(PROJECT, "tsconfig.json"),
      compilerOptions: {
        noEmit: true,
        rootDir: null,
        typeRoots: [join(PROJECT, "node_modules/@types")],
        paths: { mdd: [source("index.ts")], "mdd/games": [source("games/index.ts")] },
      },
      include: ["example.mts", source("raw-text.d.ts")],
    }),
  });
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc], { cwd: path, encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test.each([2.5, -1, Number.NaN])("a count of moves refuses the depth %d", async (depth) => {
  const game = await Game.start(await new mdd.Workspace().load("chess"));
  expect(() => game.perft(depth)).toThrow("whole number");
});
