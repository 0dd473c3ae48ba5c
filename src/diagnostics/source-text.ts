import type { Position } from "./diagnostic.js";

const EXCERPT_WIDTH = 120;

/** The index of the last of the ascending `numbers` that is at most `limit`, or else 0. */
export function lastAtMost(numbers: readonly number[], limit: number): number {
  let index = 0;
  for (let last = numbers.length - 1; index < last; ) {
    const middle = (index + last + 1) >> 1;
    if ((numbers[middle] as number) <= limit) index = middle;
    else last = middle - 1;
  }
  return index;
}

export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (const ending = /\r\n?|\n/g; ending.test(text); ) starts.push(ending.lastIndex);
  return starts;
}

/** A file's text. Readers keep plain offsets into it, and lines are counted only when a position is asked for. */
export class SourceText {
  readonly #text: string;
  #lineStarts: number[] | undefined;

  constructor(
    /** The name that messages show. */
    readonly file: string,
    text: string,
  ) {
    this.#text = text;
  }

  /** All of it. A long XML document is not held as one string, so its readers ask for parts instead. */
  get text(): string {
    return this.#text;
  }

  /** @internal About its length. */
  get size(): number {
    return this.#text.length;
  }

  /** @internal False once a file that was too long to keep has changed. */
  get isAvailable(): boolean {
    return true;
  }

  /** @internal Each but the first starts with a `<`. */
  pieces(): Iterable<string> {
    return [this.#text];
  }

  /** @internal */
  slice(start: number, end: number): string {
    return this.#text.slice(start, end);
  }

  /** @internal About the last `length` characters. */
  ending(length: number): string {
    return this.#text.slice(-length);
  }

  positionAt(offset: number): Position {
    const place = Math.max(0, Math.min(offset, this.text.length));
    const starts = this.#starts();
    const line = lastAtMost(starts, place);
    const start = starts[line] as number;
    const excerpt = this.#excerpt(start, starts[line + 1] ?? this.text.length, place);
    return { file: this.file, line: line + 1, column: place - start + 1, excerpt };
  }

  /** @internal The reverse of `positionAt`. */
  offsetOf({ line = 1, column = 1 }: Position): number {
    return (this.#starts()[line - 1] ?? this.text.length) + column - 1;
  }

  #starts(): number[] {
    this.#lineStarts ??= lineStartsOf(this.text);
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
