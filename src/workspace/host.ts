/** A file or a folder, as `Host.list` gives it. */
export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** @internal A file that is being written, and that nobody sees before it is whole. */
export interface ByteSink {
  add(bytes: Uint8Array): void;
  /** Drops all that was added. */
  restart(): void;
}

/** A file for `Host.write`. */
export interface OutputFile {
  readonly uri: string;
  /** Its bytes, in pieces. */
  readonly content: Iterable<Uint8Array>;
  /** @internal Gives the same bytes without holding them all. */
  stream?(sink: ByteSink): void;
}

/**
 * The files that a workspace can reach, named by URIs; a folder's ends in a slash. Reading is synchronous, because
 * following a link into another file is a plain property access.
 */
export interface Host {
  /** The working folder. */
  readonly folder: string;
  /** The URI of a path that a user typed. */
  toUri(path: string): string;
  /** The path to show in messages. */
  toPath(uri: string): string;
  /** Undefined where there is nothing. */
  stat(uri: string):
    | {
        readonly isFolder: boolean;
        readonly size: number;
        /** @internal Any number that changes when the file does. */
        readonly modified?: number;
      }
    | undefined;
  /** Empty for a folder that cannot be read. */
  list(folder: string): readonly FolderEntry[];
  /** At most `length` bytes, if that is given. A failure is thrown as an MddError. */
  read(uri: string, length?: number): Uint8Array;
  /** @internal At most `length` bytes from `start` on. With this, and with `modified`, large XML files are not kept in memory. */
  readAt?(uri: string, start: number, length: number): Uint8Array;
  /** Writes all of the files whole, or none of them. */
  write(files: readonly OutputFile[]): Promise<void>;
  /** @internal Whether `write` holds to that even where a file's content is refused while it is being made. */
  readonly streams?: boolean;
  /** Runs a JavaScript or TypeScript module, and gives its exports. Files of rules and templates' helpers need it. */
  importModule?(uri: string): Promise<Record<string, unknown>>;
}

export function childUri(folder: string, { name, isFolder }: FolderEntry): string {
  const escaped = name.replace(/[%#?\\\s]/g, encodeURIComponent);
  return new URL(`./${escaped}${isFolder ? "/" : ""}`, folder).href;
}

/** A search from a home folder must still end soon. */
const MAX_SEARCHED_FOLDERS = 50_000;

/** `folder` and those below it, the shallowest first. Hidden folders and `node_modules` are left out. */
export function foldersUnder(host: Host, folder: string): Map<string, readonly FolderEntry[]> {
  const found = new Map<string, readonly FolderEntry[]>([[folder, []]]);
  for (const uri of found.keys()) {
    const entries = host.list(uri).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    found.set(uri, entries);
    for (const entry of entries) {
      const isSearched = entry.isFolder && !entry.name.startsWith(".") && entry.name !== "node_modules";
      if (isSearched && found.size < MAX_SEARCHED_FOLDERS) found.set(childUri(uri, entry), []);
    }
  }
  return found;
}

/** @internal The URIs of the files in what `foldersUnder` found. */
export function filesInTree(tree: ReadonlyMap<string, readonly FolderEntry[]>): string[] {
  return [...tree].flatMap(([folder, entries]) =>
    entries.flatMap((entry) => (entry.isFolder ? [] : childUri(folder, entry))),
  );
}
