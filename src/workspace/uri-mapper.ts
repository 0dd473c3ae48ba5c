import { asFolder, fileNameOf, hasScheme, resolveUri } from "../formats/index.js";
import type { FolderEntry } from "./host.js";
import { distance, foldersAbove, type Locator, PROJECT_FILES } from "./locator.js";

/** `platform:/resource/NAME/…`, and the two forms that Eclipse saves it as: `/NAME/…` and `../../NAME/…`. */
const PROJECT_PATH = /^(?:platform:\/(?:resource|plugin)\/|\/|(?:\.\.\/)+)([^/]+)\/(.+)$/;

/** Finds the local file that a URI in a model stands for. */
export class UriMapper {
  readonly #prefixes: [prefix: string, target: string][];
  /** By a project's name, its folders under the working folder. */
  readonly #folders = new Map<string, string[]>();
  /** By folder. */
  readonly #names = new Map<string, string[]>();

  constructor(
    readonly locator: Locator,
    map: Readonly<Record<string, string>>,
  ) {
    this.#prefixes = Object.entries(map)
      .map(([prefix, path]): [string, string] => [prefix, locator.host.toUri(path)])
      .sort(([a], [b]) => b.length - a.length);
  }

  fileFor(reference: string, base: string): string | undefined {
    for (const uri of this.#candidates(reference, base)) {
      if (uri.startsWith("file:") && this.locator.isFile(uri)) return uri;
    }
    return undefined;
  }

  *#candidates(reference: string, base: string): Generator<string> {
    const absolute = resolveUri(reference, base);
    for (const [prefix, target] of this.#prefixes) {
      const rest = [reference, absolute].find((uri) => uri.startsWith(prefix))?.slice(prefix.length);
      if (rest !== undefined) yield rest === "" ? target : resolveUri(`./${rest.replace(/^\//, "")}`, asFolder(target));
    }
    yield absolute;
    const [, project, path] = PROJECT_PATH.exec(reference) ?? [];
    if (!project || !path || (hasScheme(reference) && !reference.startsWith("platform:"))) return;
    for (const folder of this.#projectFolders(fileNameOf(project), base)) yield resolveUri(`./${path}`, folder);
  }

  /** Above the file that asks, then anywhere under the working folder, then beside the project. */
  *#projectFolders(name: string, base: string): Generator<string> {
    const isNamed = (folder: string): boolean => this.#namesOf(folder).includes(name);
    for (const folder of foldersAbove(base)) {
      if (isNamed(folder)) yield folder;
      yield resolveUri(`../${encodeURIComponent(name)}/`, folder);
    }
    // Most folders have neither file, which their entries show without a look at the disk.
    const isProject = ([folder, entries]: [string, readonly FolderEntry[]]): boolean =>
      entries.some((entry) => entry.name === ".project" || entry.name === "META-INF")
        ? isNamed(folder)
        : namesOfFolder(folder).includes(name);
    const under = this.#folders.get(name) ?? [...this.locator.tree].filter(isProject).map(([folder]) => folder);
    this.#folders.set(name, under);
    yield* under.toSorted((a, b) => distance(base, a) - distance(base, b));
    yield* this.locator.projectsAround(base).filter(isNamed);
  }

  /** A project is called what its `.project` file says, a plug-in what its manifest says, and either like its folder. */
  #namesOf(folder: string): string[] {
    let names = this.#names.get(folder);
    if (!names) {
      const [project = "", manifest = ""] = PROJECT_FILES.map((file) =>
        this.locator.isFile(folder + file) ? this.locator.peek(folder + file) : "",
      );
      const declared = [
        /<name>\s*(.*?)\s*<\/name>/.exec(project),
        // A manifest breaks its long lines anywhere.
        /^Bundle-SymbolicName: *([^;\s]+)/m.exec(manifest.replace(/\r?\n /g, "")),
      ];
      names = [...declared.flatMap((match) => match?.[1] ?? []), ...namesOfFolder(folder)];
      this.#names.set(folder, names);
    }
    return names;
  }
}

/** An installed plug-in's folder has a version after its name. */
function namesOfFolder(folder: string): string[] {
  const name = fileNameOf(folder.slice(0, -1));
  return [name, name.replace(/_\d+\.\d+\.\d+(?:\.[\w-]+)?$/, "")];
}
