import { reportProgress } from "../diagnostics/index.js";
import { fileNameOf } from "./uris.js";

const PIECE_LENGTH = 1 << 15;

/** Cuts output into pieces, so that no single string has to hold a whole large file. */
export class TextBuffer {
  #text = "";
  #written = 0;

  constructor(
    readonly uri: string,
    readonly take: (piece: string) => void,
  ) {}

  add(text: string): void {
    this.#text += text;
    if (this.#text.length < PIECE_LENGTH) return;
    this.#written += this.#text.length;
    reportProgress({ activity: `Writing ${fileNameOf(this.uri)}`, amount: `${Math.floor(this.#written / 1e6)} MB` });
    this.flush();
  }

  flush(): void {
    const piece = this.#text;
    this.#text = "";
    // Reading a character makes V8 join the many short strings, which would take several times the memory.
    if (piece.charCodeAt(0) >= 0) this.take(piece);
  }
}
