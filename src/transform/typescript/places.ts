// From JavaScript's stack traces to places in the user's files.

import { error, formatPosition, MddError, type Position, sentenceOf, stackLinesOf } from "../../diagnostics/index.js";
import { folderOf } from "../../formats/index.js";
import { isStackOverflow } from "../../ocl/index.js";
import { isOwnFileOf, type Locator, positionOfFrame, type StackFrame, stackFrameOf } from "../../workspace/index.js";
import { asFault, Fault } from "../engine/index.js";

function framesOf(thrown: unknown, locator: Locator): StackFrame[] {
  return stackLinesOf(thrown).flatMap((text) => stackFrameOf(text, locator) ?? []);
}

/** The places in a file of rules, and in the files around it that it imports. */
export class Places {
  readonly #ownFolder: string;

  constructor(
    readonly locator: Locator,
    readonly uri: string,
  ) {
    this.#ownFolder = folderOf(framesOf(new Error(), locator)[0]?.uri ?? uri);
  }

  /** `mark` was made by a function of mdd that the file called. */
  static ofCaller(mark: Error, locator: Locator): Places {
    return new Places(locator, framesOf(mark, locator)[1]?.uri ?? locator.host.toUri("rules"));
  }

  /** The innermost place of the user's in a stack trace. */
  of(thrown: unknown): Position {
    const [frame] = this.#userFrames(thrown);
    return frame ? positionOfFrame(frame, this.locator) : { file: this.locator.host.toPath(this.uri) };
  }

  /** Where `text` first stands, as a whole word, after the place of `mark`; failing that, this place. */
  after(mark: Error, text: string): Position {
    const [frame] = this.#userFrames(mark);
    if (!frame || !this.locator.isFile(frame.uri)) return this.of(mark);
    const source = this.locator.readSource(frame.uri);
    const start = source.offsetOf({ file: source.file, ...frame });
    const word = new RegExp(`${text.startsWith(".") ? "" : "(?<![\\w$.\"'])"}${text.replace(/\W/g, "\\$&")}(?![\\w$])`);
    return source.positionAt(start + Math.max(0, source.text.slice(start).search(word)));
  }

  /** Whatever the user's code has thrown. */
  fault(thrown: unknown): Fault {
    if (thrown instanceof Fault) return thrown;
    const isKnown = thrown instanceof MddError || isStackOverflow(thrown);
    const fault = isKnown
      ? asFault(thrown, () => this.of(thrown))
      : new Fault(error("rule-fault", sentenceOf(thrown), this.of(thrown)));
    for (const frame of this.#userFrames(thrown).slice(1))
      fault.steps.push(() => `called from ${formatPosition(positionOfFrame(frame, this.locator))}`);
    return fault;
  }

  #userFrames(thrown: unknown): StackFrame[] {
    const folder = folderOf(this.uri);
    const isNear = (uri: string): boolean => isOwnFileOf(folder, uri) && !uri.startsWith(this.#ownFolder);
    return framesOf(thrown, this.locator).filter(({ uri }) => uri === this.uri || isNear(uri));
  }
}
