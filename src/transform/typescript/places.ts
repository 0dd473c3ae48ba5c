// From JavaScript's stack traces to places in the user's files.
import { error, formatPosition, MddError, type Position } from "../../diagnostics/index.js";
import { folderOf } from "../../formats/index.js";
import type { Locator } from "../../workspace/index.js";
import { asFault, Fault } from "../engine/index.js";

/** `at name (FILE:3:5)`, `at FILE:3:5`, or a browser's `name@FILE:3:5`. */
const FRAME = /^(?:\s*at (?:async )?(?:.*? \()?|[^\s@]*@)(.+):(\d+):(\d+)\)?$/;

interface Frame {
  readonly uri: string;
  readonly line: number;
  readonly column: number;
}

function framesOf(thrown: unknown, { host }: Locator): Frame[] {
  const lines = (thrown instanceof Error && thrown.stack?.split("\n")) || [];
  return lines.flatMap((text) => {
    const [, file = "node:", line, column] = FRAME.exec(text) ?? [];
    if (file.startsWith("node:")) return [];
    return [{ uri: /^\w{2,}:\//.test(file) ? file : host.toUri(file), line: Number(line), column: Number(column) }];
  });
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
    return frame ? this.#position(frame) : { file: this.locator.host.toPath(this.uri) };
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
    const isKnown = thrown instanceof MddError || (thrown instanceof RangeError && thrown.message.includes("stack"));
    const message = (thrown instanceof Error ? thrown.message : String(thrown)).replace(/(?<![.?!])$/, ".");
    const fault = isKnown
      ? asFault(thrown, () => this.of(thrown))
      : new Fault(error("rule-fault", message, this.of(thrown)));
    for (const frame of this.#userFrames(thrown).slice(1))
      fault.steps.push(() => `called from ${formatPosition(this.#position(frame))}`);
    return fault;
  }

  #userFrames(thrown: unknown): Frame[] {
    const folder = folderOf(this.uri);
    const isNear = (uri: string): boolean =>
      uri.startsWith(folder) && !uri.startsWith(this.#ownFolder) && !uri.includes("/node_modules/", folder.length - 1);
    return framesOf(thrown, this.locator).filter(({ uri }) => uri === this.uri || isNear(uri));
  }

  #position({ uri, line, column }: Frame): Position {
    const plain = { file: this.locator.host.toPath(uri), line, column };
    if (!this.locator.isFile(uri)) return plain;
    const source = this.locator.readSource(uri);
    return source.positionAt(source.offsetOf(plain));
  }
}
