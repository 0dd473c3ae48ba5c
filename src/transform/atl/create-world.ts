import { copyAll, type EObject, resolveAll } from "../../ecore/index.js";
import { type Inputs, type Model, SourceModel, TargetModel } from "../engine/index.js";
import { mayChangeInputs } from "./effects.js";
import type { Metamodel } from "./metamodel.js";
import type { Program } from "./program.js";
import { refinedPair } from "./refinement.js";
import { World } from "./world.js";

/** They are copied together, so that the links between them lead to the copies. */
function copiesOf(originals: readonly SourceModel[]): Map<string, TargetModel> {
  for (const { objects } of originals.length > 1 ? originals : []) objects.forEach(resolveAll);
  const copies = copyAll([...new Set(originals.flatMap(({ resource }) => resource.roots))]);
  return new Map(
    originals.map(({ name, objects }) => {
      const model = new TargetModel(name);
      for (const original of objects) model.adoptCopy(copies.get(original) as EObject, original);
      return [name, model];
    }),
  );
}

/** An input that the program may change is copied, and refining mode's copy is an output as well. */
export function createWorld(program: Program, inputs: Inputs, metamodels: ReadonlyMap<string, Metamodel>): World {
  const { main, machine } = program;
  const refined = refinedPair(main);
  const originals = Array.from(inputs, ([name, resource]) => new SourceModel(name, resource));
  const copies = copiesOf(
    mayChangeInputs(program) ? originals : originals.filter(({ name }) => name === refined?.input),
  );
  const seenAs = (original: SourceModel): Model => {
    const { name, resource } = original;
    const copy = copies.get(name);
    // EMFVM keeps what refining rules make out of sight until the end.
    return copy && name === refined?.input && !machine.showsRefinements
      ? new SourceModel(name, resource, [...copy.objects])
      : (copy ?? original);
  };
  return new World(
    machine,
    metamodels,
    originals.map((original) => ({
      name: original.name,
      model: seenAs(original),
      metamodel: main.inputs.find(({ name }) => name === original.name)?.metamodel.name,
    })),
    main.outputs.map(({ name, metamodel }) => ({
      name,
      model: (name === refined?.output && copies.get(refined.input)) || new TargetModel(name),
      metamodel: metamodel.name,
    })),
  );
}
