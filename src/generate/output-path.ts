/** The generator's record of what it wrote, in the output folder. */
export const RECORD_FILE = ".mdd-generated.json";

/** What common file systems allow. */
const LONGEST_NAME = 255;

/** A file that a template gave. */
export interface GeneratedFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
  /** @internal The name of the template, so that several can share an output folder. */
  readonly template?: string;
}

/** Without empty steps and `.`, and with forward slashes. */
export function tidyPath(path: string): string {
  const steps = path.split(/[/\\]/);
  return steps
    .filter((step, index) => step !== "." && (step !== "" || index === 0 || index === steps.length - 1))
    .join("/");
}

/** The paths of one output folder. Case is ignored, since many file systems ignore it. */
export class OutputPaths {
  readonly #files = new Map([[RECORD_FILE, RECORD_FILE]]);
  readonly #folders = new Set<string>();

  /** Takes a tidy path, or else completes the sentence "The path …" with the reason why it cannot be taken. */
  claim(path: string): string | undefined {
    const key = path.toLowerCase();
    const steps = key.split("/");
    if (/^(\/|[a-z]:)/.test(key) || steps.includes("..")) return "leads out of the output folder";
    if (steps.at(-1) === "") return "names no file";
    if (/\p{Cc}/u.test(path)) return "holds a control character";
    if (steps.some((step) => new TextEncoder().encode(step).length > LONGEST_NAME))
      return `has a name of more than ${LONGEST_NAME} bytes`;
    if (key === RECORD_FILE) return "is that of the generator's own record";
    const twin = this.#files.get(key);
    if (twin !== undefined) return twin === path ? "is given twice" : `differs only in case from '${twin}'`;
    const folders = steps.slice(1).map((_, depth) => steps.slice(0, depth + 1).join("/"));
    if (this.#folders.has(key) || folders.some((folder) => this.#files.has(folder)))
      return "needs one name for both a file and a folder";
    this.#files.set(key, path);
    for (const folder of folders) this.#folders.add(folder);
    return undefined;
  }
}
