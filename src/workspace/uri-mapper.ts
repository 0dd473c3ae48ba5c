import { asFolder, fileNameOf, folderOf, hasScheme, resolveUri } from "../formats/index.js";
import { distance, type Locator } from "./locator.js";

/** `platform:/resource/NAME/…`, and the two forms that Eclipse saves it as: `/NAME/…` and `../../NAME/…`. */
const PROJECT_PATH = /^(?:platform:\/(?:resource|plugin)\/|\/|(?:\.\.\/)+)([^/]+)\/(.+)$/;

/** Finds the local file that a URI in a model stands for. */
export class UriMapper {
  readonly #prefixes: [prefix: string, target: string][];
  #projects: Map<string, string[]> | undefined;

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

  /** Around the file that asks, then anywhere under the working folder. */
  *#projectFolders(name: string, base: string): Generator<string> {
    for (let folder = folderOf(base); folder.length > "file:///".length; folder = folderOf(folder.slice(0, -1))) {
      if (this.#namesOf(folder, this.locator.isFile(`${folder}.project`)).includes(name)) yield folder;
      yield resolveUri(`../${encodeURIComponent(name)}/`, folder);
    }
    if (!this.#projects) {
      this.#projects = new Map();
      for (const [folder, entries] of this.locator.tree) {
        for (const known of this.#namesOf(
          folder,
          entries.some((entry) => entry.name === ".project"),
        )) {
          this.#projects.set(known, [...(this.#projects.get(known) ?? []), folder]);
        }
      }
    }
    yield* this.#projects.get(name)?.toSorted((a, b) => distance(base, a) - distance(base, b)) ?? [];
  }

  /** A project is called what its `.project` file says, which is usually what its folder is called. */
  #namesOf(folder: string, hasProjectFile: boolean): string[] {
    const declared = hasProjectFile
      ? /<name>\s*(.*?)\s*<\/name>/.exec(this.locator.peek(`${folder}.project`, 4096))?.[1]
      : undefined;
    return [...new Set([declared ?? [], fileNameOf(folder.slice(0, -1))].flat())];
  }
}
