import type { Drain } from "../../format.js";

/** By this length, nearly every document has used all its prefixes. */
const HELD_CHARACTERS = 1 << 20;

/**
 * A document's head declares the prefixes of its body, so it is known only at the end. A long body is drained all the
 * same, after the head as it stands by then. Where that turns out wrong, the document is written a second time.
 */
export class XmlOutput {
  readonly #held: string[] = [];
  #length = 0;
  #drainedHead: string | undefined;

  constructor(
    readonly drain: Drain | undefined,
    readonly headSoFar: () => string,
  ) {}

  add(piece: string): void {
    this.#held.push(piece);
    this.#length += piece.length;
    if (!this.drain || this.#length < HELD_CHARACTERS) return;
    if (this.#drainedHead === undefined) {
      this.#drainedHead = this.headSoFar();
      this.drain.add(this.#drainedHead);
    }
    for (const held of this.#held.splice(0)) this.drain.add(held);
  }

  /** The pieces that are left, or undefined if the head that was drained is not `head`. */
  finish(head: string): string[] | undefined {
    if (this.#drainedHead === undefined) return [head, ...this.#held];
    return this.#drainedHead === head ? this.#held : undefined;
  }
}
