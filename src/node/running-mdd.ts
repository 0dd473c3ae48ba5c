// A user's module must get the mdd that runs it: with a second copy, no object of one would be known to the other.
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";
import { importedPackages } from "./module-imports.js";

const KEY = "mdd.running";

const ENTRIES: Readonly<Record<string, () => Promise<object>>> = {
  mdd: () => import("../index.js"),
  "mdd/core": () => import("../core.js"),
  "mdd/games": () => import("../games/index.js"),
};

export function importsMdd(uri: string): boolean {
  return [...importedPackages(fileURLToPath(uri))].some((name) => Object.hasOwn(ENTRIES, name));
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
