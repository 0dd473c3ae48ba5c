// What a call on a value of some type leads to.
import { count, type Diagnostic, didYouMean, error, type Position, quote, quoteList } from "../../diagnostics/index.js";
import { Ecore, type EObject, type FeatureTable, isA, tableOf } from "../../ecore/index.js";
import { type Call, type Family, Invalid, operationCaller, operationsNamed, type Value } from "../../ocl/index.js";
import { failing, unknownFeature } from "../engine/index.js";
import type { AtlCompiler } from "./compiler.js";
import type { Context } from "./context.js";
import { ATTRIBUTE, ENUM, MODULE, type Owner } from "./members.js";
import { featureReader } from "./values.js";

/** Takes the receiver and the arguments. */
type Callee = (values: Value[]) => Value;

const FAMILIES: readonly Family[] = ["String", "Integer", "Boolean", "Sequence", "OrderedSet", "Map", "OclElement"];

/** What Eclipse offers through Java, UML2 or its engine's own objects. */
const UNSUPPORTED = /^(?:refInvokeStaticOperation|refNewInstance|traces|remap|getEnv|applyProfile|\w+Stereotype\w*)$/;

/** For a name that is wrong on any receiver, though it is not mistyped. */
export function misusedMember({ dialect }: Context, name: string, arity: number, at: Position): Diagnostic | undefined {
  if (UNSUPPORTED.test(name))
    return error("unsupported", `${quote(name)} is not supported: it needs Eclipse's Java code.`, at);
  if (arity !== 1 || !Object.hasOwn(dialect.iterations, name)) return undefined;
  return error("iteration-form", `${quote(name)} needs a variable.`, at, `Write '->${name}(e | …)'.`);
}

function familyOfType(type: Owner): Family {
  return typeof type !== "string" ? "OclElement" : type === MODULE || type === ENUM ? "OclAny" : (type as Family);
}

function builtIns({ dialect }: Context, family: Family, name: string, arity: number): { receiver: string }[] {
  return dialect.library.overloads(family, name).filter(({ parameters }) => parameters.length === arity);
}

export function builtInNames({ dialect }: Context): string[] {
  return ["allInstances", ...[...FAMILIES, "Tuple" as const].flatMap((family) => dialect.library.namesFor(family))];
}

/** Whether only the library has an operation of that name, so that a call needs no dispatch of ATL's own. */
export function isPlainBuiltIn(context: Context, name: string, arity: number): boolean {
  const declares = ({ eOperations }: { eOperations: readonly { name: string | null }[] }): boolean =>
    eOperations.some((operation) => operation.name === name);
  return (
    context.members.named(name).length === 0 &&
    (name === "allInstances" || FAMILIES.some((family) => builtIns(context, family, name, arity).length > 0)) &&
    ![...context.world.metamodels.values()].some(({ classes }) => classes.some(declares))
  );
}

/** The feature that Java's `getName()` or `isAbstract()` reads. */
export function featureOfGetter(name: string): string | undefined {
  const [, first, rest] = /^(?:get|is)([A-Z])(.*)/.exec(name) ?? [];
  return first && first.toLowerCase() + rest;
}

/** For a name that is spelt right, but asked of the wrong receiver. */
function ownerHint({ members, world }: Context, type: Owner, name: string): string | undefined {
  const declaring =
    type === MODULE ? world.tablesBelow().map((table) => table.slotNamed(name)?.feature.eContainingClass) : [];
  const owners = [...members.named(name).map(({ owner }) => owner), ...declaring].flatMap((owner) => owner ?? []);
  if (owners.length === 0) return undefined;
  if (owners.includes(MODULE)) return `It belongs to the module: write 'thisModule.${name}'.`;
  const names = new Set(owners.map((owner) => (typeof owner === "string" ? owner : owner.name)));
  const belongs = `It belongs to ${quoteList([...names].sort(), "and")}.`;
  return type === MODULE ? `${belongs} Put one before the dot; in a rule, 'self' is the module.` : belongs;
}

export function unknownMember(context: Context, type: Owner, name: string, arity: number, at: Position): Diagnostic {
  const misuse = misusedMember(context, name, arity, at);
  if (misuse) return misuse;
  const members = context.members.all(type);
  const table = isA(type, "EClass") ? tableOf(type) : undefined;
  const subject = table ? `Class ${quote(table.name)}` : type === MODULE ? "The module" : `A value of type ${type}`;
  const namesake =
    members.find((member) => member.name === name)?.arity ??
    (table?.slotNamed(name) && ATTRIBUTE) ??
    context.dialect.library.overloads(familyOfType(type), name)[0]?.parameters.length;
  if (namesake !== undefined) {
    const message =
      namesake === ATTRIBUTE
        ? `${quote(name)} is an attribute, so it takes no parentheses.`
        : arity === ATTRIBUTE
          ? `${quote(name)} is an operation, so it needs parentheses.`
          : `${quote(name)} takes ${count(namesake, "argument")}, not ${arity}.`;
    return error("argument-count", message, at);
  }
  const names = members
    .filter((member) => (member.arity === ATTRIBUTE) === (arity === ATTRIBUTE))
    .map((one) => one.name);
  const elsewhere = ownerHint(context, type, name);
  if (arity === ATTRIBUTE && table) {
    const problem = unknownFeature(table, name, at, names);
    return { ...problem, hint: elsewhere ?? problem.hint };
  }
  if (arity === ATTRIBUTE) {
    const hint = elsewhere ?? didYouMean(name, names);
    return error("unknown-helper", `${subject} has no attribute ${quote(name)}.`, at, hint);
  }
  if (type === MODULE && context.program.rules.some((rule) => rule.name === name)) {
    return error("not-callable", `Rule ${quote(name)} is matched, so it cannot be called.`, at, "Make it a lazy rule.");
  }
  const others = [...context.dialect.library.namesFor(familyOfType(type)), ...(table ? ["allInstances"] : [])];
  const operations = (table ? [...table.operations, ...Ecore.EObject.eOperations] : []).map((one) => one.name);
  const message = `${subject} has no ${type === MODULE ? "rule or helper" : "helper or operation"} ${quote(name)}.`;
  const java =
    typeof type === "string" && type !== MODULE
      ? "If it is a method of Java, mdd lacks it: write a helper."
      : undefined;
  return error(
    "unknown-helper",
    message,
    at,
    elsewhere ?? didYouMean(name, [...names, ...others, ...operations]) ?? java,
  );
}

/** A helper, an operation of the metamodel, one of the library, or a getter of the class that EMF would generate. */
export function calleeOf(compiler: AtlCompiler, node: Call, type: Owner, table: FeatureTable | undefined): Callee {
  const { context } = compiler;
  const { name } = node;
  const arity = node.arguments.length;
  const [builtIn] = builtIns(context, familyOfType(type), name, arity);
  const helper = context.members.find(type, name, arity);
  if (helper && (helper.owner !== "OclAny" || (builtIn?.receiver ?? "OclAny") === "OclAny")) return helper.invoke;
  const settle = compiler.settler(node);
  if (builtIn) {
    const dispatch = context.dialect.library.dispatcher(name, arity);
    return ([self = null, a, b, c]) => settle(dispatch(self, a, b, c));
  }
  const operation = table && operationsNamed(table, name).find(({ eParameters }) => eParameters.length === arity);
  const slot = arity === 0 ? table?.slotNamed(featureOfGetter(name) ?? "") : undefined;
  const call = slot ? featureReader(slot) : operation && operationCaller(operation);
  if (call) {
    return ([self, ...args]) => {
      context.world.noteRead(self as EObject);
      return settle(call(self as EObject, args));
    };
  }
  if (type === "OclVoid") {
    return () => settle(new Invalid(`${quote(compiler.textOf(node.source ?? node))} is OclUndefined`));
  }
  const problem = unknownMember(context, type, name, arity, compiler.at(node.nameStart));
  return failing(problem);
}
