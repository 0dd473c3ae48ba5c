// esbuild splits code by what a file imports, used or not. This plug-in narrows the imports, so that a call of the
// command loads little more than it runs.
import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { AT_ONCE } from "./module-to-script.js";

/**
 * Files that most calls import and few use. Reading and writing are synchronous, so the source cannot `await import()`
 * them. Here each is loaded when one of its functions is first called, and so may export nothing else.
 */
const DEFERRED = new Set([
  "formats/emfatic/reader.ts",
  "formats/emfatic/writer.ts",
  "formats/json/reader.ts",
  "formats/json/writer.ts",
  "formats/xsd/reader.ts",
  "ocl/documents/embedded.ts",
  "workspace/bind-documents.ts",
  "games/text/reader/index.ts",
  "games/text/writer/index.ts",
  "games/bgd/parser.ts",
  "games/bgd/printer.ts",
  "games/bggl/parser.ts",
  "games/bggl/printer.ts",
]);

const DECLARED = /^export (?:abstract |async )?(function|const|class)\*? (\w+)/gm;
const PASSED_ON = /^export (?:\*|\{([^}]*)\}) from "(\.[^"]*)"/gm;
const FROM_INDEX = /^import \{([^}]*)\} from "(\.[^"]*\/index\.js)";/gm;

const sourceAt = (folder, path) => resolve(folder, path).replace(/\.js$/, ".ts");
const namesIn = (list) => list.split(",").map((name) => name.trim());

function standInFor(file) {
  const exports = [...readFileSync(file, "utf8").matchAll(DECLARED)];
  if (exports.some(([, kind]) => kind !== "function")) throw new Error(`${file} may only export functions.`);
  const module = `${AT_ONCE}(import(${JSON.stringify(file)}))`;
  return exports.map(([, , name]) => `export const ${name} = (...args) => ${module}.${name}(...args);`).join("\n");
}

/** For each name that `file` exports, the file that declares it. */
function originsOf(file, known) {
  if (known.has(file)) return known.get(file);
  const text = readFileSync(file, "utf8");
  const origins = new Map(Array.from(text.matchAll(DECLARED), ([, , name]) => [name, file]));
  known.set(file, origins);
  for (const [, list, path] of text.matchAll(PASSED_ON)) {
    for (const [name, origin] of originsOf(sourceAt(dirname(file), path), known))
      if (list === undefined || namesIn(list).includes(name)) origins.set(name, origin);
  }
  return origins;
}

/** Takes each name from the file that declares it, where the source takes it from a layer's index. */
function withDirectImports(file, known) {
  return readFileSync(file, "utf8").replace(FROM_INDEX, (_, list, path) => {
    const index = sourceAt(dirname(file), path);
    const values = namesIn(list).filter((name) => name && !name.startsWith("type "));
    const originOf = (name) => originsOf(index, known).get(name.split(" ")[0]) ?? index;
    return values.map((name) => `import { ${name} } from ${JSON.stringify(originOf(name))};`).join("");
  });
}

export const onlyWhatIsUsed = (source) => ({
  name: "only-what-is-used",
  setup(builder) {
    const known = new Map();
    builder.onResolve({ filter: /\.[jt]s$/, namespace: "file" }, ({ path, resolveDir, kind }) => {
      const name = relative(source, sourceAt(resolveDir, path)).replaceAll(sep, "/");
      return kind === "import-statement" && DEFERRED.has(name) ? { path: name, namespace: "deferred" } : undefined;
    });
    builder.onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({
      contents: standInFor(join(source, path)),
      resolveDir: source,
    }));
    builder.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: withDirectImports(path, known), loader: "ts" }));
  },
});
