import { type DynamicObject, EObject } from "../../ecore/index.js";
import { TargetModel } from "./models.js";

/** What became of what. Over a chain of transformations, it leads from the first model to the last. */
export interface Trace {
  /** All that was made from an object of an input, in the order of its making. */
  targetsOf(source: EObject): DynamicObject[];
  /** The objects of the inputs that a target was made from. */
  sourcesOf(target: EObject): DynamicObject[];
  /** The name of the rule that made a target. */
  ruleOf(target: EObject): string | undefined;
}

/** @internal `steps` holds the changeable models of each transformation of a chain, and `results` the objects that came out. */
export function traceOf(steps: readonly (readonly TargetModel[])[], results: () => Iterable<EObject>): Trace {
  const models = new Set(steps.flat());
  const modelOf = (object: EObject): TargetModel | undefined => {
    const model = TargetModel.of(object);
    return model && models.has(model) ? model : undefined;
  };

  const sourcesOf = (target: EObject): DynamicObject[] => {
    const reached = new Set(modelOf(target) ? [target] : []);
    for (const object of reached) {
      const model = modelOf(object);
      const original = model?.originalOf(object);
      for (const source of original ? [original] : (model?.makerOf(object)?.sources ?? [])) {
        if (source instanceof EObject) reached.add(source);
      }
    }
    return [...reached].filter((object) => !modelOf(object)) as DynamicObject[];
  };

  let targets: Map<EObject, EObject[]> | undefined;
  const invert = (): Map<EObject, EObject[]> => {
    const inverse = new Map<EObject, EObject[]>();
    for (const target of results()) {
      for (const source of sourcesOf(target)) {
        if (!inverse.get(source)?.push(target)) inverse.set(source, [target]);
      }
    }
    return inverse;
  };

  return {
    sourcesOf,
    targetsOf(source) {
      targets ??= invert();
      return [...(targets.get(source) ?? [])] as DynamicObject[];
    },
    ruleOf: (target) => modelOf(target)?.makerOf(target)?.rule.name,
  };
}
