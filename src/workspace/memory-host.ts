import { usageError } from "../diagnostics/index.js";
import { asFolder } from "../formats/index.js";
import { childUri, type FolderEntry, type Host, type OutputFile } from "./host.js";

/** Files in memory: for browsers and tests. */
export class MemoryHost implements Host {
  readonly folder: string = "file:///project/";
  readonly #files = new Map<string, Uint8Array>();

  /** Starts with these files, by their paths. */
  constructor(files: Readonly<Record<string, string | Uint8Array>> = {}) {
    for (const [path, content] of Object.entries(files)) {
      this.#files.set(this.toUri(path), typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
  }

  toUri(path: string): string {
    return childUri(path.startsWith("/") ? "file:///" : this.folder, {
      name: path.replace(/^\//, ""),
      isFolder: false,
    });
  }

  toPath(uri: string): string {
    return decodeURIComponent(uri.replace(this.folder, "").replace("file://", ""));
  }

  stat(uri: string): { isFolder: boolean; size: number } | undefined {
    const content = this.#files.get(uri);
    if (content) return { isFolder: false, size: content.length };
    return this.list(asFolder(uri)).length > 0 ? { isFolder: true, size: 0 } : undefined;
  }

  list(folder: string): FolderEntry[] {
    const below = [...this.#files.keys()].filter((uri) => uri.startsWith(folder));
    const names = new Set(below.map((uri) => uri.slice(folder.length).replace(/\/.*/, "/")));
    return [...names].map((name) => ({
      name: decodeURIComponent(name.replace("/", "")),
      isFolder: name.endsWith("/"),
    }));
  }

  read(uri: string, length?: number): Uint8Array {
    const content = this.#files.get(uri);
    if (!content) throw usageError("cannot-open", "There is no such file.", undefined, { file: this.toPath(uri) });
    return content.subarray(0, length);
  }

  async write(files: readonly OutputFile[]): Promise<void> {
    const contents = await Promise.all(files.map(({ content }) => new Blob([...content] as never).arrayBuffer()));
    for (const [index, { uri }] of files.entries())
      this.#files.set(uri, new Uint8Array(contents[index] as ArrayBuffer));
  }
}
