// Starts a project, or a template of one's own.
import { join } from "node:path";
import { didYouMean, error, MddError, quote, quoteList, usageError } from "../diagnostics/index.js";
import { filesOf } from "../generate/index.js";
import { Workspace } from "./node-workspace.js";
import { PACKAGE_FOLDER } from "./package-folder.js";
import { PROJECT_FILE } from "./project.js";

/** What `init` makes, and where. */
export interface InitOptions {
  /** By default the current folder. It is made if need be. */
  readonly folder?: string | undefined;
  /** Starts a small game, in place of a small language. */
  readonly game?: boolean | undefined;
  /** Starts no project, but copies this bundled template to `templates/NAME`. */
  readonly template?: string | undefined;
  /** Copies only these of the template's files. The bundled template goes on giving the others. */
  readonly only?: readonly string[] | undefined;
}

/** By path in the project. */
type Files = Map<string, Uint8Array | string>;

const SCHEMA_FILE = "mdd.schema.json";
const INSTALLED_SCHEMA = `./node_modules/mdd/${SCHEMA_FILE}`;

function starterFiles({ host, locator }: Workspace, name: string): Files {
  const uris = filesOf(locator, [`${PACKAGE_FOLDER}starters/${name}/`]);
  const files: Files = new Map(Array.from(uris, ([path, uri]) => [path, host.read(uri)]));
  // A repository that is there already keeps its own.
  if (host.stat(host.toUri("README.md"))) files.delete("README.md");
  if (locator.isFile(host.toUri(INSTALLED_SCHEMA))) return files;
  // Where mdd is not installed in the project, an editor needs a copy to complete `mdd.json`.
  const project = locator.readSource(uris.get(PROJECT_FILE) as string).text;
  files.set(PROJECT_FILE, project.replace(INSTALLED_SCHEMA, `./${SCHEMA_FILE}`));
  return files.set(SCHEMA_FILE, host.read(PACKAGE_FOLDER + SCHEMA_FILE));
}

function templateFiles(workspace: Workspace, name: string, only: readonly string[]): Files {
  const { host, locator } = workspace;
  const bundled = `${PACKAGE_FOLDER}templates/`;
  const names = host.list(bundled).flatMap((entry) => (entry.isFolder ? entry.name : []));
  if (!names.includes(name)) {
    const hint = didYouMean(name, names) ?? `Name ${quoteList(names.sort())}.`;
    throw usageError("unknown-template", `There is no bundled template ${quote(name)}.`, hint);
  }
  const uris = filesOf(locator, [`${bundled}${name}/`]);
  // A module imports the files beside it, so one alone would not work, or not be used.
  const replaceable = [...uris.keys()].filter((path) => path.endsWith(".ejs"));
  const stranger = only.find((path) => !replaceable.includes(path));
  if (stranger !== undefined) {
    const meant = replaceable.find((path) => path.endsWith(`/${stranger}`));
    const hint = meant ? `Did you mean ${quote(meant)}?` : didYouMean(stranger, replaceable);
    const fault = error("unknown-file", `The template has no .ejs file ${quote(stranger)}.`, undefined, hint);
    throw new MddError([{ ...fault, details: hint ? [] : replaceable }], "usage");
  }
  const chosen = [...uris].filter(([path]) => only.length === 0 || only.includes(path));
  const files: Files = new Map(chosen.map(([path, uri]) => [path, host.read(uri)]));
  if (only.length === 0) files.set("package.json", '{ "type": "module" }\n');
  else if (!locator.isFile(host.toUri(`templates/${name}/template.json`)))
    files.set("template.json", `{ "extends": ${JSON.stringify(name)} }\n`);
  return new Map(Array.from(files, ([path, content]) => [`templates/${name}/${path}`, content]));
}

/** Writes a small project that builds at once, and gives the paths of its files. It overwrites nothing. */
export async function init({ folder, game, template, only = [] }: InitOptions = {}): Promise<string[]> {
  if (template === undefined ? only.length > 0 : game)
    throw usageError(
      "wrong-call",
      game ? "Start either a game or a template." : "Name the template whose files to copy.",
    );
  const workspace = new Workspace({ folder });
  const { host } = workspace;
  const files =
    template === undefined
      ? starterFiles(workspace, game ? "game" : "language")
      : templateFiles(workspace, template, only);
  const [file, ...others] = [...files.keys()]
    .filter((path) => host.stat(host.toUri(path)))
    .map((path) => join(folder ?? "", path));
  if (file !== undefined) {
    const hint = `Nothing was written. Move ${others.length > 0 ? "them" : "it"} away, or name another folder.`;
    const fault = error("refused-write", "This file exists already.", { file }, hint);
    throw new MddError([{ ...fault, details: others.map((other) => `so does ${other}`) }]);
  }
  await host.write(
    Array.from(files, ([path, content]) => ({ uri: host.toUri(path), content: [Buffer.from(content)] })),
  );
  return [...files.keys()].sort();
}
