import { fileURLToPath } from "node:url";
import { asFolder, fileNameOf, folderOf } from "../formats/index.js";
import type { FolderEntry, Host, OutputFile } from "../workspace/index.js";
import type { NodeHost } from "./node-host.js";

/** Keeps what is written in memory, and shows it to later reads as if it were on `disk`. */
export class StagingHost implements Host {
  readonly folder: string;
  readonly #files = new Map<string, Buffer>();
  /** By folder and name, whether each staged entry is a folder. */
  readonly #folders = new Map<string, Map<string, boolean>>();
  readonly toUri: Host["toUri"];
  readonly toPath: Host["toPath"];

  constructor(readonly disk: NodeHost) {
    this.folder = disk.folder;
    this.toUri = disk.toUri.bind(disk);
    this.toPath = disk.toPath.bind(disk);
  }

  stat(uri: string): ReturnType<Host["stat"]> {
    const staged = this.#files.get(uri);
    if (staged) return { isFolder: false, size: staged.length };
    return this.#folders.has(asFolder(uri)) ? { isFolder: true, size: 0 } : this.disk.stat(uri);
  }

  list(folder: string): FolderEntry[] {
    const staged = this.#folders.get(folder) ?? new Map<string, boolean>();
    const stored = this.disk.list(folder).filter(({ name }) => !staged.has(name));
    return [...stored, ...Array.from(staged, ([name, isFolder]) => ({ name, isFolder }))];
  }

  read(uri: string, length?: number): Uint8Array {
    return this.#files.get(uri)?.subarray(0, length) ?? this.disk.read(uri, length);
  }

  importModule(uri: string): Promise<Record<string, unknown>> {
    const staged = new Map(Array.from(this.#files, ([file, bytes]) => [fileURLToPath(file), bytes]));
    return this.disk.importAmong(uri, staged);
  }

  async write(files: readonly OutputFile[]): Promise<void> {
    for (const { uri, content } of files) {
      this.#files.set(uri, Buffer.concat([...content]));
      for (let entry = uri; entry !== "file://"; entry = folderOf(entry).slice(0, -1)) {
        const known = this.#folders.get(folderOf(entry));
        this.#folders.set(folderOf(entry), (known ?? new Map()).set(fileNameOf(entry), entry !== uri));
        if (known) break;
      }
    }
  }
}
