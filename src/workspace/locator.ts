import { didYouMean, inputError, type SourceText, usageError } from "../diagnostics/index.js";
import {
  type ByteSource,
  decodeInPieces,
  decodeText,
  fileNameOf,
  folderOf,
  formatByExtension,
  MAX_FILE_BYTES,
  MAX_XML_BYTES,
  resolveUri,
} from "../formats/index.js";
import type { Domain } from "./domain.js";
import { childUri, type FolderEntry, filesInTree, foldersUnder, type Host } from "./host.js";

type LibraryKind = "metamodel" | "models" | "transformations" | "templates";

/** Whether a path from a domain's folder leads into one of its folders of a `LibraryKind`. */
export const isInLibrary = (path: string): boolean => /^(metamodel|models|transformations|templates)\//.test(path);

const plain = (name: string): string => name.toLowerCase().replaceAll("-", "");
const withoutExtension = (name: string): string => name.replace(/\.[^.]*$/, "");

/** XML up to this size is decoded at once. */
const SHORT_BYTES = 1 << 18;
/** XML up to this size stays in memory as bytes, so its positions outlast a change to the file. */
const KEPT_BYTES = 1 << 24;

function inMemory(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read: (start, length) => bytes.subarray(start, start + length),
    isUnchanged: () => true,
  };
}

/** The folder of a file, and all those above it. */
export function foldersAbove(uri: string): string[] {
  const folders = [folderOf(uri)];
  for (const folder of folders) {
    const parent = resolveUri("../", folder);
    if (parent.length < folder.length) folders.push(parent);
  }
  return folders;
}

/** Eclipse, Maven and Gradle copy sources into these folders, where they may be stale. */
export const BUILD_OUTPUT = /^(?:.*\/)?(?:bin|target|build)\//;

/** Either makes a folder an Eclipse project: many repositories keep only a plug-in's manifest. */
export const PROJECT_FILES = [".project", "META-INF/MANIFEST.MF"] as const;

/** Finds files: by the names that users type, and by searching the working folder. */
export class Locator {
  #tree: ReadonlyMap<string, readonly FolderEntry[]> | undefined;
  readonly #projects = new Map<string, string[]>();

  constructor(
    readonly host: Host,
    readonly domains: readonly Domain[],
  ) {}

  /** Every folder under the working folder, with its entries. */
  get tree(): ReadonlyMap<string, readonly FolderEntry[]> {
    this.#tree ??= foldersUnder(this.host, this.host.folder);
    return this.#tree;
  }

  /** Every file under the working folder. */
  get files(): string[] {
    return filesInTree(this.tree);
  }

  /** The Eclipse projects outside the working folder that lie beside that of `near`, or beside the working folder's. */
  projectsAround(near: string): string[] {
    const isProject = (folder: string): boolean => PROJECT_FILES.some((file) => this.isFile(folder + file));
    const own = [near, this.host.folder].flatMap((uri) => foldersAbove(uri).find(isProject) ?? []);
    const beside = [...new Set(own.map((project) => resolveUri("../", project)))].flatMap((parent) =>
      this.host.list(parent).flatMap((entry) => (entry.isFolder ? childUri(parent, entry) : [])),
    );
    return beside.filter((folder) => !folder.startsWith(this.host.folder) && isProject(folder));
  }

  /** The files of those projects, outside the working folder, the nearest first. Built copies are left out. */
  filesAround(near: string): string[] {
    return this.projectsAround(near)
      .flatMap((project) => {
        const files = this.#projects.get(project) ?? filesInTree(foldersUnder(this.host, project));
        this.#projects.set(project, files);
        return files.filter(
          (uri) => !uri.startsWith(this.host.folder) && !BUILD_OUTPUT.test(uri.slice(project.length)),
        );
      })
      .sort((a, b) => distance(near, a) - distance(near, b));
  }

  forgetTree(): void {
    this.#tree = undefined;
    this.#projects.clear();
  }

  isFile(uri: string): boolean {
    return this.host.stat(uri)?.isFolder === false;
  }

  isBundled(uri: string): boolean {
    return this.domains.some(({ folder }) => isInLibrary(uri.replace(folder, "")));
  }

  filesIn(folder: string): string[] {
    return this.host
      .list(folder)
      .flatMap((entry) => (entry.isFolder ? [] : [childUri(folder, entry)]))
      .sort();
  }

  /** The folders of one kind: the user's own, then those of the domains. */
  library(kind: LibraryKind): string[] {
    return [...new Set([this.host.folder, ...this.domains.map(({ folder }) => folder)])].map(
      (folder) => `${folder}${kind}/`,
    );
  }

  /** Wherever a path may stand, so may a `file:` URI. */
  uriOf(path: string): string {
    return path.startsWith("file:/") ? path : this.host.toUri(path);
  }

  /** The file at `path`; or, for a bare name, the model or metamodel of that name, with or without its extension. */
  locate(path: string): string {
    const uri = this.uriOf(path);
    const found = this.host.stat(uri);
    if (found && !found.isFolder) return uri;
    const isBare = !/[/\\]/.test(path);
    const [ownModels = "", ...bundledModels] = this.library("models");
    const [ownMetamodels = "", ...bundledMetamodels] = this.library("metamodel");
    const library = isBare
      ? [ownModels, ownMetamodels, ...bundledModels, ...bundledMetamodels].flatMap((folder) => this.filesIn(folder))
      : [];
    const isNamed = (file: string): boolean => {
      const name = fileNameOf(file);
      return (
        name === path ||
        (formatByExtension(name, this.domains) !== undefined && plain(withoutExtension(name)) === plain(path))
      );
    };
    const named = library.find(isNamed);
    if (named) return named;
    const at = { file: path };
    if (found) throw usageError("cannot-open", "This is a folder, where a file is needed.", undefined, at);
    const names = [...this.filesIn(folderOf(uri)), ...library].map(fileNameOf);
    const hint = didYouMean(fileNameOf(uri), [...names, ...library.map((file) => withoutExtension(fileNameOf(file)))]);
    throw usageError("cannot-open", "There is no such file.", hint, at);
  }

  readSource(uri: string): SourceText {
    const file = this.host.toPath(uri);
    const refuseOver = (limit: number, size: number): void => {
      if (size <= limit) return;
      const message = `Files are limited to ${MAX_FILE_BYTES / 1e6} MB, and XML files to ${MAX_XML_BYTES / 1e9} GB.`;
      throw inputError("too-large", message, { file });
    };
    const { size = 0, modified } = this.host.stat(uri) ?? {};
    refuseOver(MAX_XML_BYTES, size);
    const onDisk = size > KEPT_BYTES && modified !== undefined && this.#onDisk(uri, size, modified);
    const streamed = onDisk && decodeInPieces(file, onDisk);
    if (streamed) return streamed;
    if (onDisk) refuseOver(MAX_FILE_BYTES, size);
    const bytes = this.host.read(uri, MAX_XML_BYTES + 1);
    refuseOver(MAX_XML_BYTES, bytes.length);
    const inPieces = bytes.length > SHORT_BYTES && decodeInPieces(file, inMemory(bytes));
    if (inPieces) return inPieces;
    refuseOver(MAX_FILE_BYTES, bytes.length);
    return decodeText(file, bytes);
  }

  #onDisk(uri: string, size: number, modified: number): ByteSource | undefined {
    const read = this.host.readAt?.bind(this.host, uri);
    const isUnchanged = (): boolean => {
      const now = this.host.stat(uri);
      return now?.size === size && now.modified === modified;
    };
    return read && { size, read, isUnchanged };
  }

  /** The start of a file, or all of it, read loosely for a search. A file that cannot be read is empty. */
  peek(uri: string, length = MAX_FILE_BYTES): string {
    try {
      // Without its mark and its zeros, UTF-16 reads well enough.
      return new TextDecoder().decode(this.host.read(uri, length)).replace(/^\ufffd\ufffd|\0/g, "");
    } catch {
      return "";
    }
  }
}

/** How many steps up and down lead from one folder to another. Steps up weigh more. */
export function distance(from: string, to: string): number {
  const [a, b] = [folderOf(from).split("/"), folderOf(to).split("/")];
  let shared = 0;
  while (shared < a.length - 1 && a[shared] === b[shared]) shared++;
  return 1000 * (a.length - shared) + b.length - shared;
}
