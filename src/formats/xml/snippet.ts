const encoder = new TextEncoder();

/** Markup that comes again and again, in the form that is quickest to compare and to copy. */
export class Snippet {
  readonly size: number;
  /** Its bytes in UTF-8, in fours. */
  readonly fours: number[] = [];

  constructor(readonly text: string) {
    const bytes = encoder.encode(text);
    this.size = bytes.length;
    bytes.forEach((byte, at) => {
      this.fours[at >> 2] = (this.fours[at >> 2] ?? 0) | (byte << (8 * (at & 3)));
    });
  }
}
