import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type FolderEntry, type Host, isInLibrary, type OutputFile } from "../workspace/index.js";
import { whenReady } from "./blocking-terminal.js";
import { fileError } from "./file-error.js";
import { PACKAGE_FOLDER } from "./package-folder.js";
import { writeAtomically, writeToStream } from "./safe-write.js";
import type { StagedFiles } from "./staged-modules.js";
import { importUserModule } from "./user-module.js";

const CHUNK_BYTES = 1 << 16;

/** The file system. The path `-` is standard input or output. */
export class NodeHost implements Host {
  readonly folder: string;
  /** @internal */
  readonly streams = true;
  readonly #directory: string;
  /** It stands in the working folder, so that relative links in a piped model start there. */
  readonly #pipe: string;

  constructor(directory: string = process.cwd()) {
    this.#directory = resolve(directory);
    this.folder = pathToFileURL(join(this.#directory, sep)).href;
    this.#pipe = `${this.folder}%3Cstdin%3E`;
  }

  toUri(path: string): string {
    return path === "-"
      ? this.#pipe
      : new URL(pathToFileURL(resolve(this.#directory, path)).href.replaceAll("%7E", "~")).href;
  }

  toPath(uri: string): string {
    const path = localPath(uri);
    if (path === undefined) return uri;
    const short = relative(this.#directory, path);
    const isAbove = (steps: number): boolean => isAbsolute(short) || short.startsWith(`..${sep}`.repeat(steps));
    const isBundled = uri.startsWith(PACKAGE_FOLDER) && isInLibrary(uri.slice(PACKAGE_FOLDER.length));
    if (isBundled && isAbove(1)) return join("<mdd>", relative(fileURLToPath(PACKAGE_FOLDER), path));
    return isAbove(2) ? path : short || ".";
  }

  stat(uri: string): { isFolder: boolean; size: number; modified?: number } | undefined {
    if (uri === this.#pipe) return { isFolder: false, size: 0 };
    try {
      const found = statSync(localPath(uri) ?? "", { throwIfNoEntry: false });
      return found && { isFolder: found.isDirectory(), size: found.size, modified: found.mtimeMs };
    } catch {
      return undefined;
    }
  }

  list(folder: string): FolderEntry[] {
    try {
      const path = localPath(folder) ?? "";
      // Links to folders are left out, since they may form a cycle; so are pipes and devices, which may block.
      return readdirSync(path, { withFileTypes: true })
        .filter(
          (entry) =>
            entry.isDirectory() || entry.isFile() || (entry.isSymbolicLink() && isFile(join(path, entry.name))),
        )
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    } catch {
      return [];
    }
  }

  read(uri: string, length = Number.POSITIVE_INFINITY): Uint8Array {
    return this.#withFile(uri, (descriptor) => readUpTo(descriptor, length));
  }

  readAt(uri: string, start: number, length: number): Uint8Array {
    return this.#withFile(uri, (descriptor) => {
      const chunk = Buffer.allocUnsafe(length);
      let total = 0;
      for (let count = -1; count !== 0 && total < length; total += count) {
        count = readSync(descriptor, chunk, total, length - total, start + total);
      }
      return chunk.subarray(0, total);
    });
  }

  #withFile(uri: string, read: (descriptor: number) => Uint8Array): Uint8Array {
    let descriptor: number | undefined;
    try {
      descriptor = uri === this.#pipe ? 0 : openSync(localPath(uri) ?? "", "r");
      return read(descriptor);
    } catch (problem) {
      throw fileError(problem, "cannot-open", this.toPath(uri));
    } finally {
      if (descriptor) closeSync(descriptor);
    }
  }

  async write(files: readonly OutputFile[]): Promise<void> {
    // Content may still be refused while it is made, and a pipe cannot take anything back.
    const piped = files.filter(({ uri }) => uri === this.#pipe).map(({ content }) => [...content]);
    const onDisk = files.filter(({ uri }) => uri !== this.#pipe);
    writeAtomically(onDisk.map((file) => ({ ...file, path: fileURLToPath(file.uri), name: this.toPath(file.uri) })));
    for (const content of piped) await writeToStream(process.stdout, content);
  }

  importModule(uri: string): Promise<Record<string, unknown>> {
    return this.importAmong(uri, new Map());
  }

  /** @internal */
  importAmong(uri: string, staged: StagedFiles): Promise<Record<string, unknown>> {
    return importUserModule(uri, (file) => this.toPath(file), staged);
  }
}

/** Undefined for a URI of another scheme or of another machine, which is never opened. */
function localPath(uri: string): string | undefined {
  try {
    return uri.startsWith("file:///") || process.platform === "win32" ? fileURLToPath(uri) : undefined;
  } catch {
    return undefined;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function readUpTo(descriptor: number, length: number): Uint8Array {
  const chunks: Buffer[] = [];
  let wanted = fstatSync(descriptor).size || CHUNK_BYTES;
  for (let total = 0; total < length; wanted = CHUNK_BYTES) {
    const chunk = Buffer.allocUnsafe(Math.min(wanted, length - total));
    const count = whenReady(() => readSync(descriptor, chunk));
    if (count === 0) break;
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
}
