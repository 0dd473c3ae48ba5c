// Which characters XML allows where.

/** For a pattern's `[…]`, and without the colon. */
export const NAME_START =
  "A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u037d\\u037f-\\u1fff\\u200c-\\u200d\\u2070-\\u218f\\u2c00-\\u2fef" +
  "\\u3001-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\ufffd\\u{10000}-\\u{effff}";
export const NAME_PART = `\\u0300-\\u036f${NAME_START}\\d.\\-\\xb7\\u203f\\u2040`;

/** A name that may be written. One that starts with a colon is read, but would lose its meaning. */
export const XML_NAME = new RegExp(`^[${NAME_START}][${NAME_PART}:]*$`, "u");
export const NAME_AHEAD = new RegExp(`[:${NAME_START}][${NAME_PART}:]*`, "uy");

export const NOT_BLANK = /[^ \t\r\n]/;

/** By code up to 255: 2 where a name may start with the character, 1 where it may go on with it. Only ASCII counts. */
export const NAME_CHARACTERS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[A-Z_a-z:]/.test(character) ? 2 : Number(/[\d.-]/.test(character));
});

/** What XML 1.0 and 1.1 differ in. */
export interface CharacterRules {
  /** Finds a character that may not stand in a file as it is. */
  readonly illegal: RegExp;
  readonly lineEnds: RegExp;
  /** What an attribute's value has a space for. */
  readonly spaces: RegExp;
  /** Whether `&#…;` may name the character. */
  isReferable(code: number): boolean;
}

const isOrdinary = (code: number): boolean =>
  (code >= 0x20 && code < 0xd800) || (code >= 0xe000 && code <= 0xfffd) || (code >= 0x10000 && code <= 0x10ffff);

export const XML_1_0: CharacterRules = {
  illegal: /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u,
  lineEnds: /\r\n?/g,
  spaces: /\r\n|[\t\n\r]/g,
  isReferable: (code) => isOrdinary(code) || code === 0x9 || code === 0xa || code === 0xd,
};

export const XML_1_1: CharacterRules = {
  illegal: /[^\t\n\r -~\x85\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u,
  lineEnds: /\r[\n\x85]?|[\x85\u2028]/g,
  spaces: /\r[\n\x85]|[\t\n\r\x85\u2028]/g,
  isReferable: (code) => isOrdinary(code) || (code > 0 && code < 0x20),
};

export function codePointName(code: number): string {
  return `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}
