import { didYouMean, quote } from "../../diagnostics/index.js";
import type { TypeReference } from "../syntax/ast.js";
import { COLLECTION_NAMES } from "../values/collection.js";
import { ANY, BASIC_TYPES, collectionType, metaType, type Type, typeOfClassifier, UNKNOWN } from "../values/types.js";
import type { Context } from "./context.js";

const FOREIGN_NAMES: Readonly<Record<string, string>> = {
  int: "Integer",
  Int: "Integer",
  Long: "Integer",
  double: "Real",
  Double: "Real",
  float: "Real",
  Float: "Real",
  bool: "Boolean",
  List: "Sequence",
};

/** The type that a path names, if any. */
export function typeAt(path: readonly string[], { environment, near }: Context): Type | undefined {
  const name = path.length === 1 || (path.length === 2 && path[0] === "ocl") ? path.at(-1) : undefined;
  const basic = BASIC_TYPES.find((type) => type.name === name);
  if (basic) return basic;
  const classifier = environment.namespace.classifierAt(path, near);
  if (classifier) return typeOfClassifier(classifier);
  return name === "OclType" ? metaType(ANY) : undefined;
}

export function typeNames({ environment }: Context): string[] {
  const names = environment.namespace.classifiers.map(({ name }) => name ?? "");
  return [...names, ...BASIC_TYPES.map(({ name }) => name), ...COLLECTION_NAMES];
}

export function reportUnknownType(path: readonly string[], offset: number, context: Context): Type {
  const { namespace } = context.environment;
  const name = path.at(-1) as string;
  const qualifier = path.slice(0, -1);
  const owners = namespace.packagesAt(qualifier);
  if (qualifier.length > 0 && owners.length === 0) {
    const hint = didYouMean(qualifier.at(-1) as string, [...namespace.packageNames, ...typeNames(context)]);
    return context.error("unknown-package", `There is no package or enum ${quote(qualifier.join("::"))}.`, offset, hint)
      .type;
  }
  const candidates =
    qualifier.length > 0 ? owners.flatMap((owner) => owner.eClassifiers.map((type) => type.name)) : typeNames(context);
  const hint = Object.hasOwn(FOREIGN_NAMES, name)
    ? `OCL calls it '${FOREIGN_NAMES[name]}'.`
    : didYouMean(name, candidates);
  return context.error("unknown-type", `There is no type ${quote(path.join("::"))}.`, offset, hint).type;
}

export function resolveType(written: TypeReference, context: Context): Type {
  const isBare = written.arguments.length + written.parts.length === 0;
  return (isBare && typeAt(written.path, context)) || resolveConstructor(written, context);
}

/** A collection, map or tuple type, even if a class has its name. A plain `Set` takes any members. */
export function resolveConstructor(written: TypeReference, context: Context): Type {
  const [first = UNKNOWN, second = UNKNOWN] = written.arguments.map((argument) => resolveType(argument, context));
  const name = written.path.join("::");
  const isBare = written.arguments.length + written.parts.length === 0;
  const kind = COLLECTION_NAMES.find((candidate) => candidate === name);
  const arity = kind ? 1 : name === "Map" ? 2 : 0;
  if (!isBare && (written.arguments.length !== arity || (arity > 0 && written.parts.length > 0))) {
    const form = kind ? `${name}(Type)` : arity > 0 ? "Map(Key, Value)" : "Tuple(name : Type, …)";
    return context.error("type-arguments", `This type is written ${form}.`, written.start).type;
  }
  if (kind) return collectionType(kind, first);
  if (name === "Map") return { kind: "map", key: first, value: second };
  if (name !== "Tuple" && name !== "TupleType") return reportUnknownType(written.path, written.start, context);
  const parts = written.parts.map(({ name, type }) => [name, type ? resolveType(type, context) : UNKNOWN] as const);
  return isBare ? UNKNOWN : { kind: "tuple", parts: new Map(parts) };
}
