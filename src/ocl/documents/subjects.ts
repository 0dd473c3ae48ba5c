// What a `context` clause names.
import { didYouMean, quote } from "../../diagnostics/index.js";
import { type EClass, type EOperation, isA, tableOf } from "../../ecore/index.js";
import type { Context, Variable } from "../check/context.js";
import { typeOfElement } from "../check/model-types.js";
import { resolveType, typeAt } from "../check/written-types.js";
import { operationsNamed } from "../compile/model-access.js";
import type { Declaration } from "../syntax/ast.js";
import type { ContextClause } from "../syntax/clauses.js";
import { classOf, conforms, type Type, typeName, UNKNOWN } from "../values/types.js";
import type { Member } from "./bodies.js";

export interface Subject {
  readonly type: Type;
  /** With `self`, and an operation's parameters. */
  readonly context: Context;
  readonly eClass?: EClass;
  readonly member?: Member;
}

export function parameterVariables(parameters: readonly Declaration[], context: Context): Variable[] {
  return parameters.map(({ name, type }) => ({ name, type: type ? resolveType(type, context) : UNKNOWN }));
}

function findOperation(eClass: EClass, name: string, parameters: readonly Variable[]): EOperation | undefined {
  const named = operationsNamed(tableOf(eClass), name).filter(
    ({ eParameters }) => eParameters.length === parameters.length,
  );
  const fits = ({ eParameters }: EOperation): boolean =>
    eParameters.every((parameter, index) => conforms(parameters[index]?.type ?? UNKNOWN, typeOfElement(parameter)));
  return named.find(fits) ?? named[0];
}

/** Undefined if it names nothing, which is reported. */
export function resolveSubject(clause: ContextClause, outer: Context): Subject | undefined {
  const { path, selfName, start, end } = clause;
  const isTyped = clause.parameters !== undefined || clause.type !== undefined;
  const isMember = path.length > 1 && (isTyped || (!typeAt(path, outer) && !!typeAt(path.slice(0, -1), outer)));
  const type = resolveType({ path: isMember ? path.slice(0, -1) : path, arguments: [], parts: [], start, end }, outer);
  if (type === UNKNOWN) return undefined;
  const self: Variable[] = [{ name: "self", type, isImplicit: true }, ...(selfName ? [{ name: selfName, type }] : [])];
  const found = classOf(type);
  const eClass = isA(found, "EClass") ? found : undefined;
  const context = outer.nearTo(eClass?.ePackage ?? outer.near).with(...self);
  if (!isMember) return { type, context, eClass };

  const name = path.at(-1) as string;
  const parameters = parameterVariables(clause.parameters ?? [], context);
  const member =
    eClass && (clause.parameters ? findOperation(eClass, name, parameters) : tableOf(eClass).slotNamed(name)?.feature);
  if (clause.type) resolveType(clause.type, context);
  if (member) {
    const declared = isA(member, "EOperation") ? member.eParameters.map((parameter) => typeOfElement(parameter)) : [];
    const typed = parameters.map((one, index) =>
      one.type === UNKNOWN ? { ...one, type: declared[index] as Type } : one,
    );
    return { type, context: context.with(...typed), eClass, member };
  }
  const members = (clause.parameters ? eClass?.eAllOperations : eClass?.eAllStructuralFeatures) ?? [];
  const what = clause.parameters ? `operation ${quote(name)} with these parameters` : `feature ${quote(name)}`;
  const hint =
    didYouMean(
      name,
      members.map((other) => other.name),
    ) ?? "'def:' adds a new one.";
  outer.error("unknown-feature", `${quote(typeName(type))} has no ${what}.`, Math.max(start, end - name.length), hint);
  return undefined;
}
