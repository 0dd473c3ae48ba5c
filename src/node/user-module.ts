// Runs a user's JavaScript or TypeScript module.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { BuildFailure, Message, Plugin } from "esbuild";
import { type Diagnostic, error, MddError, SourceText } from "../diagnostics/index.js";
import { importsMdd, runningMdd } from "./running-mdd.js";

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

function diagnosticOf({ text, location }: Message, uri: string, nameOf: Namer): Diagnostic {
  const message = text.replace(/[.]?$/, ".");
  if (!location) return error("module-syntax", message, { file: nameOf(uri) });
  const file = nameOf(new URL(location.file.split("/").map(encodeURIComponent).join("/"), uri).href);
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length;
  const at = new SourceText(file, location.lineText).positionAt(column);
  return error("module-syntax", message, { ...at, line: location.line });
}

/** The module and the files that it imports, as one module of JavaScript. */
async function compile(uri: string, nameOf: Namer): Promise<string> {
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
      plugins: [runningMdd, packagesByFile],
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

export async function importUserModule(uri: string, nameOf: Namer): Promise<Record<string, unknown>> {
  if (/\.m?ts$/.test(uri) || importsMdd(uri)) return importCode(await compile(uri, nameOf));
  try {
    return await import(uri);
  } catch (problem) {
    // Node does not say where a syntax error or a broken import is, and the compiler does.
    if (problem instanceof SyntaxError || (problem as NodeJS.ErrnoException)?.code === "ERR_MODULE_NOT_FOUND")
      await compile(uri, nameOf);
    throw problem;
  }
}
