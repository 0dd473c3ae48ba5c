// OCL's and ATL's regular expressions are Java's.
import { quote } from "../../diagnostics/index.js";
import { Invalid } from "../values/value.js";
import { wholeMatcher } from "./bounded-matching.js";
import { matchesIn } from "./searching.js";

export { matchesIn };

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  Lower: "a-z",
  Upper: "A-Z",
  ASCII: "\\x00-\\x7F",
  Alpha: "a-zA-Z",
  Digit: "0-9",
  Alnum: "a-zA-Z0-9",
  Punct: "!-\\/:-@\\[-`\\{-~",
  Graph: "!-~",
  Print: " -~",
  Blank: " \\t",
  Cntrl: "\\x00-\\x1F\\x7F",
  XDigit: "0-9a-fA-F",
  Space: " \\t-\\r",
  javaLowerCase: "\\p{Lowercase}",
  javaUpperCase: "\\p{Uppercase}",
  javaWhitespace: "\\s",
};

const BLANKS = "\\t\\p{Zs}";

const ESCAPES: Readonly<Record<string, string>> = {
  A: "(?<![^])",
  z: "(?![^])",
  Z: "(?=\\n?(?![^]))",
  R: "(?:\\r\\n|[\\n-\\r\\x85\\u2028\\u2029])",
  a: "\\x07",
  e: "\\x1B",
};

const PIECE = /\\Q[\s\S]*?(?:\\E|$)|\\[pP](?:\{[^}]*\}|\w)|\\x\{\w+\}|\\[\s\S]|\{\d+(?:,\d*)?\}|&&|[\s\S]/gu;
const MOST_CACHED = 500;
const cache = new Map<string, RegExp | Invalid>();
const matchers = new WeakMap<RegExp, (text: string) => boolean>();

function literally(text: string): string {
  return text.replace(/[^\w]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

function translateEscape(piece: string, isInClass: boolean): string {
  const letter = piece.charAt(1);
  if (letter === "Q") return literally(piece.slice(2).replace(/\\E$/, ""));
  if (letter === "h") return isInClass ? BLANKS : `[${BLANKS}]`;
  if (letter === "x" && piece.length > 2) return `\\u${piece.slice(2)}`;
  if (letter !== "p" && letter !== "P")
    return ESCAPES[letter] ?? (/[a-z\d]/i.test(letter) ? piece : literally(piece.slice(1)));
  const name = piece.slice(2).replace(/^\{(?:Is)?|\}$/g, "");
  const members = Object.hasOwn(POSIX_CLASSES, name) ? POSIX_CLASSES[name] : undefined;
  if (!members)
    return `\\${letter}{${/^(?:Latin|Greek|Cyrillic|Han|Arabic|Hebrew)$/.test(name) ? "Script=" : ""}${name}}`;
  return isInClass && letter === "p" ? members : `[${letter === "P" ? "^" : ""}${members}]`;
}

/** Brackets nest in Java, and `&&` intersects; here that takes alternatives and look-aheads. */
function translateClass(pieces: string[]): string {
  const isNegated = pieces[0] === "^" && pieces.shift() !== undefined;
  const operands: string[] = [];
  let plain = "";
  let nested: string[] = [];
  for (let piece = pieces.shift(), isFirst = true; ; piece = pieces.shift(), isFirst = false) {
    if (piece === undefined) throw new SyntaxError("Unterminated character class");
    if (piece === "&&" || (piece === "]" && !isFirst)) {
      operands.push(`(?:${[`[${plain}]`, ...nested].join("|")})`);
      [plain, nested] = ["", []];
      if (piece === "]") break;
    } else if (piece === "[") nested.push(translateClass(pieces));
    else if (/^\\P/.test(piece)) nested.push(translateEscape(piece, false));
    else if (piece.startsWith("\\")) plain += translateEscape(piece, true);
    else if (piece === "-" && !/\\[wdsWDS]$/.test(plain) && !/^\\[wdsWDSp]/.test(pieces[0] ?? "")) plain += piece;
    else plain += literally(piece);
  }
  const member = operands.map((operand, index) => (index < operands.length - 1 ? `(?=${operand})` : operand)).join("");
  return isNegated ? `(?:(?!${member})[^])` : `(?:${member})`;
}

function translate(pattern: string, isMultiline: boolean): string {
  const pieces = pattern.match(PIECE) ?? [];
  let translated = "";
  for (let piece = pieces.shift(); piece !== undefined; piece = pieces.shift()) {
    if (piece === "[") translated += translateClass(pieces);
    else if (piece.startsWith("\\")) translated += translateEscape(piece, false);
    else if (piece === "$" && !isMultiline) translated += ESCAPES.Z;
    else translated += piece === "]" || piece === "}" ? `\\${piece}` : piece;
  }
  return translated;
}

function compile(pattern: string): RegExp | Invalid {
  const [prefix = "", flags = ""] = /^\(\?([ismuU]+)\)/.exec(pattern) ?? [];
  try {
    return new RegExp(translate(pattern.slice(prefix.length), flags.includes("m")), `gu${flags.replace(/u/gi, "")}`);
  } catch (thrown) {
    if (!(thrown instanceof SyntaxError)) throw thrown;
    return new Invalid(`${quote(pattern)} is no regular expression (${thrown.message.split(": ").at(-1)})`);
  }
}

/** With the flag `g`. */
export function javaRegex(pattern: string): RegExp | Invalid {
  if (cache.size > MOST_CACHED) cache.clear();
  const regex = cache.get(pattern) ?? compile(pattern);
  cache.set(pattern, regex);
  if (regex instanceof RegExp) regex.lastIndex = 0;
  return regex;
}

export function javaMatches(text: string, pattern: string): boolean | Invalid {
  const regex = javaRegex(pattern);
  if (regex instanceof Invalid) return regex;
  const matches = matchers.get(regex) ?? wholeMatcher(regex);
  matchers.set(regex, matches);
  return matches(text);
}

/** In `replacement`, `$1` and `${name}` stand for groups, and a backslash takes the next character as it is. */
export function javaReplace(
  text: string,
  pattern: string,
  replacement: string,
  most = Number.POSITIVE_INFINITY,
): string | Invalid {
  const regex = javaRegex(pattern);
  if (regex instanceof Invalid) return regex;
  let result = "";
  let copied = 0;
  let left = most;
  let missing: string | undefined;
  for (const match of matchesIn(text, regex)) {
    if (left-- === 0) break;
    const expand = (whole: string, escaped?: string, digits?: string, name?: string): string => {
      if (escaped !== undefined) return escaped;
      if (name !== undefined && match.groups && name in match.groups) return match.groups[name] ?? "";
      const group = digits && Number(digits) >= match.length ? digits.slice(0, 1) : digits;
      if (group !== undefined && Number(group) < match.length)
        return (match[Number(group)] ?? "") + digits?.slice(group.length);
      missing = whole;
      return "";
    };
    result += text.slice(copied, match.index) + replacement.replace(/\\([\s\S])|\$(?:(\d\d?)|\{(\w+)\})?/g, expand);
    copied = match.index + match[0].length;
  }
  return missing ? new Invalid(`${quote(missing)} names no group of ${quote(pattern)}`) : result + text.slice(copied);
}
