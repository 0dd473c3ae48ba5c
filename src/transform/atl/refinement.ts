import { allContents, asList, EObject, readStored, write } from "../../ecore/index.js";
import type { Link, TargetModel } from "../engine/index.js";
import type { MergedRule } from "./inheritance.js";
import type { Machine } from "./machine.js";
import type { Header } from "./syntax/ast.js";

/** The input that is refined, and the output that it becomes: the first two of one metamodel. */
export function refinedPair({ isRefining, inputs, outputs }: Header): { input: string; output: string } | undefined {
  const pairs = isRefining ? outputs.flatMap((output) => inputs.map((input) => ({ input, output }))) : [];
  const pair = pairs.find(({ input, output }) => input.metamodel.name === output.metamodel.name) ?? pairs[0];
  return pair && { input: pair.input.name, output: pair.output.name };
}

/** What a rule does to the objects that it matches. */
export interface RefiningPlan {
  /** By target, the index of the source that is taken for it, or -1 if it is new. */
  readonly taken: readonly number[];
  /** The sources that leave the model, each with the index of the target that takes its place, or -1. */
  readonly leaving: readonly (readonly [source: number, successor: number])[];
}

/** Refining mode: the output starts as a copy of the input, and rules change, replace or remove its objects. */
export class Refinement {
  /** By the object that leaves, its successor. */
  readonly #leaving = new Map<EObject, EObject | null>();

  constructor(
    readonly model: TargetModel,
    readonly machine: Machine,
  ) {}

  /** EMFVM takes the first source for the first target. EMFTVM does so with each pair of one written class. */
  plan({ declaration: { modifiers, parameters, drops }, sources, targets }: MergedRule): RefiningPlan | undefined {
    const isExempt = modifiers.has("lazy")
      ? !modifiers.has("refining")
      : this.machine.refinesByReplacing && modifiers.has("nodefault");
    if (parameters || isExempt) return undefined;
    if (drops) return { taken: targets.map(() => -1), leaving: [[0, -1]] };
    if (!this.machine.refinesByReplacing)
      return { taken: targets.map((_, index) => (index === 0 ? 0 : -1)), leaving: [] };
    const taken = targets.map(({ successorOf, type }) =>
      sources.findIndex((source) => source.name === successorOf && source.type.path.join() === type.path.join()),
    );
    const fates = sources.map(
      ({ name }, index) => [index, targets.findIndex((one) => one.successorOf === name)] as const,
    );
    return { taken, leaving: fates.filter(([source]) => !taken.includes(source)) };
  }

  /** To be called when the link has its targets. */
  record({ taken, leaving }: RefiningPlan, link: Link): void {
    const own = (index: number): EObject | undefined => {
      const source = link.values[index];
      return source instanceof EObject && source.$origin === this.model ? source : undefined;
    };
    for (const source of taken.map(own)) if (source) this.model.attribute(source, link);
    for (const [index, successor] of leaving) {
      const source = own(index);
      if (source) this.#leaving.set(source, link.target(successor) as EObject | null);
    }
  }

  /** Leads the links to replaced objects to their successors, and clears those to removed ones. */
  settle(): void {
    const leaving = this.#leaving;
    if (!this.machine.refinesByReplacing) {
      const isDisplaced = (object: EObject): boolean =>
        !object.$container && !!this.model.originalOf(object)?.$container;
      const tops = [...leaving.keys(), ...this.model.objects.filter(isDisplaced)];
      for (const object of allContents(tops)) leaving.set(object, null);
    }
    if (leaving.size === 0) return;
    this.model.discard(leaving.keys());
    for (const object of this.model.objects) this.#relink(object);
    leaving.clear();
  }

  #relink(object: EObject): void {
    const successor = (target: EObject): unknown => (this.#leaving.has(target) ? this.#leaving.get(target) : target);
    for (const slot of object.$table.slots) {
      if (!slot.isReference || slot.isContainer || !slot.changeable || (slot.derived && slot.body)) continue;
      const targets = asList(slot, readStored(object, slot)) as readonly EObject[];
      if (this.#leaving.has(object)) {
        // On EMFTVM the children of what leaves become roots.
        if (slot.containment && targets.length > 0) write(object, slot, slot.many ? [] : null);
      } else if (targets.some((target) => this.#leaving.has(target))) {
        const kept = targets.map(successor).filter((target) => target instanceof EObject);
        write(object, slot, slot.many ? kept : (kept[0] ?? null));
      }
    }
  }
}
