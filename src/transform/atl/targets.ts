// The elements after a rule's `to`: how each is made, and how it is filled.
import { type Diagnostic, didYouMean, error, quote, quoteList } from "../../diagnostics/index.js";
import { type EClass, EObject, isA, isConcrete, tableOf } from "../../ecore/index.js";
import { Collection, type Frame, type Scope, type TypeReference, type Value } from "../../ocl/index.js";
import { failing, flat, type Link, type TargetModel, unknownFeature, within, XMI_ID } from "../engine/index.js";
import { AtlCompiler } from "./compiler.js";
import type { Context } from "./context.js";
import type { MergedTarget, Placed } from "./inheritance.js";
import { type Binding, placeOf } from "./syntax/ast.js";

/** `place` is the target's among those of a `foreach`. */
type Bind = (target: EObject, frame: Frame, place: number) => void;

export interface CompiledTarget {
  create(link: Link, frame: Frame): Value;
  bind(target: Value, frame: Frame): void;
}

export function findClass({ world }: Context, { type, source }: Placed<{ type: TypeReference }>): EClass | Diagnostic {
  const at = () => source.positionAt(type.start);
  const found = type.path.length > 1 ? world.findType(type.path, at) : undefined;
  if (isA(found, "EClass") || (found && !(found instanceof EObject))) return found;
  const hint = found ? undefined : "Write the metamodel before the class: 'Families!Member'.";
  return error("not-a-class", `${quote(type.path.join("!"))} is no class of a metamodel.`, at(), hint);
}

function findOutput({ world }: Context, element: MergedTarget, type: EClass): TargetModel | Diagnostic {
  const { model, source } = element;
  const at = source.positionAt(model?.start ?? element.type.start);
  const { outputs } = world;
  if (!isConcrete(type)) {
    const concrete = world.tablesBelow(type).flatMap(({ eClass, name }) => (isConcrete(eClass) ? name : []));
    const hint = concrete.length > 0 ? `Take ${quoteList(concrete.sort())}.` : undefined;
    return error("abstract-class", `Class ${quote(type.name)} is abstract, so none can be made.`, at, hint);
  }
  if (!model) {
    const [metamodel = ""] = element.type.path;
    const message = `${quote(metamodel)} is the metamodel of no output.`;
    return world.outputFor(type, metamodel) ?? error("not-an-output", message, at, "See the line with 'create'.");
  }
  const names = outputs.map(({ name }) => name);
  return (
    outputs.find(({ name }) => name === model.name)?.model ??
    error("unknown-model", `There is no output ${quote(model.name)}.`, at, didYouMean(model.name, names))
  );
}

function compileBinding(context: Context, binding: Placed<Binding>, scope: Scope, isForEach: boolean): Bind {
  const { links, machine } = context;
  const locate = () => placeOf(binding);
  const evaluate = new AtlCompiler(binding.source, context).compile(binding.value, scope);
  const set = context.editor.setter({
    feature: binding.name,
    replaces: machine.bindingReplaces || binding.isAssignment,
    locate,
  });
  const step = (): string => `in the binding of ${quote(binding.name)}`;
  const resolves = !(machine.bindingReplaces && binding.isAssignment);
  return (target, frame, place) => {
    try {
      let value = evaluate(frame);
      if (isForEach && value instanceof Collection) value = value.at(place) ?? null;
      set(target, resolves && typeof value === "object" ? links.resolve(value) : value);
    } catch (thrown) {
      throw within(thrown, locate, step);
    }
  };
}

/** `-> (x.f)` adds the target to the feature `f` of what `x` resolves to. */
function compileReverse(context: Context, { place, source }: MergedTarget["reverseBindings"][0], scope: Scope): Bind {
  const locate = () => source.positionAt(place.start);
  if (place.kind !== "property") {
    context.report(error("unsupported", "A reverse binding must name a feature, as in 'x.children'.", locate()));
    return () => {};
  }
  const evaluate = new AtlCompiler(source, context).compile(place.source, scope);
  const set = context.editor.setter({ feature: place.name, replaces: false, locate });
  return (target, frame) => {
    for (const owner of flat(context.links.resolve(evaluate(frame)))) if (owner instanceof EObject) set(owner, target);
  };
}

function compileMaker(context: Context, element: MergedTarget, isMade: boolean): (link: Link) => EObject {
  const type = findClass(context, element);
  if (!(type instanceof EObject)) return context.postpone(type);
  const table = tableOf(type);
  for (const binding of element.bindings) {
    // What is not made here may be of a subclass.
    const tables = isMade ? [table] : context.world.tablesBelow(type);
    if (binding.name === XMI_ID || tables.some((one) => one.slotNamed(binding.name))) continue;
    context.postpone(unknownFeature(table, binding.name, placeOf(binding)));
  }
  const output = findOutput(context, element, type);
  if ("create" in output) return (link) => output.create(table, link);
  return isMade ? context.postpone(output) : failing(output);
}

/** `isMade` is false for a target of an abstract rule, and for one that refining mode takes the source for. */
export function compileTarget(context: Context, element: MergedTarget, scope: Scope, isMade: boolean): CompiledTarget {
  const { forEach } = element;

  const make = compileMaker(context, element, isMade);
  const inner = forEach ? scope.with(forEach.name) : scope;
  const binds = [
    ...(context.machine.ignoresReverseBindings ? [] : element.reverseBindings).map((reverse) =>
      compileReverse(context, reverse, inner),
    ),
    ...element.bindings.map((binding) => compileBinding(context, binding, inner, !!forEach)),
  ];
  const bindOne = (target: Value, frame: Frame, place = 0): void => {
    for (let index = 0; index < binds.length; index++) (binds[index] as Bind)(target as EObject, frame, place);
  };
  if (!forEach) return { create: make, bind: bindOne };

  const members = new AtlCompiler(element.source, context).collection(forEach.collection, scope);
  return {
    create: (link, frame) =>
      new Collection(
        "Sequence",
        members(frame).items.map(() => make(link)),
      ),
    bind(targets, frame) {
      const collection = members(frame);
      for (const [place, target] of (targets as Collection).items.entries()) {
        frame.variables[scope.size] = collection.at(place) ?? null;
        bindOne(target, frame, place);
      }
    },
  };
}
