// Finds the property or operation that a name means on one source.
import { EObject, type EOperation } from "../../ecore/index.js";
import { type Extent, evaluateAll } from "../compile/frame.js";
import { operationCaller, operationsNamed } from "../compile/model-access.js";
import type { Expression, Member, Span } from "../syntax/ast.js";
import { briefly } from "../values/print.js";
import {
  ANY,
  conforms,
  isIterable,
  metaType,
  STRING,
  type Type,
  typeFromValue,
  typeName,
  typeToValue,
  UNKNOWN,
  VOID,
} from "../values/types.js";
import { Invalid, type Value } from "../values/value.js";
import { coerce } from "./conformance.js";
import { type Context, spanOf, type Typed } from "./context.js";
import type { Definition } from "./definitions.js";
import { describeParameters, isAssignable, libraryNamesFor, overloadsFor, resultOf } from "./library-types.js";
import { tableOfType, typeOfElement } from "./model-types.js";

/** One meaning of an operation's name. */
export interface Candidate {
  /** `(Integer, String)`. */
  readonly parameters: string;
  /** Undefined if the arguments do not fit. When `isLenient`, it converts them or reports why it cannot. */
  apply(args: readonly Typed[], isLenient: boolean): Typed | undefined;
}

/** A node that calls `run` with the values of `operands`, unless one of them is invalid. */
export function bound(
  span: Span,
  operands: readonly Typed[],
  run: (self: Value, args: readonly Value[], extent: Extent) => Value,
): Expression {
  return {
    kind: "native",
    operands: operands.map(({ node }) => node),
    ...spanOf(span),
    link:
      ([evaluateSelf, ...rest]) =>
      (frame) => {
        const self = evaluateSelf?.(frame) ?? null;
        const args = self instanceof Invalid ? self : evaluateAll(rest, frame);
        return args instanceof Invalid ? args : run(self, args, frame.extent);
      },
  };
}

function nullSource({ node }: Typed, context: Context): Invalid {
  return new Invalid(`'${context.textOf(node) || "the source"}' is null`);
}

function applyDefinition(
  definition: Definition,
  source: Typed,
  member: Member,
  args: readonly Typed[],
  context: Context,
): Typed {
  const overriding = context.environment.definitions.dispatcher(definition);
  const isVirtual = !member.qualifier;
  const takesNull = definition.isStatic || definition.context === ANY || definition.context === VOID;
  const ifNull = nullSource(source, context);
  const node = bound(member, [source, ...args], (self, values, extent) =>
    self === null && !takesNull ? ifNull : (isVirtual ? overriding(self) : definition).run(self, values, extent),
  );
  return { node, type: definition.result() };
}

function declaredCandidate(
  name: string,
  types: readonly Type[],
  context: Context,
  make: (args: Typed[]) => Typed,
): Candidate {
  return {
    parameters: `(${types.map(typeName).join(", ")})`,
    apply(args, isLenient) {
      if (args.length !== types.length) return undefined;
      if (!isLenient && !args.every(({ type }, index) => isAssignable(type, types[index] as Type))) return undefined;
      return make(
        args.map((argument, index) =>
          coerce(argument, types[index] as Type, `Argument ${index + 1} of '${name}'`, context),
        ),
      );
    },
  };
}

export function definedCandidates(
  definitions: readonly Definition[],
  source: Typed,
  member: Member,
  context: Context,
): Candidate[] {
  return definitions.flatMap((definition) =>
    definition.parameters
      ? declaredCandidate(member.name, definition.parameters, context, (args) =>
          applyDefinition(definition, source, member, args, context),
        )
      : [],
  );
}

function modelCandidate(operation: EOperation, source: Typed, member: Member, context: Context): Candidate {
  const types = operation.eParameters.map((parameter) => typeOfElement(parameter));
  return declaredCandidate(member.name, types, context, (args) => {
    const call = operationCaller(operation, member.qualifier ? tableOfType(source.type) : undefined);
    const ifNull = nullSource(source, context);
    const node = bound(member, [source, ...args], (self, values) =>
      self instanceof EObject
        ? call(self, values)
        : self === null
          ? ifNull
          : new Invalid(`${briefly(self)} is no object`),
    );
    return { node, type: operation.eType ? typeOfElement(operation) : VOID };
  });
}

/** What `source.name(…)` may mean: a `def`, an operation of the class, or one of the library, in this order. */
export function operationCandidates(source: Typed, member: Member, context: Context): Candidate[] {
  const { definitions, dialect } = context.environment;
  const { name, nameStart } = member;
  const { type } = source;
  const call = (args: readonly Typed[], result: Type | undefined): Typed | undefined =>
    result && {
      type: result,
      node: {
        kind: "call",
        name,
        nameStart,
        source: source.node,
        arguments: args.map(({ node }) => node),
        isLibrary: true,
        ...spanOf(member),
      },
    };
  const table = tableOfType(type);
  const candidates = [
    ...definedCandidates(conforms(type, VOID) ? [] : definitions.find(type, name), source, member, context),
    ...(table ? operationsNamed(table, name) : []).map((operation) =>
      modelCandidate(operation, source, member, context),
    ),
    ...overloadsFor(dialect.library, type, name).map(
      (overload): Candidate => ({
        parameters: describeParameters(overload),
        apply: (args) =>
          call(
            args,
            resultOf(
              overload,
              type,
              args.map((argument) => argument.type),
            ),
          ),
      }),
    ),
  ];
  if (name !== "allInstances" || (type.kind !== "meta" && !table?.ecoreKinds.has("EClassifier"))) return candidates;
  const instances: Type = { kind: "collection", name: "Set", element: type.kind === "meta" ? type.instance : UNKNOWN };
  return [...candidates, { parameters: "()", apply: (args) => call(args, args.length === 0 ? instances : undefined) }];
}

const NAMES_OF_KINDS: Readonly<Record<string, string>> = { tuple: "Tuple", map: "Map", meta: "Class" };

const PARTS_OF_TYPES: Readonly<Record<string, (type: Type) => Type | undefined>> = {
  elementType: (type) => (type.kind === "collection" ? type.element : undefined),
  keyType: (type) => (type.kind === "map" ? type.key : undefined),
  valueType: (type) => (type.kind === "map" ? type.value : undefined),
};

function propertyOfType(source: Typed, instance: Type, member: Member): Typed | undefined {
  const read = (part: (type: Type) => Value): Expression =>
    bound(member, [source], (self) => {
      const type = typeFromValue(self);
      return type ? part(type) : new Invalid(`${briefly(self)} is no type`);
    });
  if (member.name === "name")
    return {
      node: read((type) => (type.kind === "collection" ? type.name : (NAMES_OF_KINDS[type.kind] ?? typeName(type)))),
      type: STRING,
    };
  const partOf = Object.hasOwn(PARTS_OF_TYPES, member.name) ? PARTS_OF_TYPES[member.name] : undefined;
  const part = partOf?.(instance);
  return part && { node: read((type) => typeToValue(partOf?.(type) ?? ANY)), type: metaType(part) };
}

export function findProperty(source: Typed, member: Member, context: Context): Typed | undefined {
  const { name, nameStart } = member;
  const { type } = source;
  const access = (result: Type): Typed => ({
    node: { kind: "property", name, nameStart, source: source.node, ...spanOf(member) },
    type: result,
  });
  if (type === UNKNOWN) return access(UNKNOWN);
  const part = type.kind === "tuple" ? type.parts.get(name) : undefined;
  if (part) return access(part);
  const definition = conforms(type, VOID)
    ? undefined
    : context.environment.definitions.find(type, name).find(({ parameters }) => !parameters);
  if (definition) return applyDefinition(definition, source, member, [], context);
  const ofType = type.kind === "meta" ? propertyOfType(source, type.instance, member) : undefined;
  if (ofType) return ofType;
  const slot = tableOfType(type)?.slotNamed(name);
  if (slot) return access(typeOfElement(slot.feature, slot.many));
  if (name === "oclContainer" || name === "oclContents")
    return operationCandidates(source, member, context).at(-1)?.apply([], false);
  // The older OCL let a leading underscore turn a keyword into a name.
  return name.startsWith("_") ? findProperty(source, { ...member, name: name.slice(1) }, context) : undefined;
}

export function propertyNames(type: Type, { environment }: Context): string[] {
  const own = type.kind === "tuple" ? [...type.parts.keys()] : (tableOfType(type)?.slots.map(({ name }) => name) ?? []);
  return [...own, ...environment.definitions.namesFor(type, false)];
}

export function operationNames(type: Type, { environment }: Context): string[] {
  const { definitions, dialect } = environment;
  return [
    ...definitions.namesFor(type, true),
    ...(tableOfType(type)?.operations.map(({ name }) => name ?? "") ?? []),
    ...(isIterable(type)
      ? [...Object.keys(dialect.iterations), "iterate"]
      : type.kind === "meta"
        ? ["allInstances"]
        : []),
    ...libraryNamesFor(dialect.library, type),
  ];
}
