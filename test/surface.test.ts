// surface.txt lists all that a program or a script may rely on. A line may join it, and none may ever leave.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, MDD, PROJECT } from "./support/cli.js";

const ENTRIES = { "mdd/core": "core.d.ts", mdd: "index.d.ts", "mdd/games": "games/index.d.ts" };
const read = (file: string) => readFileSync(file, "utf8");
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)];

/** By name, the text of each export's declarations, with the comments above them. */
function exportsOf(file: string): Map<string, string> {
  const text = read(file);
  const found = new Map<string, string>();
  const beside = (path: string) => exportsOf(join(dirname(file), path.replace(/\.js$/, ".d.ts")));
  for (const [, path] of all(text, /^export (?:type )?\* from "(.*)"/gm))
    for (const entry of beside(path)) found.set(...entry);
  for (const [, names, path] of all(text, /^export (?:type )?\{([^}]*)\} from "(.*)"/gm)) {
    const theirs = beside(path);
    for (const [, name, alias] of all(names, /(?:type )?([\w$]+)(?: as (\w+))?/g))
      found.set(alias ?? name, theirs.get(name) ?? "");
  }
  return new Map([...found, ...declarationsIn(text)]);
}

function declarationsIn(text: string): Map<string, string> {
  const found = new Map<string, string>();
  const declaration =
    /^(?:\/\*\*(?:(?!\*\/).)*\*\/\n)?export (?:declare )?(?:abstract )?\w+ (\w+)[^\n]*(?:\n[ }][^\n]*)*/gms;
  for (const [whole, name] of all(text, declaration)) found.set(name, `${found.get(name) ?? ""}${whole}\n`);
  return found;
}

function library() {
  const { path } = folderWith();
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", PROJECT, "--declaration", "--emitDeclarationOnly", "--outDir", path]);
  const core = exportsOf(join(path, ENTRIES["mdd/core"]));
  const exported = Object.entries(ENTRIES).flatMap(([entry, file]) =>
    [...exportsOf(join(path, file))]
      .filter(([name, text]) => entry !== "mdd" || core.get(name) !== text)
      .map(([name, text]) => ({ line: `import ${entry} ${name}`, name, text })),
  );
  const files = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".d.ts"));
  const declared = files.map((file) => declarationsIn(read(join(path, file))));
  // What an export inherits from an interface that is no export is a promise all the same.
  const withBases = (text: string): string =>
    (/^export interface \w+ extends ([\w, ]+) \{/m.exec(text)?.[1].split(", ") ?? [])
      .filter((base) => !exported.some(({ name }) => name === base))
      .reduce((whole, base) => whole + declared.map((one) => withBases(one.get(base) ?? "")).join(""), text);
  return exported.map(({ line, text }) => ({ line, text: withBases(text) }));
}

function commandLine() {
  const help = (...words: string[]) => execFileSync(process.execPath, [MDD, ...words, "--help"], { encoding: "utf8" });
  const flags = (...words: string[]) =>
    all(help(...words), /^ {2}((?:-\w, )?--[\w-]+)/gm).flatMap(([, names]) =>
      names.split(", ").map((flag) => ["mdd", ...words, flag].join(" ")),
    );
  const commands = all(help().split("Commands:")[1].split("\n\n")[0], /^ {2}(?!help)(\w+)/gm);
  return [...flags(), ...commands.flatMap(([, command]) => flags(command))];
}

/** The routes under /app serve mdd's own pages, and may change. */
function routes() {
  const folder = join(PROJECT, "src/server/routes");
  const text = readdirSync(folder)
    .map((file) => read(join(folder, file)))
    .join("");
  return all(text, /app\.(\w+)\(\s*"(\/api\/[^"]*)"/g).map(([, method, path]) => `${method.toUpperCase()} ${path}`);
}

test("the exports, commands, flags and routes are those that are listed, and each export is documented", async () => {
  const exported = library();
  const members = ({ line, text }) =>
    all(
      /^export declare function/m.test(text) ? "" : text,
      /^ {4}(?:(?:readonly|static|get|set|interface|type) )*([A-Za-z]\w*)\??[(:< ]/gm,
    ).flatMap(([, name]) => (/^(private|protected)$/.test(name) ? [] : `${line}.${name}`));
  const present = new Set([...exported.flatMap((one) => [one.line, ...members(one)]), ...commandLine(), ...routes()]);
  const listed = read(join(PROJECT, "test/surface.txt")).split("\n").filter(Boolean);
  expect(
    listed.filter((line) => !present.has(line)),
    "These have gone, which breaks programs",
  ).toEqual([]);
  await expect(`${[...present].sort().join("\n")}\n`).toMatchFileSnapshot("surface.txt");
  expect(exported.filter(({ text }) => !/^\/\*\*/m.test(text)).map(({ line }) => line)).toEqual([]);
});
