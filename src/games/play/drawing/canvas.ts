export interface Mark {
  readonly text: string;
  /** Of a terminal's colours, as in `1;31`. */
  readonly style?: string;
}

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/u;

/** A text as the columns of a terminal: a wide character is followed by an empty one. Control characters show as `?`. */
function columnsOf(text: string): string[] {
  const characters = text.replace(/\p{Cc}/gu, "?").match(/\P{M}\p{M}*/gu) ?? [];
  return characters.flatMap((character) => (WIDE.test(character) ? [character, ""] : [character]));
}

export const widthOf = (text: string): number => columnsOf(text).length;

/** A sheet of characters that grows as it is written on. Columns and lines may be negative. */
export class Canvas {
  readonly #lines = new Map<number, Map<number, Mark>>();

  write(column: number, line: number, mark: Mark | string): void {
    const { text, style } = typeof mark === "string" ? { text: mark, style: undefined } : mark;
    const row = this.#lines.get(line) ?? new Map<number, Mark>();
    this.#lines.set(line, row);
    for (const [offset, character] of columnsOf(text).entries()) row.set(column + offset, { text: character, style });
  }

  /** With its last character in `column`. */
  writeUpTo(column: number, line: number, mark: Mark | string): void {
    this.write(column + 1 - widthOf(typeof mark === "string" ? mark : mark.text), line, mark);
  }

  writeAround(column: number, line: number, mark: Mark | string): void {
    this.write(column - Math.floor((widthOf(typeof mark === "string" ? mark : mark.text) - 1) / 2), line, mark);
  }

  toLines(): string[] {
    const rows = [...this.#lines].filter(([, row]) => row.size > 0);
    if (rows.length === 0) return [];
    const left = Math.min(...rows.map(([, row]) => Math.min(...row.keys())));
    const [top, bottom] = [Math.min(...rows.map(([line]) => line)), Math.max(...rows.map(([line]) => line))];
    return Array.from({ length: bottom - top + 1 }, (_, index) => {
      const row = this.#lines.get(top + index) ?? new Map<number, Mark>();
      const marks = Array.from({ length: Math.max(left, ...row.keys()) - left + 1 }, (_, at) => row.get(left + at));
      return marks
        .map((mark) => (mark?.style ? `\x1b[${mark.style}m${mark.text}\x1b[0m` : (mark?.text ?? " ")))
        .join("")
        .trimEnd();
    });
  }
}
