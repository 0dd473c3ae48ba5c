// From the lines of JavaScript's stack traces to places in users' modules.
import type { Position } from "../diagnostics/index.js";
import type { Locator } from "./locator.js";

/** `at name (FILE:3:5)`, `at FILE:3:5`, or a browser's `name@FILE:3:5`. */
const FRAME = /^(?:\s*at (?:async )?(?:.*? \()?|[^\s@]*@)(.+):(\d+):(\d+)\)?$/;

export interface StackFrame {
  readonly uri: string;
  readonly line: number;
  readonly column: number;
}

/** The place that a line of a stack trace names, unless that is within Node. */
export function stackFrameOf(text: string, { host }: Locator): StackFrame | undefined {
  const [, file = "node:", line, column] = FRAME.exec(text) ?? [];
  if (file.startsWith("node:")) return undefined;
  return { uri: /^\w{2,}:\//.test(file) ? file : host.toUri(file), line: Number(line), column: Number(column) };
}

/** Whether the file lies under `folder`, and in no package that is installed there. */
export function isOwnFileOf(folder: string, uri: string): boolean {
  return uri.startsWith(folder) && !uri.includes("/node_modules/", folder.length - 1);
}

export function positionOfFrame({ uri, line, column }: StackFrame, locator: Locator): Position {
  const plain = { file: locator.host.toPath(uri), line, column };
  if (!locator.isFile(uri)) return plain;
  const source = locator.readSource(uri);
  return source.positionAt(source.offsetOf(plain));
}
