// Runs a user's JavaScript or TypeScript module.
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { BuildFailure, Message, Plugin } from "esbuild";
import { type Diagnostic, didYouMean, error, MddError, quote, SourceText } from "../diagnostics/index.js";
import { importsMdd, runningMdd } from "./running-mdd.js";
import { importsStaged, type StagedFiles, stagedModules } from "./staged-modules.js";

/** What messages call a file. */
type Namer = (uri: string) => string;

/** A compiled module lies in another folder, so it names its packages by their files. They stay shared with the program. */
const packagesByFile: Plugin = {
  name: "packages-by-file",
  setup(builder) {
    builder.onResolve({ filter: /^[@\w]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === "entry-point") return undefined;
      const found = await builder.resolve(path, { kind, resolveDir, pluginData: true });
      const isPackage = found.errors.length === 0 && !found.external;
      return isPackage ? { path: pathToFileURL(found.path).href, external: true } : undefined;
    });
  },
};

function similarImport(path: string, from: URL): string | undefined {
  const folder = join(fileURLToPath(from), "..", dirname(path));
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  return didYouMean(
    basename(path),
    names.map((name) => name.replace(/\.(m?)ts$/, ".$1js")),
  );
}

function diagnosticOf({ text, location }: Message, uri: string, nameOf: Namer): Diagnostic {
  const message = text.replace(/[.]?$/, ".");
  if (!location) return error("module-syntax", message, { file: nameOf(uri) });
  const from = new URL(location.file.split("/").map(encodeURIComponent).join("/"), uri);
  const file = nameOf(from.href);
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length;
  const at = new SourceText(file, location.lineText).positionAt(column);
  const place = { ...at, line: location.line };
  // esbuild has two messages for a file that is missing, and one of them gives its whole path.
  const imported = /^(?:Could not resolve|Cannot read file)/.test(text)
    ? /^["'](\.[^"']*)/.exec(location.lineText.slice(column))?.[1]
    : undefined;
  if (imported === undefined) return error("module-syntax", message, place);
  const hint =
    similarImport(imported, from) ??
    "If it is generated, run 'mdd generate' first, or in a build, generate it in an earlier step.";
  return error("module-syntax", `There is no module ${quote(imported)}.`, place, hint);
}

/** The module and the files that it imports, as one module of JavaScript. */
async function compile(uri: string, nameOf: Namer, staged: StagedFiles): Promise<string> {
  const { build } = await import("esbuild");
  const path = fileURLToPath(uri);
  try {
    const { outputFiles } = await build({
      entryPoints: [path],
      absWorkingDir: dirname(path),
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: `node${process.versions.node}`,
      define: { "import.meta.url": JSON.stringify(uri) },
      sourcemap: "inline",
      sourceRoot: new URL(".", uri).href,
      plugins: [runningMdd, stagedModules(staged), packagesByFile],
      logLevel: "silent",
    });
    return outputFiles.map(({ text }) => text).join("");
  } catch (problem) {
    const { errors } = problem as Partial<BuildFailure>;
    throw errors ? new MddError(errors.map((message) => diagnosticOf(message, uri, nameOf))) : problem;
  }
}

/** Node follows the source map of a file only, and with it stack traces name the lines of the TypeScript. */
async function importCode(code: string): Promise<Record<string, unknown>> {
  const folder = mkdtempSync(join(tmpdir(), "mdd-"));
  try {
    const path = join(folder, "module.mjs");
    writeFileSync(path, code);
    process.setSourceMapsEnabled(true);
    return await import(pathToFileURL(path).href);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function importUserModule(
  uri: string,
  nameOf: Namer,
  staged: StagedFiles,
): Promise<Record<string, unknown>> {
  if (/\.m?ts$/.test(uri) || importsMdd(uri) || importsStaged(fileURLToPath(uri), staged))
    return importCode(await compile(uri, nameOf, staged));
  try {
    return await import(uri);
  } catch (problem) {
    // Node does not say where a syntax error or a broken import is, and the compiler does.
    if (problem instanceof SyntaxError || (problem as NodeJS.ErrnoException)?.code === "ERR_MODULE_NOT_FOUND")
      await compile(uri, nameOf, staged);
    throw problem;
  }
}
