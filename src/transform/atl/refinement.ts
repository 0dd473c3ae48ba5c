import { allContents, asList, type EClass, EObject, readStored, write } from "../../ecore/index.js";
import type { Link, TargetModel } from "../engine/index.js";
import type { AtlRule } from "./rule.js";

/** Refining mode: the output starts as a copy of the input, and rules change, replace or remove its objects. */
export class Refinement {
  readonly removed = new Set<EObject>();
  /** By the object that leaves, the link whose first target takes its place. */
  readonly #leaving = new Map<EObject, Link | null>();

  constructor(
    readonly model: TargetModel,
    readonly isTvm: boolean,
  ) {}

  /** Whether the rule's first target, of class `type`, is its source itself. If not, the source may have to go. */
  takesSource(rule: AtlRule, link: Link, type: EClass | undefined): boolean {
    const source = link.values[0] as EObject;
    if (source.$origin !== this.model) return false;
    const isDropped = rule.declaration.drops || (this.isTvm && rule.targetNames.length === 0);
    const isReplaced = this.isTvm && !isDropped && type !== rule.sourceTypes[0];
    if (isDropped || isReplaced) this.#leaving.set(source, isReplaced ? link : null);
    else this.model.attribute(source, link);
    return !isDropped && !isReplaced;
  }

  /** Leads the links to replaced objects to their successors, and clears those to removed ones. */
  settle(): void {
    const leaving = this.#leaving;
    if (!this.isTvm) {
      const isDisplaced = (object: EObject): boolean =>
        !object.$container && !!this.model.originalOf(object)?.$container;
      const tops = [...leaving.keys(), ...this.model.objects.filter(isDisplaced)];
      for (const object of allContents(tops)) leaving.set(object, null);
    }
    if (leaving.size === 0) return;
    for (const object of leaving.keys()) this.removed.add(object);
    for (const object of this.model.objects) this.#relink(object);
    leaving.clear();
  }

  #relink(object: EObject): void {
    const successor = (target: EObject): unknown =>
      this.#leaving.has(target) ? (this.#leaving.get(target)?.target(0) ?? null) : target;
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
