import { createToken, createTokenInstance, type IToken, type TokenType } from "chevrotain";
import { quote } from "../../diagnostics/index.js";
import type { Problems, Word } from "./syntax.js";

/** Of packages and type arguments together. It lets the reader and the writer recurse. */
export const DEEPEST_NESTING = 100;

export const MODIFIERS = [
  "readonly",
  "volatile",
  "transient",
  "unsettable",
  "derived",
  "unique",
  "ordered",
  "resolve",
  "id",
] as const;

// biome-ignore format: a table
const KEYWORDS = [
  ...MODIFIERS, "package", "import", "abstract", "class", "interface", "extends", "super", "attr", "ref", "val", "op",
  "void", "throws", "datatype", "enum", "mapentry", "true", "false",
] as const;

// biome-ignore format: a table
const SIGNS = [
  "{", "}", "[", "]", "(", ")", "<", ">", ".", "..", ",", ":", ";", "*", "+", "-", "->", "=", "?", "!", "$", "#", "@", "&",
] as const;

const OPEN_KINDS = { Name: "a name", Text: "a string", Character: "a character", Integer: "a whole number" } as const;

type Spelling = (typeof KEYWORDS)[number] | (typeof SIGNS)[number];
export type Vocabulary = Readonly<Record<Spelling | keyof typeof OPEN_KINDS, TokenType>>;

const LETTER =
  "A-Za-z_\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u1fff\\u3040-\\u318f\\u3300-\\u337f\\u3400-\\u3d2d\\u4e00-\\u9fff\\uf900-\\ufaff";
const IDENTIFIER = `[${LETTER}][${LETTER}\\d]*`;
const WHOLE_IDENTIFIER = new RegExp(`^${IDENTIFIER}$`);

/** One group for each of: comment, name, string, character, number, sign. A string ends at a `"` that follows no `\`. */
const TOKEN = new RegExp(
  `\\s+|(//.*|/\\*[^]*?\\*/)|(~?${IDENTIFIER})|("[^]*?(?<!\\\\)")|('(?:\\\\(?:[tfrn"'\\\\]|\\d{3})|[^'])')|(\\d+)|(\\.\\.|->|[-{}[\\]()<>.,:;*+=?!$#@&])`,
  "y",
);

export function isKeyword(word: string): boolean {
  return (KEYWORDS as readonly string[]).includes(word);
}

export function isIdentifier(word: string): boolean {
  return WHOLE_IDENTIFIER.test(word);
}

export function createVocabulary(): Vocabulary {
  const labels = [...[...KEYWORDS, ...SIGNS].map((text) => [text, `'${text}'`]), ...Object.entries(OPEN_KINDS)];
  return Object.fromEntries(labels.map(([name = "", label]) => [name, createToken({ name, label })])) as Vocabulary;
}

/** Reports the text at `offset`, which starts no token. Gives that text, or undefined if nothing after it can be read. */
function reportStray(text: string, offset: number, problems: Problems): string | undefined {
  const stray = String.fromCodePoint(text.codePointAt(offset) ?? 0);
  if (stray === '"' || text.startsWith("/*", offset)) {
    const [what, end] = stray === '"' ? ["string", '"'] : ["comment", "*/"];
    problems.error("syntax", `This ${what} is never closed.`, offset, `End it with ${end}.`);
    return undefined;
  }
  const quoted = /^['‘“][^'’”\n]*['’”]/.exec(text.slice(offset, offset + 200))?.[0];
  const message = quoted
    ? "A string needs straight double quotes."
    : `The character ${quote(stray)} has no meaning in Emfatic.`;
  problems.error("syntax", message, offset, quoted && `Write "${quoted.slice(1, -1)}".`);
  return quoted ?? stray;
}

/** One expression does this in less time than Chevrotain's lexer takes to set itself up. */
export function tokenize(text: string, types: Vocabulary, problems: Problems): { tokens?: IToken[]; comments: Word[] } {
  const tokens: IToken[] = [];
  const comments: Word[] = [];
  for (let offset = 0; offset < text.length; ) {
    TOKEN.lastIndex = offset;
    const match = TOKEN.exec(text);
    const image = match ? match[0] : reportStray(text, offset, problems);
    if (image === undefined) return { comments };
    let type: TokenType | undefined;
    if (!match) type = /^['‘“]./.test(image) ? types.Text : undefined;
    else if (match[1]) comments.push({ text: image, offset });
    else if (match[2]) type = isKeyword(image) ? types[image as Spelling] : types.Name;
    else if (match[3]) type = types.Text;
    else if (match[4]) type = types.Character;
    else if (match[5]) type = types.Integer;
    else if (match[6]) type = types[image as Spelling];
    if (type) tokens.push(createTokenInstance(type, image, offset, offset + image.length, 0, 0, 0, 0));
    offset += image.length;
  }
  return { tokens, comments };
}
