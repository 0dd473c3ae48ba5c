import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { writeFiles } from "../../src/index.js";
import { folderWith } from "../support/cli.js";
import { failureOf } from "../support/workspace.js";

export const RECORD = "out/.mdd-generated.json";

/** A folder with `existing` in it, whose subfolder `out` takes the output. */
export function scene(existing: Record<string, string> = {}) {
  const { path } = folderWith(existing);
  const all = () =>
    Object.fromEntries(
      readdirSync(path, { recursive: true, withFileTypes: true })
        .map((entry) => [entry, join(entry.parentPath, entry.name)] as const)
        .map(([entry, file]) => [file.slice(path.length + 1), entry.isFile() ? readFileSync(file, "utf8") : null]),
    );
  const write = (files: Record<string, string>, options = {}) =>
    writeFiles(
      Object.entries(files).map(([name, text]) => ({ path: name, text, template: options.template })),
      join(path, "out"),
      options,
    );
  return {
    at: (name: string) => join(path, name),
    write,
    contents: () => Object.fromEntries(Object.entries(all()).filter(([name]) => name !== RECORD && name !== "out")),
    /** The codes that writing fails with, having changed nothing. */
    async refusal(files: Record<string, string>, options = {}) {
      const before = all();
      const problems = await failureOf(() => write(files, options));
      expect(all()).toEqual(before);
      return problems.map(({ code }) => code);
    },
  };
}
