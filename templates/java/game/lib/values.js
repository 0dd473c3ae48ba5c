// Types and literals of the rule language, in Java. Other expressions are not evaluated.
import { call, string } from "./text.js";

const LARGEST_INT = 2 ** 31 - 1;
const COLLECTION_TYPE = /^(Set|OrderedSet|Bag|Sequence)\s*\(\s*(\w+)\s*\)$/;
const COLLECTION_LITERAL = /^(Set|OrderedSet|Bag|Sequence)\s*\{([^{}]*)\}$/;

const isInt = (text) => /^-?\d+$/.test(text) && Math.abs(Number(text)) <= LARGEST_INT;
const isReal = (text) => /^-?\d{1,15}(\.\d{1,15})?$/.test(text);

/** `literal` gives Java for an expression if that is a literal of the type. `cells` are the board's labels. */
const SIMPLE_TYPES = {
  Integer: { name: "int", boxed: "Integer", zero: "0", literal: (text) => isInt(text) && String(Number(text)) },
  Real: { name: "double", boxed: "Double", zero: "0.0", literal: (text) => isReal(text) && `${Number(text)}d` },
  Boolean: { name: "boolean", boxed: "Boolean", zero: "false", literal: (text) => /^(true|false)$/.test(text) && text },
  String: { name: "String", zero: '""', literal: (text) => /^'[^'\\]*'$/.test(text) && string(text.slice(1, -1)) },
  Cell: { name: "Cell", zero: "null", literal: (text, cells) => cells.has(text) && `new Cell(${string(text)})` },
  Player: { name: "Player", zero: "null", literal: () => false },
};
const ANY = { name: "Object", zero: "null", literal: () => false };

function simpleType(name) {
  const type = Object.hasOwn(SIMPLE_TYPES, name) ? SIMPLE_TYPES[name] : ANY;
  return { boxed: type.name, ...type };
}

function collectionType(kind, item) {
  const container = kind === "Set" ? "Set" : "List";
  const name = `${container}<${item.boxed}>`;
  const literal = (text, cells) => {
    const inside = COLLECTION_LITERAL.exec(text)?.[2].trim();
    if (inside === undefined) return false;
    const items = inside === "" ? [] : inside.split(",").map((part) => item.literal(part.trim(), cells));
    return items.every(Boolean) && call(`${container}.of`, kind.endsWith("Set") ? [...new Set(items)] : items);
  };
  return { name, boxed: name, zero: `${container}.of()`, literal, copier: `${container}.copyOf` };
}

/** The Java type for a declared one, or else for the literal that is given as the value. */
export function javaType(declared, value, cells) {
  if (declared === null) {
    const evident = Object.keys(SIMPLE_TYPES).find((name) => SIMPLE_TYPES[name].literal(value?.trim() ?? "", cells));
    return simpleType(evident ?? "");
  }
  const [, kind, item] = COLLECTION_TYPE.exec(declared.trim()) ?? [];
  return kind ? collectionType(kind, simpleType(item)) : simpleType(declared.trim());
}
