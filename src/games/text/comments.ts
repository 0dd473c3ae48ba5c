import type { EObject } from "../../ecore/index.js";

/** The ordinary comments of one statement. */
export interface Remarks {
  readonly above: string[];
  readonly beside: string[];
}

/** What comments belong to: an object, or the keyword of a statement that makes none. */
export type Anchor = EObject | string;

export const END_OF_FILE = "";

/** Strings and quoted names are matched only to be passed over. */
const COMMENT = /'[^'\\]*(?:\\[\s\S][^'\\]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(--[^\r\n]*|\/\*[\s\S]*?\*\/)/g;
const ONE_LINE_BREAK = /^[ \t]*(?:\r\n?|\n)[ \t]*$/;

/** The text of `--` lines. They run on, as in a paragraph, and an empty one breaks the line. */
export function documentationIn(lines: readonly string[]): string {
  const texts = lines.map((line) => line.slice(2).trim());
  return texts.map((text, index) => (text === "" ? "\n" : texts[index - 1] ? ` ${text}` : text)).join("");
}

/** Sorts a file's comments, as its statements are read, into documentation and remarks. */
export class Comments {
  readonly remarks = new Map<Anchor, Remarks>();
  #scanned = 0;
  #last: Remarks | undefined;
  #waiting: string[] = [];

  constructor(readonly text: string) {}

  /** For the statement at `offset`: the comment lines right above it, and its other comments. */
  open(offset: number): { lines: string[]; remarks: Remarks } {
    const [from, above] = [this.#scanned, this.#waiting.splice(0)];
    const part = this.text.slice(from, offset);
    let lines: string[] = [];
    let end = 0;
    const endRun = (): void => {
      if (lines.length > 0) above.push(lines.join("\n"));
      lines = [];
    };
    for (const { 1: comment, index } of part.matchAll(COMMENT)) {
      if (comment === undefined) continue;
      if (!ONE_LINE_BREAK.test(part.slice(end, index))) endRun();
      const text = comment.trimEnd().replace(/\r\n?/g, "\n");
      if (this.#last && !this.startsLine(from + index)) this.#last.beside.push(text);
      else if (comment.startsWith("--")) lines.push(text);
      else {
        endRun();
        above.push(text);
      }
      end = index + comment.length;
    }
    if (!ONE_LINE_BREAK.test(part.slice(end))) endRun();
    this.#scanned = Math.max(from, offset);
    this.#last = { above, beside: [] };
    return { lines, remarks: this.#last };
  }

  /** Without an anchor, the comments go to the next statement. */
  attach(anchor: Anchor | undefined, remarks: Remarks): void {
    if (anchor !== undefined && !this.remarks.has(anchor)) this.remarks.set(anchor, remarks);
    else {
      this.#waiting.push(...remarks.above, ...remarks.beside);
      if (this.#last === remarks) this.#last = undefined;
    }
  }

  startsLine(offset: number): boolean {
    let at = offset - 1;
    while (this.text[at] === " " || this.text[at] === "\t") at--;
    return at < 0 || this.text[at] === "\n" || this.text[at] === "\r";
  }
}
