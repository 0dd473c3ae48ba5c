// A trace as a model, which can be saved and queried like any other.
import text from "../../metamodel/Trace.emf?raw";
import { create, type EClass, type EObject } from "../ecore/index.js";
import { sharedMetamodel } from "../workspace/index.js";
import { type Link, TargetModel, type Trace } from "./engine/index.js";

const tracePackage = sharedMetamodel("Trace.emf", text);

function make(className: string, values: object): EObject {
  return create(tracePackage().getEClassifier(className) as EClass, values);
}

/** One link for each application of a rule that has left one of `results`. */
export function traceModel(trace: Trace, results: readonly EObject[], transformations: readonly string[]): EObject {
  const groups = new Map<Link | EObject, EObject[]>();
  for (const target of results) {
    const maker = TargetModel.of(target)?.makerOf(target) ?? target;
    if (!groups.get(maker)?.push(target)) groups.set(maker, [target]);
  }
  const links = Array.from(groups.values(), (targets) => {
    const first = targets[0] as EObject;
    return make("Link", { rule: trace.ruleOf(first), sources: trace.sourcesOf(first), targets });
  });
  return make("Trace", { transformations, links });
}
