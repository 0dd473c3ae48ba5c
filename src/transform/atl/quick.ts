// Short ways through the commonest expressions. Each gives what the general way would, and falls back on it.
import { EObject, type FeatureTable, isA } from "../../ecore/index.js";
import {
  type Call,
  type Evaluate,
  type Expression,
  freeVariables,
  type PropertyAccess,
  type Scope,
  type Value,
} from "../../ocl/index.js";
import { TargetModel } from "../engine/index.js";
import type { Context } from "./context.js";
import { isReadAsStored } from "./values.js";

const SEARCHING = new Set(["includes", "excludes", "includesAll", "excludesAll", "indexOf", "contains"]);

function isTrivial(node: Expression): boolean {
  return node.kind === "literal" || node.kind === "name" || (node.kind === "property" && isTrivial(node.source));
}

/** Whether it has a search that an index could answer, or a part that is the same each time. */
export function gainsByRemembering(node: Expression): boolean {
  if (isTrivial(node)) return false;
  if (node.kind === "iteration" || (node.kind === "call" && SEARCHING.has(node.name))) return true;
  return freeVariables(node).size === 0;
}

/** Reads a single stored value of an input's object directly. */
export function quickProperty(
  { name, source }: PropertyAccess,
  scope: Scope,
  evaluateSource: Evaluate,
  general: (source: Value) => Value,
): Evaluate {
  const variable = source.kind === "name" && source.path.length === 1 ? scope.indexOf(source.path[0] as string) : -1;
  // By class, since an inherited feature may be stored at another place in each. No metamodel changes during a run.
  const tables: FeatureTable[] = [];
  const places: number[] = [];
  const defaults: Value[] = [];
  const learn = (table: FeatureTable): number => {
    const slot = table.slotNamed(name);
    places.push(slot && isReadAsStored(slot) ? slot.index : -1);
    defaults.push(slot?.defaultValue as Value);
    return tables.push(table) - 1;
  };
  return (frame) => {
    const object = variable < 0 ? evaluateSource(frame) : (frame.variables[variable] as Value);
    if (!(object instanceof EObject) || object.$pending !== null || object.$proxy !== null) return general(object);
    const table = object.$table;
    let known = 0;
    while (known < tables.length && tables[known] !== table) known++;
    const place = places[known < tables.length ? known : learn(table)] as number;
    if (place < 0 || object.$origin instanceof TargetModel) return general(object);
    const value = object.$values[place] as Value | undefined;
    return value === undefined ? (defaults[known] as Value) : value;
  };
}

/** For an operation that only the library has. */
export function quickCall(
  { world, links }: Context,
  node: Call,
  self: Evaluate,
  args: readonly Evaluate[],
): Evaluate | undefined {
  const { name } = node;
  const [first, second] = node.arguments;
  if ((name === "oclIsKindOf" || name === "oclIsTypeOf") && first?.kind === "name" && first.path.length > 1) {
    const type = world.findType(first.path, () => ({ file: "" }));
    if (!isA(type, "EClass")) return undefined;
    const isExact = name === "oclIsTypeOf";
    return (frame) => {
      const value = self(frame);
      return value instanceof EObject && (isExact ? value.$table.eClass === type : value.$table.conformsTo(type));
    };
  }
  if (name === "resolveTemp" && args.length === 2 && second?.kind === "literal" && typeof second.value === "string") {
    const [source, target] = [args[0] as Evaluate, second.value];
    return (frame) => {
      self(frame);
      const link = links.find(source(frame));
      return link ? link.target(link.rule.targetNames.indexOf(target)) : null;
    };
  }
  return undefined;
}
