// The command is built in parts (scripts/bundle-command.js), each a script with a code cache of V8's. A call reads
// only the parts that it needs, and compiles next to nothing.
import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** Few calls use these, and each takes some milliseconds to load. Only their functions are used. */
const SELDOM_USED = /^node:(child_process|v8)$/;

function readIfThere(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** V8 accepts the caches of some other builds of Node, such as 20.20's in 20.12, and then crashes. */
function buildOfNode(): string {
  const { version, platform, arch, execPath } = process;
  return `${version}-${platform}-${arch}-${statSync(execPath, { throwIfNoEntry: false })?.size}`;
}

/** Loads the parts, and gives them what `import` would. */
export class Parts {
  /** Of the parts that have been loaded, by the file for their cache. */
  readonly scripts = new Map<string, Script>();
  /** Stands for `import.meta.url`. */
  readonly url: string;
  /** There only if this very Node has built the command. */
  readonly cacheFolder: string;
  readonly #folder: string;
  readonly #require: NodeJS.Require;
  readonly #exports = new Map<string, unknown>();

  constructor(launcher: string, requireBuiltIn: NodeJS.Require) {
    this.url = pathToFileURL(launcher).href;
    this.#folder = `${dirname(launcher)}/command`;
    this.cacheFolder = `${this.#folder}/${buildOfNode()}`;
    this.#require = requireBuiltIn;
  }

  load(name: string): unknown {
    if (!this.#exports.has(name)) {
      const filename = `${this.#folder}/${name}.js`;
      const cache = `${this.cacheFolder}/${name}.cache`;
      const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: readIfThere(cache) });
      this.scripts.set(cache, script);
      this.#exports.set(name, script.runInThisContext()(this, this.require));
    }
    return this.#exports.get(name);
  }

  async loadLater(name: string): Promise<unknown> {
    return this.load(name);
  }

  readonly require = (name: string): unknown => {
    if (!SELDOM_USED.test(name)) return this.#require(name);
    const forward =
      (key: string | symbol) =>
      (...args: unknown[]): unknown =>
        this.#require(name)[key](...args);
    return new Proxy({}, { get: (_, key) => forward(key) });
  };

  /** A cached script cannot `import()`. */
  import(name: string): Promise<unknown> {
    return import(name);
  }
}
