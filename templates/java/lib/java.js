// Facts of Java that both variants need.
export const KEYWORDS =
  `_ abstract assert boolean break byte case catch char class const continue default do double else
  enum extends false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true try void
  volatile while yield`.split(/\s+/);

/** Names that Windows keeps for devices, so no file or folder can have them. */
export const DEVICE = /^(aux|con|nul|prn|com\d|lpt\d)$/i;

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** A character as HTML, for Javadoc. */
export const entity = (char) => ENTITIES[char] ?? `&#${char.charCodeAt(0)};`;

export const unicodeEscape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
