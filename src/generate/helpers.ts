// A template's module of helpers.
import { inputError, MddError, type Position, sentenceOf, stackLinesOf, usageError } from "../diagnostics/index.js";
import { isOwnFileOf, type Locator, positionOfFrame, stackFrameOf } from "../workspace/index.js";

const HELPER_FILES = ["helpers.js", "helpers.mjs", "helpers.ts"];

/** The place that a line of a stack trace names, if that is in a module under one of `folders`. */
export function modulePositionIn(line: string, locator: Locator, folders: readonly string[]): Position | undefined {
  const frame = stackFrameOf(line, locator);
  if (!frame || !/\.[cm]?[jt]s$/.test(frame.uri)) return undefined;
  const isOwn = folders.some((folder) => isOwnFileOf(folder, frame.uri)) && locator.isFile(frame.uri);
  return isOwn ? positionOfFrame(frame, locator) : undefined;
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
    const message = sentenceOf(problem);
    const [at = whole] = stackLinesOf(problem).flatMap((line) => modulePositionIn(line, locator, [folder]) ?? []);
    const hint = /'export'|import statement/.test(message)
      ? "For Node to read it as a module, name it helpers.mjs."
      : undefined;
    throw inputError("template-fault", message, at, hint);
  }
}
