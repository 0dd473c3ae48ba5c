// A user's module must get the mdd that runs it: with a second copy, no object of one would be known to the other.
import { readFileSync, statSync } from "node:fs";
import type { Plugin } from "esbuild";

const KEY = "mdd.running";
const IMPORT = /\b(?:from|import)\s*\(?["']([^"'\n]+)["']/g;

const ENTRIES: Readonly<Record<string, () => Promise<object>>> = {
  mdd: () => import("../index.js"),
  "mdd/core": () => import("../core.js"),
  "mdd/games": () => import("../games/index.js"),
};

/** Whether a module of JavaScript names mdd, itself or in a file that it imports. */
export function importsMdd(uri: string): boolean {
  const files = new Set([uri]);
  for (const file of files) {
    const code = statSync(new URL(file), { throwIfNoEntry: false })?.isFile()
      ? readFileSync(new URL(file), "utf8")
      : "";
    for (const [, path = ""] of code.matchAll(IMPORT)) {
      if (Object.hasOwn(ENTRIES, path)) return true;
      if (path.startsWith(".")) files.add(new URL(path, file).href);
    }
  }
  return false;
}

/** Hands over the exports themselves, so it does not matter where the module lies, or what is installed there. */
export const runningMdd: Plugin = {
  name: "running-mdd",
  setup(builder) {
    builder.onResolve({ filter: /^mdd(\/|$)/ }, ({ path }) =>
      Object.hasOwn(ENTRIES, path) ? { path, namespace: "running" } : undefined,
    );
    builder.onLoad({ filter: /./, namespace: "running" }, async ({ path }) => {
      const exports = (await ENTRIES[path]?.()) ?? {};
      const key = `${KEY} ${path}`;
      Reflect.set(globalThis, Symbol.for(key), exports);
      return { contents: `export const { ${Object.keys(exports)} } = globalThis[Symbol.for(${JSON.stringify(key)})];` };
    });
  },
};
