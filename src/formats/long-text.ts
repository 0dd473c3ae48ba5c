import { inputError, lastAtMost, lineStartsOf, type Position, SourceText } from "../diagnostics/index.js";

/** Small enough for the garbage collector to treat a piece as any young object. */
const PIECE_BYTES = 1 << 16;
/** More than an excerpt shows on either side of a place. */
const CONTEXT = 250;
const LESS_THAN = 0x3c;

/** The content of a file, which may be read more than once. */
export interface ByteSource {
  readonly size: number;
  read(start: number, length: number): Uint8Array;
  /** Whether reading would still give what it gave at first. */
  isUnchanged(): boolean;
}

/** How bytes turn into text. */
interface Coding {
  /** The bytes of one code unit: 2 for UTF-16, and otherwise 1. */
  readonly unit: number;
  /** Which of them is the low one. */
  readonly lowByte: number;
  /** Undefined for bytes that the encoding does not allow. */
  decode(bytes: Uint8Array): string | undefined;
  decodeLoosely(bytes: Uint8Array): string;
  refuse(at: Position): Error;
}

interface Piece {
  readonly byteStart: number;
  readonly byteEnd: number;
  readonly start: number;
  readonly end: number;
}

/** Where a piece starts: how many lines have ended before it, and the offset of the line that it continues. */
interface LineMark {
  readonly line: number;
  readonly lineStart: number;
}

/** An XML document that is decoded a piece at a time, and again wherever a message needs a part of it. */
export class LongText extends SourceText {
  readonly #pieces: Piece[] = [];
  readonly #starts: number[] = [];
  readonly #marks: LineMark[] = [{ line: 0, lineStart: 0 }];
  readonly #recent = new Map<number, string>();
  #lines: { index: number; starts: number[] } | undefined;
  #whole: string | undefined;
  /** The offset of the first character that the encoding does not allow. */
  #damage: number | undefined;

  constructor(
    file: string,
    readonly bytes: ByteSource,
    readonly coding: Coding,
  ) {
    super(file, "");
  }

  override get text(): string {
    this.#whole ??= [...this.pieces()].join("");
    return this.#whole;
  }

  override get size(): number {
    return this.bytes.size / this.coding.unit;
  }

  override get isAvailable(): boolean {
    return this.bytes.isUnchanged();
  }

  override *pieces(): Generator<string> {
    for (let index = 0; this.#piece(index); index++) {
      if (this.#damage !== undefined) throw this.coding.refuse(this.positionAt(this.#damage));
      yield this.#textOf(index);
    }
    if (this.isAvailable) return;
    throw inputError("changed-file", "The file changed while it was being read.", { file: this.file }, "Try again.");
  }

  override slice(start: number, end: number): string {
    if (!this.isAvailable) return "";
    let text = "";
    for (let index = this.#indexAt(start); ; index++) {
      const piece = this.#piece(index);
      if (!piece || piece.start >= end) return text;
      text += this.#textOf(index).slice(Math.max(0, start - piece.start), end - piece.start);
    }
  }

  override ending(length: number): string {
    const { size } = this.bytes;
    const start = Math.max(0, size - length * this.coding.unit);
    return this.coding.decodeLoosely(this.bytes.read(start, size - start));
  }

  override positionAt(offset: number): Position {
    if (!this.isAvailable) return { file: this.file };
    const index = this.#indexAt(offset);
    const place = Math.max(0, Math.min(offset, (this.#pieces[index] as Piece).end));
    for (let known = this.#marks.length - 1; known < index; known++) {
      this.#marks.push(this.#markAt(known, (this.#pieces[known] as Piece).end));
    }
    const { line, lineStart } = this.#markAt(index, place);
    const from = Math.max(lineStart, place - CONTEXT);
    const around = this.slice(from, place + CONTEXT);
    const rest = around.indexOf("\n", place - from);
    const { excerpt } = new SourceText(this.file, rest < 0 ? around : around.slice(0, rest)).positionAt(place - from);
    return { file: this.file, line: line + 1, column: place - lineStart + 1, excerpt };
  }

  #markAt(index: number, place: number): LineMark {
    const { start } = this.#pieces[index] as Piece;
    const before = this.#marks[index] as LineMark;
    if (this.#lines?.index !== index) this.#lines = { index, starts: lineStartsOf(this.#textOf(index)) };
    const { starts } = this.#lines;
    const ended = lastAtMost(starts, place - start);
    return ended > 0 ? { line: before.line + ended, lineStart: start + (starts[ended] as number) } : before;
  }

  /** The piece that holds `offset`, or else the last. */
  #indexAt(offset: number): number {
    while ((this.#pieces.at(-1)?.end ?? -1) <= offset && this.#piece(this.#pieces.length));
    return lastAtMost(this.#starts, offset);
  }

  /** One that is known, or the next one. */
  #piece(index: number): Piece | undefined {
    if (index < this.#pieces.length) return this.#pieces[index];
    const { byteEnd: byteStart = 0, end: start = 0 } = this.#pieces.at(-1) ?? {};
    const bytes = this.#bytesFrom(byteStart);
    if (bytes.length === 0) return undefined;
    const decoded = this.coding.decode(bytes);
    const text = decoded ?? this.coding.decodeLoosely(bytes);
    this.#pieces.push({ byteStart, byteEnd: byteStart + bytes.length, start, end: start + text.length });
    this.#starts.push(start);
    this.#remember(index, text);
    if (decoded === undefined) this.#damage ??= start + text.indexOf("\ufffd");
    return this.#pieces[index];
  }

  /** Up to the last `<`, which is no part of another character in any encoding that comes here. */
  #bytesFrom(start: number): Uint8Array {
    const { unit, lowByte } = this.coding;
    for (let length = PIECE_BYTES; ; length *= 2) {
      const bytes = this.bytes.read(start, length);
      if (bytes.length < length) return bytes;
      for (let at = length - unit; at > 0; at -= unit) {
        if (bytes[at + lowByte] === LESS_THAN && (unit === 1 || bytes[at + 1 - lowByte] === 0))
          return bytes.subarray(0, at);
      }
    }
  }

  #textOf(index: number): string {
    const { byteStart, byteEnd } = this.#pieces[index] as Piece;
    return (
      this.#recent.get(index) ??
      this.#remember(index, this.coding.decodeLoosely(this.bytes.read(byteStart, byteEnd - byteStart)))
    );
  }

  #remember(index: number, text: string): string {
    if (this.#recent.size >= 4) this.#recent.delete(this.#recent.keys().next().value as number);
    this.#recent.set(index, text);
    return text;
  }
}
