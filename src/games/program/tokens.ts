const TOKEN =
  /\/\/.*|\n|[A-Za-z_]\w*|0x[\da-fA-F]+|\d+(?:\.\d+)?|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|>>>|<<|>>|&&|\|\||\+\+|--|[-+*|&^=!<>]=|\S/g;

/** The words of a `*.program` file. These files are part of mdd, so a mistake in one is a plain `Error`. */
export class Tokens {
  readonly #texts: string[] = [];
  readonly #lines: number[] = [];
  readonly #comments = new Map<number, string>();
  #at = 0;

  constructor(text: string) {
    let line = 1;
    let comment: string[] = [];
    let previous = "\n";
    for (const token of text.match(TOKEN) ?? []) {
      if (token === "\n") {
        line++;
        if (previous === "\n") comment = [];
      } else if (token.startsWith("//")) {
        if (previous === "\n") comment.push(token.slice(2).trim());
      } else {
        if (comment.length > 0) this.#comments.set(this.#texts.length, comment.splice(0).join("\n"));
        this.#texts.push(token);
        this.#lines.push(line);
      }
      previous = token;
    }
  }

  /** "" at the end. */
  peek(ahead = 0): string {
    return this.#texts[this.#at + ahead] ?? "";
  }

  next(): string {
    return this.#texts[this.#at++] ?? this.fail("more text");
  }

  accept(text: string): boolean {
    if (this.#texts[this.#at] !== text) return false;
    this.#at++;
    return true;
  }

  expect(...texts: string[]): void {
    for (const text of texts) if (!this.accept(text)) this.fail(`'${text}'`);
  }

  name(): string {
    return /^[A-Za-z_]/.test(this.peek()) ? this.next() : this.fail("a name");
  }

  /** The comment directly above the next word. */
  comment(): string | undefined {
    return this.#comments.get(this.#at);
  }

  fail(wanted: string): never {
    const line = this.#lines[this.#at] ?? this.#lines.at(-1);
    throw new Error(`Line ${line} of a program needs ${wanted}, not '${this.peek()}'.`);
  }
}
