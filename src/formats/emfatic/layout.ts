// What an Emfatic file holds besides its metamodel, so that saving it again keeps that.
import type { Import } from "./imports.js";
import type { Word } from "./syntax.js";

/** The lines that an element takes: its declaration, a package's `@namespace`, and its closing brace. */
export type LineKind = "head" | "namespace" | "end";

/** Where a line stood, and the comments around it. An empty string in `before` is a blank line. */
export interface Anchor {
  readonly offset: number;
  readonly before: string[];
  readonly after: string[];
}

/** CRLF or CR, where all lines end so. In any other file, a CR inside a string is meant. */
export function lineEndOf(text: string): string {
  if (/(?<!\r)\n/.test(text) || !text.includes("\r")) return "\n";
  return text.includes("\n") ? "\r\n" : "\r";
}

export class Layout {
  readonly #anchors: Anchor[] = [];
  readonly #byOwner = new Map<object, Partial<Record<LineKind, Anchor>>>();
  #areCommentsPlaced = false;

  constructor(
    readonly text: string,
    readonly comments: readonly Word[],
    readonly imports: readonly Import[],
  ) {}

  /** One level of indentation. */
  get indent(): string | undefined {
    return /\{[ \t]*[\r\n]+(\t| {2,4})\S/.exec(this.text)?.[1];
  }

  /** Notes that a line of `owner` starts at `offset`. */
  anchor(owner: object, kind: LineKind, offset: number): void {
    const own = this.#byOwner.get(owner) ?? {};
    if (own[kind]) return;
    own[kind] = { offset, before: [], after: [] };
    this.#anchors.push(own[kind]);
    this.#byOwner.set(owner, own);
  }

  anchorOf(owner: object, kind: LineKind): Anchor | undefined {
    if (!this.#areCommentsPlaced) this.#placeComments();
    return this.#byOwner.get(owner)?.[kind];
  }

  /** How many line ends stand between `offset` and the text before it. */
  #breaksBefore(offset: number): number {
    let breaks = 0;
    for (let at = offset - 1; at >= 0; at--) {
      if (this.text[at] === "\n") breaks++;
      else if (/\S/.test(this.text.charAt(at))) break;
    }
    return breaks;
  }

  /** A comment that follows code on its line stays with that code; any other, with the code after it. */
  #placeComments(): void {
    this.#areCommentsPlaced = true;
    const anchors = this.#anchors.sort((a, b) => a.offset - b.offset);
    let next = 0;
    for (const { text, offset } of this.comments) {
      while ((anchors[next]?.offset ?? offset) < offset) next++;
      const [above, below, breaks] = [anchors[next - 1], anchors[next], this.#breaksBefore(offset)];
      const comment = text.replaceAll("\r\n", "\n").trimEnd();
      if (above && breaks === 0 && !below?.before.length) above.after.push(comment);
      else below?.before.push(...(breaks > 1 ? ["", comment] : [comment]));
    }
    for (const anchor of anchors) if (this.#breaksBefore(anchor.offset) > 1) anchor.before.push("");
  }
}
