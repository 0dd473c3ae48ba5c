import { didYouMean, inputError, quote } from "../diagnostics/index.js";
import { type FeatureTable, metamodelChanged } from "./feature-table.js";
import { type AnyClass, isOverrideOf } from "./inheritance.js";
import { type EClass, type EOperation, type EStructuralFeature, type Held, isA } from "./metaclasses.js";
import type { EObject } from "./object.js";

/** Takes and gives values as properties hold them, with an array for many. */
export type Body = (self: EObject, ...args: unknown[]) => unknown;

/** The body of a member that has the type `Member` in `T`. Without generated types, any function will do. */
type BodyFor<T, Member> = unknown extends Member
  ? (self: T, ...args: never[]) => unknown
  : [Member] extends [(...args: infer Args) => infer Result]
    ? (self: T, ...args: Args) => Result
    : (self: T) => Member;

const bodies = new WeakMap<AnyClass, Map<EStructuralFeature | EOperation, Body>>();

export function setBody(eClass: AnyClass, member: EStructuralFeature | EOperation, body: Body): void {
  bodies.set(eClass, (bodies.get(eClass) ?? new Map()).set(member, body));
  if (isA(member, "EStructuralFeature")) metamodelChanged(eClass);
}

/** The body that the most specific class gives to `member`, or to an operation that overrides it. */
export function bodyOf(member: EStructuralFeature | EOperation, table: FeatureTable): Body | null {
  let found: Body | null = null;
  for (const type of table.lineage) {
    const own = bodies.get(type);
    if (!own) continue;
    found = own.get(member) ?? found;
    if (!isA(member, "EOperation") || own.has(member)) continue;
    for (const [other, body] of own) if (isA(other, "EOperation") && isOverrideOf(other, member)) found = body;
  }
  return found;
}

export function invoke(object: EObject, operation: EOperation, args: readonly unknown[]): unknown {
  const body = bodyOf(operation, object.$table);
  if (body) return body(object, ...args);
  const message = `Operation ${quote(operation.name)} of class ${quote(object.$table.name)} has no body.`;
  throw inputError("no-body", message, undefined, "Give it one in OCL, or in TypeScript with implement().");
}

export function invokeByName(object: EObject, name: string, args: readonly unknown[]): unknown {
  const named = object.$table.operations.filter((operation) => operation.name === name);
  const fitting = named.filter((operation) => operation.eParameters.length === args.length);
  const takesArguments = ({ eParameters }: EOperation): boolean =>
    eParameters.every(({ eType, many }, index) => many || args[index] === null || eType?.isInstance(args[index]));
  const operation = (fitting.length > 1 && fitting.findLast(takesArguments)) || fitting.at(-1);
  if (operation) return invoke(object, operation, args);
  const counts = [...new Set(named.map(({ eParameters }) => eParameters.length))].join(" or ");
  throw inputError("argument-count", `Operation ${quote(name)} takes ${counts} arguments, not ${args.length}.`);
}

/**
 * Gives an operation or a derived feature a body, for `eClass` and its subclasses. The body of a feature that is not
 * derived gives its value while it is unset.
 */
export function implement<T extends EObject, Name extends keyof T & string>(
  eClass: EClass<T>,
  name: Name,
  body: BodyFor<T, Held<T[Name]>>,
): void {
  const members = [...eClass.eAllStructuralFeatures, ...eClass.eAllOperations];
  const named = members.filter((member) => member.name === name);
  if (named.length === 0) {
    const hint = didYouMean(
      name,
      members.map((member) => member.name),
    );
    throw inputError(
      "unknown-feature",
      `Class ${quote(eClass.name)} has no feature or operation ${quote(name)}.`,
      undefined,
      hint,
    );
  }
  for (const member of named) setBody(eClass, member, body as Body);
}
