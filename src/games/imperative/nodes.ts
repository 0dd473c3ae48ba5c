// Between plain nodes, which the parsers make and the compilers read, and the objects of a model.
import { inputError, type MddError, type Position, quote } from "../../diagnostics/index.js";
import {
  asList,
  type EClass,
  EObject,
  type EPackage,
  type Origin,
  positionOf,
  read,
  tableOf,
  write,
} from "../../ecore/index.js";
import type { Node } from "./syntax.js";

/** Of statements and operators together. It lets mdd and javac recurse. */
export const DEEPEST_NESTING = 300;

export function tooDeep(at: Position | undefined): MddError {
  return inputError("too-deep", "This is nested too deeply.", at, "Give some of its parts a name of their own.");
}

export function placeOf(node: Node): Position | undefined {
  return node.source && positionOf(node.source);
}

/** Calls `visit` for the node and for all below it, in the order of their features. */
export function eachNode(node: Node, visit: (node: Node, depth: number) => void, depth = 0): void {
  visit(node, depth);
  for (const value of Object.values(node).flat())
    if (typeof value === "object" && !(value instanceof EObject)) eachNode(value, visit, depth + 1);
}

export function objectOf({ kind, offset = 0, ...values }: Node, ePackage: EPackage, origin: Origin): EObject {
  const table = tableOf(ePackage.getEClassifier(kind) as EClass);
  const object = new table.Instance();
  const stored = (value: unknown): unknown =>
    typeof value === "object" ? objectOf(value as Node, ePackage, origin) : value;
  for (const [name, value] of Object.entries<unknown>(values))
    if (value !== undefined)
      write(object, table.requireSlot(name), Array.isArray(value) ? value.map(stored) : stored(value));
  object.$origin = origin;
  object.$offset = offset;
  return object;
}

/** Refuses a model that lacks a required value, as one from XML or from code may. */
export function nodeOf<Plain extends Node>(source: EObject, depth = 0): Plain {
  if (depth > DEEPEST_NESTING) throw tooDeep(positionOf(source));
  const kind = source.$table.eClass.name;
  const node: Record<string, unknown> = { kind, source };
  for (const slot of source.$table.slots) {
    const { name, lowerBound } = slot.feature;
    const values = asList(slot, read(source, slot)).map((it) => (it instanceof EObject ? nodeOf(it, depth + 1) : it));
    if (values.length < lowerBound)
      throw inputError("missing-value", `This ${kind} lacks a value for ${quote(name)}.`, positionOf(source));
    node[name as string] = slot.many ? values : values[0];
  }
  return node as Plain;
}
