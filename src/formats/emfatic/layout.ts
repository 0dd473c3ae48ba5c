// What an Emfatic file holds besides its metamodel, so that saving it again keeps that.
import type { ImportSyntax, Word } from "./syntax.js";

/** The lines that an element takes: its declaration, a package's `@namespace`, and its closing brace. */
export type LineKind = "head" | "namespace" | "end";

/** The comments around one line. An empty string in `before` is a blank line. */
export interface Remarks {
  readonly before: string[];
  readonly after: string[];
}

interface Anchor extends Remarks {
  readonly offset: number;
}

export class Layout {
  readonly #anchors: Anchor[] = [];
  readonly #byOwner = new Map<object, Partial<Record<LineKind, Anchor>>>();
  /** One level of indentation. */
  readonly indent: string;

  constructor(
    readonly text: string,
    readonly comments: readonly Word[],
    readonly imports: readonly ImportSyntax[],
  ) {
    this.indent = /\{[ \t]*(?:\r?\n)+(\t| {2,4})[^\s]/.exec(text)?.[1] ?? "  ";
  }

  /** Notes that a line of `owner` starts at `offset`. */
  anchor(owner: object, kind: LineKind, offset: number): void {
    const anchor = { offset, before: [], after: [] };
    const own = this.#byOwner.get(owner) ?? {};
    if (own[kind]) return;
    this.#anchors.push(anchor);
    this.#byOwner.set(owner, { ...own, [kind]: anchor });
  }
}
