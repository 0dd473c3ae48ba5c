// The forms that EMF demands of names, URIs and Java types.

import { quote } from "../../diagnostics/index.js";

const JAVA_START = "\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}";
const JAVA_PART = `${JAVA_START}\\p{Nd}\\p{Mn}\\p{Mc}\\p{Cf}`;

/** Unicode classes are slow to compile, and most names have no use for them. */
const PLAIN_NAME = /^[A-Za-z_]\w*$/;
const PLAIN_TYPE = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*$/;

/** The first character that keeps `name` from being a Java identifier without a `$`. */
export function faultInName(name: string): string | undefined {
  if (PLAIN_NAME.test(name)) return undefined;
  return new RegExp(`^[^${JAVA_START}]|[^${JAVA_PART}]|\\$`, "u").exec(name)?.[0];
}

export function isXmlPrefix(prefix: string): boolean {
  return /^[A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u3001-\ud7a3][-.\w\xb7\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u3001-\ud7a3]*$/.test(
    prefix,
  );
}

/** Why EMF does not take `uri`, to follow "which is no URI: ". */
export function faultInUri(uri: string): string | undefined {
  if (uri === "") return "it is empty";
  const [, scheme, rest = ""] = /^(?:([^:/?#]*):)?(.*)$/s.exec(uri) ?? [];
  const stray = /[^-\w;/?:@&=+$,.!~*'()%#\xa0-\uffff]|%(?![\da-f]{2})/i.exec(rest)?.[0];
  if (stray) return `${stray === " " ? "a space" : quote(stray)} must be written as ${encodeURIComponent(stray)}`;
  if (rest.indexOf("#") !== rest.lastIndexOf("#")) return "it has more than one '#'";
  if (/^(jar|zip|archive)$/i.test(scheme ?? "") && !/.!\//.test(rest)) return "an archive's URI needs '!/'";
  return undefined;
}

/** Whether `text` is a Java type, spaced as EMF prints one: `java.util.Map<java.lang.String, ? extends a.B>[]`. */
export function isJavaType(text: string): boolean {
  if (PLAIN_TYPE.test(text)) return true;
  const identifier = `[${JAVA_START}][${JAVA_PART}]*`;
  const name = new RegExp(`${identifier}(?:\\.${identifier})*`, "uy");
  let at = 0;
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  for (let depth = 0; ; ) {
    if (depth === 0 || !take(/\?(?=[,>])/y)) {
      if (depth > 0) take(/\? (?:extends|super) /y);
      if (!take(name)) return false;
      if (take(/</y)) {
        depth++;
        continue;
      }
    }
    while (take(/(?:\[\])*/y) && depth > 0 && take(/>/y)) depth--;
    if (depth === 0) return at === text.length;
    if (!take(/, /y)) return false;
  }
}
