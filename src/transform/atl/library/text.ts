// Values as text, and the operations that send text out of a transformation.
import { quote } from "../../../diagnostics/index.js";
import { EObject, isA, labelOf } from "../../../ecore/index.js";
import { Collection, Invalid, OclMap, type Operations, printValue, Tuple, type Value } from "../../../ocl/index.js";
import type { Context } from "../context.js";
import { isEnumLiteral } from "../values.js";

/** ATL's `toString()`. */
export function textOf(value: Value, context: Context): string {
  if (typeof value === "string") return value;
  if (value === null) return "OclUndefined";
  const { world } = context;
  const isTight = context.machine.printsTightly;
  const inner = (item: Value): string => (typeof item === "string" ? `'${item}'` : textOf(item, context));
  const braces = (name: string, items: readonly string[]): string =>
    `${name}${isTight ? "" : " "}{${items.join(", ")}}`;
  if (value instanceof Collection) return braces(value.kind, value.items.map(inner));
  if (value instanceof OclMap) {
    const entries = value.entries().map(([key, held]) => `(${inner(key)}, ${inner(held)})`);
    return braces("Map", entries);
  }
  if (value instanceof Tuple) {
    const parts = Array.from(value.parts, ([name, part]) => (isTight ? `'${name}'=` : `${name} = `) + inner(part));
    return braces("Tuple", parts);
  }
  if (!(value instanceof EObject)) return isTight && isEnumLiteral(value) ? `#${value.text}` : printValue(value);
  world.noteRead(value);
  const home = world.modelOf(value)?.name ?? (isA(value, "EClassifier") ? world.metamodelNameOf(value) : undefined);
  const name = value.$table.slotNamed("name") ? (labelOf(value) ?? "<unnamed>") : "<unnamed>";
  return `${home ?? "<unknown>"}!${name}`;
}

/** The path that `writeTo` may use for one that a transformation spells: it has no root, and never leads up. */
function confined(path: string): string {
  const steps = path.replace(/^[a-z]+:/i, "").split(/[/\\]/);
  return steps.filter((step) => !/^[. ]*$/.test(step)).join("/");
}

export function textOperations(context: Context): Operations {
  const text = (value: Value): string => textOf(value, context);
  const join = (self: string, other: Value): string => self + text(other);
  const log = (self: Value, label?: string): Value => {
    context.log(`${label === undefined ? "" : `${label}: `}${typeof self === "string" ? `'${self}'` : text(self)}`);
    return self;
  };
  const writeTo = (content: string, path: string): Value => {
    if (confined(path) === "" || path.includes("\0")) return new Invalid(`${quote(path)} names no file`);
    context.files.set(confined(path), content);
    return true;
  };
  return {
    "OclAny.toString()": text,
    "String.+(OclAny)": join,
    "String.concat(OclAny)": join,
    "OclAny.debug(String)": log,
    "OclAny.debug()": log,
    "String.println()": (self: string) => {
      context.log(self);
      return null;
    },
    "String.writeTo(String)": writeTo,
    "String.writeToWithCharset(String, String)": (content: string, path: string, charset: string) =>
      /^utf-?8$/i.test(charset) || /^\p{ASCII}*$/u.test(content)
        ? writeTo(content, path)
        : new Invalid(`files are written in UTF-8, not in ${quote(charset)}`),
  };
}
