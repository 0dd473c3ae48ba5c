import type { Position } from "./diagnostic.js";

const EXCERPT_WIDTH = 120;

/** A file's text. Readers keep plain offsets into it, and lines are counted only when a position is asked for. */
export class SourceText {
  #lineStarts: number[] | undefined;

  constructor(
    /** The name that messages show. */
    readonly file: string,
    readonly text: string,
  ) {}

  positionAt(offset: number): Position {
    const place = Math.max(0, Math.min(offset, this.text.length));
    const starts = this.#starts();
    let line = 0;
    for (let last = starts.length - 1; line < last; ) {
      const middle = (line + last + 1) >> 1;
      if ((starts[middle] as number) <= place) line = middle;
      else last = middle - 1;
    }
    const start = starts[line] as number;
    const excerpt = this.#excerpt(start, starts[line + 1] ?? this.text.length, place);
    return { file: this.file, line: line + 1, column: place - start + 1, excerpt };
  }

  /** @internal The reverse of `positionAt`. */
  offsetOf({ line = 1, column = 1 }: Position): number {
    return (this.#starts()[line - 1] ?? this.text.length) + column - 1;
  }

  #starts(): number[] {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.#lineStarts;
  }

  #excerpt(start: number, end: number, place: number): Position["excerpt"] {
    const from = Math.max(start, Math.min(place - EXCERPT_WIDTH / 2, end - EXCERPT_WIDTH));
    const to = Math.min(end, from + EXCERPT_WIDTH);
    const before = from > start ? "…" : "";
    const text = before + this.text.slice(from, to).trimEnd() + (to < end ? "…" : "");
    return text ? { text, caret: before.length + place - from } : undefined;
  }
}
