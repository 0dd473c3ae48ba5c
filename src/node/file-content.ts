import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { findRegions, outsideRegions, type Region, type Regions } from "../generate/index.js";

const NO_REGIONS: Regions = { byName: new Map() };

/** A byte order mark and line ends do not count, since editors and git change them. */
function fingerprint(bytes: string): string {
  const plain = bytes.replace(/^\xef\xbb\xbf/, "").replaceAll("\r\n", "\n");
  return createHash("sha256").update(plain, "latin1").digest("hex");
}

/** A file's bytes, split into what mdd generates and the protected regions. */
export class FileContent {
  readonly regions: Regions;
  /** Of all but the text in the regions. */
  readonly print: string;
  readonly #text: string;
  /** Latin-1 gives back any bytes, so a region is kept as it is whatever an editor has saved it as. */
  readonly #encoding: "utf8" | "latin1";

  constructor(
    readonly bytes: Buffer,
    mayHaveRegions = true,
  ) {
    const hasMarkers = mayHaveRegions && bytes.includes("mdd:");
    this.#encoding = hasMarkers && isUtf8(bytes) ? "utf8" : "latin1";
    this.#text = bytes.toString(this.#encoding);
    this.regions = hasMarkers ? findRegions(this.#text) : NO_REGIONS;
    this.print = this.#printOf(outsideRegions(this.#text, this.regions).join(""));
  }

  printOfRegion({ start, end }: Region): string {
    return this.#printOf(this.#text.slice(start, end));
  }

  isBlank({ start, end }: Region): boolean {
    return this.#text.slice(start, end).trim() === "";
  }

  /** These bytes, with the text of each region that `old` has too, and with its line ends. */
  withRegionsOf(old: FileContent): Buffer {
    if (old.regions.byName.size === 0) return this.bytes;
    const hasCrlf = /^[^\n]*\r\n/.test(old.#text);
    const own = (text: string): Buffer => Buffer.from(hasCrlf ? text.replace(/\r?\n/g, "\r\n") : text, this.#encoding);
    const bodies = Array.from(this.regions.byName, ([name, { start, end }]) => {
      const kept = old.regions.byName.get(name);
      return kept
        ? Buffer.from(old.#text.slice(kept.start, kept.end), old.#encoding)
        : own(this.#text.slice(start, end));
    });
    const around = outsideRegions(this.#text, this.regions);
    return Buffer.concat(around.flatMap((text, index) => [own(text), ...bodies.slice(index, index + 1)]));
  }

  #printOf(text: string): string {
    return fingerprint(this.#encoding === "latin1" ? text : Buffer.from(text).toString("latin1"));
  }
}
