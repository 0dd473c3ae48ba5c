// Names and calls that stand without a source.
import { didYouMean, quote, quoteList } from "../../diagnostics/index.js";
import { type EEnum, isA } from "../../ecore/index.js";
import type { Call, Iteration, Member, NameExpression } from "../syntax/ast.js";
import { conforms, isIterable, type Type, typeName, UNKNOWN } from "../values/types.js";
import { type Context, HIDDEN, reference, spanOf, type Typed } from "./context.js";
import { describeType, lostSupertypeHint, operationHint, propertyHint } from "./hints.js";
import { isIterationName } from "./iterations.js";
import { definedCandidates, findProperty, operationCandidates, operationNames, propertyNames } from "./members.js";
import {
  checkArguments,
  checkMember,
  checkNavigation,
  chooseCandidate,
  reportMisfit,
  typeLiteral,
} from "./navigation.js";
import { implicitOpposite } from "./opposites.js";
import { reportUnknownType, typeAt, typeNames } from "./written-types.js";

function firstOf(sources: readonly Typed[], find: (source: Typed) => Typed | undefined): Typed | undefined {
  for (const source of sources) {
    const found = find(source);
    if (found) return found;
  }
  return undefined;
}

function enumLiteral(eEnum: EEnum, member: Member, context: Context): Typed {
  const { name } = member;
  const literals = eEnum.eLiterals;
  const value =
    literals.find((one) => one.name === name) ??
    literals.find((one) => one.literal === name || `_${one.name}` === name);
  if (value) return { node: { kind: "literal", value, ...spanOf(member) }, type: { kind: "model", classifier: eEnum } };
  const names = literals.map((one) => one.name);
  const hint = didYouMean(name, names) ?? `It has ${quoteList(names, "and")}.`;
  return context.error(
    "unknown-literal",
    `Enum ${quote(eEnum.name)} has no literal ${quote(name)}.`,
    member.nameStart,
    hint,
  );
}

/** The implicit source that `Owner::member` is applied to, or else the type itself. */
function sourceWithin(owner: Type, member: Member, context: Context): Typed {
  const source = context.implicitSources(member.start).find(({ type }) => conforms(type, owner));
  const isOfType = member.name === "allInstances" || context.environment.definitions.statics(member.name).length > 0;
  return source && !isOfType
    ? { node: source.node, type: owner }
    : typeLiteral(owner, { start: member.start, end: member.start });
}

function qualifiedName(node: NameExpression, context: Context): Typed {
  const name = node.path.at(-1) as string;
  const qualifier = node.path.slice(0, -1);
  const member = { name, qualifier, nameStart: Math.max(node.start, node.end - name.length), ...spanOf(node) };
  const type = typeAt(node.path, context);
  if (type) return typeLiteral(type, node);
  const owner = typeAt(qualifier, context);
  if (!owner) return typeLiteral(reportUnknownType(node.path, node.start, context), node);
  if (owner.kind === "model" && isA(owner.classifier, "EEnum")) return enumLiteral(owner.classifier, member, context);
  const source = sourceWithin(owner, member, context);
  return checkMember(source, { kind: "property", source: source.node, ...member }, context);
}

function reportUnknownName(node: NameExpression, sources: readonly Typed[], context: Context): Typed {
  const name = node.path[0] as string;
  context.environment.onMissing?.(
    name,
    sources.map(({ type }) => type),
    context,
  );
  const text = context.textOf(node);
  const variables = context.variables.map((variable) => variable.name).filter((own) => !own.startsWith(HIDDEN));
  const features = sources.flatMap(({ type }) => propertyNames(type, context));
  const literal = context.environment.namespace.qualifiedLiteral(name);
  const [innermost] = sources;
  const owner = context.variables.findLast(({ type }) => propertyNames(type, context).includes(name));
  const hints = [
    text.startsWith('"') && `A string stands in single quotes: ${quote(name)}.`,
    owner && `It is a feature of ${quote(owner.name)}: write '${owner.name}.${name}'.`,
    literal && `An enum literal is written '${literal}'.`,
    name === "self" && "There is no model here, so there is no 'self'.",
    name === "this" && "OCL calls it 'self'.",
    ...sources.map(({ type }) => lostSupertypeHint(type)),
    /^[a-z]/.test(name) && didYouMean(name, [...variables, ...features]),
    didYouMean(name, [...typeNames(context), ...variables, ...features, "true", "false", "null"]),
    innermost && propertyHint(innermost.type, name, context),
  ];
  const owners = [...new Set(sources.map(({ type }) => typeName(type)))].join(" or ");
  const message = `${quote(name)} is no variable${owners ? `, no feature of ${owners}` : ""} and no type.`;
  return context.error(
    "unknown-name",
    message,
    node.start,
    hints.find((hint) => typeof hint === "string"),
  );
}

export function checkName(node: NameExpression, context: Context): Typed {
  if (node.path.length > 1) return qualifiedName(node, context);
  const name = node.path[0] as string;
  const variable =
    context.variables.findLast((candidate) => candidate.name === name) ??
    context.variables.findLast((candidate) => `_${candidate.name}` === name);
  if (variable) return reference(variable, node);
  const member = { name, nameStart: node.start, ...spanOf(node) };
  const sources = context.implicitSources(node.start);
  const known = sources.filter(({ type }) => type !== UNKNOWN);
  const property = firstOf(known, (source) => findProperty(source, member, context));
  const type = property ? undefined : typeAt(node.path, context);
  const owners = context.environment.definitions
    .statics(name)
    .map((definition) => typeLiteral(definition.context, node));
  return (
    property ??
    (type && typeLiteral(type, node)) ??
    firstOf(known, (source) => implicitOpposite(source, name, node, context)) ??
    firstOf([...owners, ...sources], (source) => findProperty(source, member, context)) ??
    reportUnknownName(node, sources, context)
  );
}

export function checkSourcelessCall(node: Call | Iteration, context: Context): Typed {
  const { name, nameStart, qualifier } = node;
  if (qualifier) {
    const owner = typeAt(qualifier, context) ?? reportUnknownType(qualifier, node.start, context);
    return checkMember(sourceWithin(owner, node, context), node, context);
  }
  const sources = context.implicitSources(node.start);
  const iterable = sources.find(({ type }) => isIterable(type));
  if (iterable && isIterationName(name, context)) return checkNavigation(iterable, { ...node, isArrow: true }, context);
  if (node.kind === "iteration") {
    return context.error(
      "missing-source",
      `${quote(name)} needs a collection to run over.`,
      nameStart,
      `Write 'collection->${name}(…)'.`,
    );
  }
  const args = checkArguments(node, context);
  const [innermost = { node: { kind: "literal", value: null, ...spanOf(node) }, type: UNKNOWN } satisfies Typed] =
    sources;
  const candidates = [
    ...sources.flatMap((source) => operationCandidates(source, node, context)),
    ...definedCandidates(context.environment.definitions.statics(name), innermost, node, context),
  ];
  const chosen = chooseCandidate(candidates, args);
  if (chosen) return chosen;
  if (candidates.length > 0) return reportMisfit(candidates, innermost, node, args, context);
  const unknown = sources.find(({ type }) => type === UNKNOWN);
  if (unknown)
    return { node: { ...node, source: unknown.node, arguments: args.map((argument) => argument.node) }, type: UNKNOWN };
  if (sources.length === 0) {
    return context.error(
      "unknown-operation",
      `There is no operation ${quote(name)}.`,
      nameStart,
      `An operation follows its source: 'x.${name}()'.`,
    );
  }
  const hint =
    operationHint(innermost, node, context) ??
    didYouMean(
      name,
      sources.flatMap(({ type }) => operationNames(type, context)),
    );
  return context.error(
    "unknown-operation",
    `${describeType(innermost.type)} has no operation ${quote(name)}.`,
    nameStart,
    hint,
  );
}
