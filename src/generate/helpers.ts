// A template's module of helpers.
import { inputError, MddError, type Position, usageError } from "../diagnostics/index.js";
import type { Locator } from "../workspace/index.js";
import { framesOf, messageOf } from "./faults.js";

const HELPER_FILES = ["helpers.js", "helpers.mjs", "helpers.ts"];

/** `at slug (FILE:3:5)`, or `at FILE:3:5`. */
const MODULE_FRAME = /^\s*at (?:async )?(?:.*? \()?(.+\.[cm]?[jt]s):(\d+):(\d+)\)?$/;

/** The place that a line of a stack trace names, if that is in a module under one of `folders`. */
export function modulePositionIn(frame: string, locator: Locator, folders: readonly string[]): Position | undefined {
  const [, file, line, column] = MODULE_FRAME.exec(frame) ?? [];
  if (file === undefined) return undefined;
  const uri = file.startsWith("file:") ? file : locator.host.toUri(file);
  const isUnder = (folder: string): boolean =>
    uri.startsWith(folder) && !uri.includes("/node_modules/", folder.length - 1);
  if (!folders.some(isUnder) || !locator.isFile(uri)) return undefined;
  const source = locator.readSource(uri);
  const linesBefore = source.text.split(/(?<=\n)/, Number(line) - 1);
  return source.positionAt(linesBefore.join("").length + Number(column) - 1);
}

/** What the template's helpers module exports, if it has one. */
export async function importHelpers(locator: Locator, folder: string): Promise<Record<string, unknown>> {
  const { host } = locator;
  const [uri, second] = HELPER_FILES.map((name) => folder + name).filter((file) => locator.isFile(file));
  if (uri === undefined) return {};
  const whole = { file: host.toPath(uri) };
  if (second !== undefined) {
    const hint = `Keep either this or ${host.toPath(second)}.`;
    throw inputError("bad-template", "A template has one module of helpers, and this one has two.", whole, hint);
  }
  if (!host.importModule)
    throw usageError("cannot-open", "This workspace's host cannot run modules.", undefined, whole);
  try {
    return { ...(await host.importModule(uri)) };
  } catch (problem) {
    if (problem instanceof MddError) throw problem;
    const message = messageOf(problem);
    const [at = whole] = framesOf(problem).flatMap((frame) => modulePositionIn(frame, locator, [folder]) ?? []);
    const hint = /'export'|import statement/.test(message)
      ? "For Node to read it as a module, name it helpers.mjs."
      : undefined;
    throw inputError("template-fault", message, at, hint);
  }
}
