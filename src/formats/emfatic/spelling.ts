// Names and values as Emfatic text. What has no spelling gets a stand-in, which reading the text back then exposes.
import { type ETypedElement, valueTypeOf } from "../../ecore/index.js";
import { isIdentifier, isKeyword } from "./tokens.js";

export function spellName(name: string | null): string {
  if (name !== null && isIdentifier(name)) return isKeyword(name) ? `~${name}` : name;
  return `_${(name ?? "").replace(/\W/g, (char) => `_${char.charCodeAt(0)}`)}_`;
}

/** Spells each name between the dots and dollars. */
export function spellDotted(name: string | null): string {
  const parts = (name ?? "").split(/([.$])/);
  return parts.map((part, at) => (at % 2 === 0 ? spellName(part) : part)).join("");
}

/** A string is read as it stands, so it cannot hold a quote without a backslash, nor end in a backslash. */
export function spellString(text: string | null): string {
  return text === null || /(?<!\\)"|\\$/.test(text) ? '""' : `"${text}"`;
}

/** Where a string or a dotted name may stand. */
export function spellWord(text: string | null): string {
  return spellDotted(text) === text ? text : spellString(text);
}

export function spellDetailValue(text: string | null): string {
  return spellString(text?.replaceAll('"', '\\"') ?? null);
}

export function spellDefault({ eType }: ETypedElement, literal: string): string {
  const { kind } = valueTypeOf(eType);
  const isCharacter = /^(char|java\.lang\.Character)$/.test(eType?.instanceClassName ?? "");
  if (literal === '"' || literal === "\\" || (isCharacter && /^[^'\r\n]$/.test(literal))) return `'${literal}'`;
  const isNumber = ["integer", "bigint", "real", "decimal"].includes(kind);
  const isBare = isNumber ? /^-?\d+$/.test(literal) : kind === "boolean" && /^(true|false)$/.test(literal);
  return isBare ? literal : spellString(literal);
}

export function spellBounds({ lowerBound, upperBound }: ETypedElement): string {
  const lower = Math.max(0, lowerBound);
  if (lower === 0 && upperBound === 1) return "";
  if (lower <= 1 && upperBound === -1) return lower === 0 ? "[*]" : "[+]";
  return lower === upperBound
    ? `[${lower}]`
    : `[${lower}..${upperBound >= 0 ? upperBound : upperBound === -2 ? "?" : "*"}]`;
}

/** A Java type where the grammar takes only names, type arguments and wildcards. */
export function spellJavaType(text: string): string {
  const spelt = text.replace(/\? (?:extends|super) |[^\s<>,?]+/g, (part) =>
    part.startsWith("?") ? part : spellDotted(part),
  );
  return /^[^\s<>,?]+(<.+>)?$/.test(spelt) ? spelt : spellName(text);
}
