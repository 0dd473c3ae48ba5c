import type { EObject } from "../../ecore/index.js";
import type { Anchor, Layout, LineKind } from "./layout.js";

export interface Line {
  /** May hold line ends, inside strings and comments. */
  readonly text: string;
  readonly element?: EObject;
}

/** Collects indented lines. Those that were read from Emfatic get their comments and blank lines back. */
export class Lines {
  readonly all: Line[] = [];
  readonly unit: string;
  depth = 0;
  #wantsGap = false;

  constructor(readonly layout: Layout | undefined) {
    this.unit = layout?.indent ?? "  ";
  }

  get indent(): string {
    return this.unit.repeat(this.depth);
  }

  /** Asks for a blank line, unless the next line remembers how it stood. */
  gap(): void {
    this.#wantsGap = true;
  }

  add(element: EObject, kind: LineKind, text: string): void {
    this.addAt(this.layout?.anchorOf(element, kind), text, element);
  }

  addAt(anchor: Anchor | undefined, text: string, element?: EObject): void {
    this.#remarks(anchor?.before ?? (this.#wantsGap ? [""] : []));
    this.#wantsGap = false;
    const [comment, ...further] = anchor?.after ?? [];
    this.all.push({ text: this.indent + text + (comment ? ` ${comment}` : ""), element });
    this.#remarks(further);
  }

  /** `head {`, what `body` adds, and `}`. */
  block(element: EObject, head: string, isEmpty: boolean, body: () => void): void {
    const [start, end] = [this.layout?.anchorOf(element, "head"), this.layout?.anchorOf(element, "end")];
    if (isEmpty && !start?.after.length && !end?.before.some(Boolean)) {
      this.addAt(start && { ...start, after: end?.after ?? [] }, `${head} {}`, element);
      return;
    }
    this.addAt(start, `${head} {`, element);
    this.depth++;
    body();
    this.closingComments(element);
    this.depth--;
    this.addAt({ offset: 0, before: [], after: end?.after ?? [] }, "}", element);
  }

  /** The comments after the last item in a block or in the file. */
  closingComments(element: EObject): void {
    const remarks = this.layout?.anchorOf(element, "end")?.before ?? [];
    this.#remarks(remarks.at(-1) === "" ? remarks.slice(0, -1) : remarks);
  }

  #remarks(remarks: readonly string[]): void {
    for (const remark of remarks) {
      const last = this.all.at(-1)?.text;
      if (remark) this.all.push({ text: this.indent + remark });
      else if (last && !last.endsWith("{")) this.all.push({ text: "" });
    }
  }
}
