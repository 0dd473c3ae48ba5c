import { inputError, type MddError, type Position, quote, SourceText } from "../diagnostics/index.js";
import { type ByteSource, LongText } from "./long-text.js";

const DECLARED = /^\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']*)["']/;
const HEAD_BYTES = 400;
const LATIN_1 = "latin-1";
const ASCII = "ascii";

/** The standard label of an encoding that may be named as Java names it, or undefined if it is unknown. */
function labelOf(name: string): string | undefined {
  const lower = name.toLowerCase();
  // The web's standard takes both of these for Windows-1252; XML does not.
  if (/^(iso[-_]?)?8859[-_]1$|^latin-?1$/.test(lower)) return LATIN_1;
  if (/^(us-)?ascii$/.test(lower)) return ASCII;
  const label = lower
    .replace(/^(cp|ms)(?=125\d|874)/, "windows-")
    .replace(/^iso[-_]?8859[-_]/, "iso-8859-")
    .replace(/^(ms932|cp932)$/, "shift_jis")
    .replace(/^macroman$/, "macintosh")
    .replace(/^euc_/, "euc-");
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function decodeLatin1(bytes: Uint8Array): string {
  return new TextDecoder("utf-16le").decode(new Uint16Array(bytes));
}

function decodeAs(label: string, bytes: Uint8Array, fatal: boolean): string {
  if (label === LATIN_1) return decodeLatin1(bytes);
  // A file that says ASCII and holds more has nearly always been through an editor that writes UTF-8.
  const decoder = new TextDecoder(label === ASCII ? "utf-8" : label, { fatal });
  if (decoder.encoding === "utf-8") return decoder.decode(bytes);
  // Node 20 reads Windows-1252 as Latin-1 unless it is told to stream.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** What the first bytes show, which outweighs what the file declares. */
function evidentEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return undefined;
}

/** The encoding by the byte-order mark or the XML declaration, and otherwise UTF-8. */
function encodingOf(file: string, bytes: Uint8Array): string {
  const head = decodeLatin1(bytes.subarray(0, HEAD_BYTES));
  const declared = DECLARED.exec(head)?.[1] ?? "UTF-8";
  const label = evidentEncoding(bytes) ?? labelOf(declared)?.replace(/^utf-16.*/, "utf-8");
  if (label) return label;
  const at = new SourceText(file, head).positionAt(head.indexOf(declared));
  throw inputError("encoding", `The encoding ${quote(declared)} is not known.`, at, "Save the file as UTF-8.");
}

function tryDecoding(label: string, bytes: Uint8Array): string | undefined {
  try {
    return decodeAs(label, bytes, true);
  } catch {
    return undefined;
  }
}

function damaged(label: string, at: Position): MddError {
  const hint = 'Save the file as UTF-8. XML may instead declare its real encoding, such as encoding="windows-1252".';
  return inputError("encoding", `This character is not valid ${label.toUpperCase()}.`, at, hint);
}

export function decodeText(file: string, bytes: Uint8Array): SourceText {
  const label = encodingOf(file, bytes);
  const text = tryDecoding(label, bytes);
  if (text !== undefined) return new SourceText(file, text);
  // Source code has no way to declare an encoding, and old Eclipse on Windows saved it in this one.
  const isData = /^\s*([<{[]|\xef\xbb\xbf)/.test(decodeLatin1(bytes.subarray(0, HEAD_BYTES))) || label !== "utf-8";
  if (!isData) return new SourceText(file, decodeAs("windows-1252", bytes, false));
  const loose = new SourceText(file, decodeAs(label, bytes, false));
  throw damaged(label, loose.positionAt(loose.text.indexOf("\ufffd")));
}

/** As `decodeText`, but a piece at a time. Undefined for a file that is no XML, or whose encoding has no safe cuts. */
export function decodeInPieces(file: string, bytes: ByteSource): SourceText | undefined {
  const head = bytes.read(0, HEAD_BYTES);
  const label = encodingOf(file, head);
  if (label.startsWith("iso-2022") || !/^\s*</.test(decodeAs(label, head, false))) return undefined;
  return new LongText(file, bytes, {
    unit: isUtf16(label) ? 2 : 1,
    lowByte: label === "utf-16be" ? 1 : 0,
    decode: (piece) => tryDecoding(label, piece),
    decodeLoosely: (piece) => decodeAs(label, piece, false),
    refuse: (at) => damaged(label, at),
  });
}

/** The characters of a single-byte encoding, by byte. Undefined for any other encoding. */
export function alphabetOf(name: string): string | undefined {
  const label = labelOf(name);
  if (!label || !/^(latin-1|ascii|windows-|iso-8859-|koi8|macintosh)/.test(label)) return undefined;
  const bytes = Uint8Array.from({ length: label === ASCII ? 128 : 256 }, (_, byte) => byte);
  return decodeAs(label, bytes, false);
}

export function isUtf16(name: string): boolean {
  return /^utf-?16/i.test(name);
}

/** Gives the bytes of each piece of a text, in the encoding that its `start` declares, and otherwise in UTF-8. */
export function encoderFor(start: string): (piece: string) => Uint8Array {
  const declared = DECLARED.exec(start)?.[1] ?? "UTF-8";
  if (isUtf16(declared)) {
    const isLittleEndian = /le$/i.test(declared);
    let mark = "\ufeff";
    return (piece) => {
      const text = mark + piece;
      mark = "";
      const view = new DataView(new ArrayBuffer(2 * text.length));
      for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), isLittleEndian);
      return new Uint8Array(view.buffer);
    };
  }
  const alphabet = alphabetOf(declared);
  const utf8 = new TextEncoder();
  return (piece) =>
    alphabet !== undefined && /\P{ASCII}/u.test(piece)
      ? Uint8Array.from(piece, (character) => alphabet.indexOf(character))
      : utf8.encode(piece);
}

export function* encodeText(pieces: readonly string[]): Generator<Uint8Array> {
  const encode = encoderFor(pieces[0] ?? "");
  for (const piece of pieces) yield encode(piece);
}
