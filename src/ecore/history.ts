import { usageError } from "../diagnostics/index.js";
import { deliver, record } from "./changes.js";
import { markExplicit } from "./explicit-lists.js";
import { journalReaders, type Step } from "./journal.js";
import { linkIn, setContainer } from "./links.js";
import type { EObject } from "./object.js";
import type { Resource } from "./resource.js";
import type { Slot } from "./slot.js";
import { explicitLists, notePending, ownList, putInList, putSingle, takeFromList } from "./storage.js";

/** The other end of an opposite has a step of its own, so only containers and proxies need care here. */
function linked(object: EObject, slot: Slot, value: unknown): void {
  const { via, target } = linkIn(object, slot, value);
  if (target?.$proxy) notePending(object, slot);
  if (target && via.containment) setContainer(target, object, via);
}

function unlinked(object: EObject, slot: Slot, value: unknown): void {
  const { via, target } = linkIn(object, slot, value);
  if (via.containment && target?.$container === object) setContainer(target, null, via);
}

function takeBack(step: Step): void {
  const { object } = step;
  switch (step.kind) {
    case "add-root":
      step.resource.dropRoot(object);
      break;
    case "remove-root":
      step.resource.putRoot(object, step.index);
      break;
    case "add": {
      // Taking from a list marks it as set, which it may not have been.
      const wasExplicit = explicitLists.has(ownList(object, step.slot));
      unlinked(object, step.slot, takeFromList(object, step.slot, step.index));
      markExplicit(object, step.slot, wasExplicit);
      break;
    }
    case "remove":
      putInList(object, step.slot, step.old, step.index);
      linked(object, step.slot, step.old);
      break;
    case "set":
    case "unset": {
      const present = object.$values[step.slot.index];
      putSingle(object, step.slot, step.old);
      unlinked(object, step.slot, present);
      linked(object, step.slot, step.old);
      break;
    }
    case "reorder": {
      const list = ownList(object, step.slot);
      const present = list.splice(0);
      for (const value of step.old as unknown[]) list.push(value);
      record("reorder", object, step.slot, [...list], present);
      break;
    }
    case "explicit":
      markExplicit(object, step.slot, step.old);
  }
}

/** The objects whose place or values a step changes. */
function objectsOf(step: Step): EObject[] {
  if (!("value" in step) || step.kind === "reorder") return [step.object];
  const children = [step.old, step.value].flatMap((value) => {
    const link = value ? linkIn(step.object, step.slot, value) : undefined;
    return link?.via.containment && link.target ? [link.target] : [];
  });
  return [step.object, ...children];
}

/** Undo and redo for models. Each edit is one step, unless a transaction joins several. */
export class History {
  readonly #models: ReadonlySet<Resource<EObject>>;
  /** All that a step has touched. It may have left the models since, and an undo may bring it back. */
  #touched = new WeakSet<EObject>();
  readonly #done: (readonly Step[])[] = [];
  readonly #undone: (readonly Step[])[] = [];
  /** The steps of the transaction that is under way. */
  #open: Step[] | undefined;
  /** Takes the steps of an undo, which are no new edit. */
  #onTakenBack: ((steps: readonly Step[]) => void) | undefined;
  readonly #reader = (steps: readonly Step[]): void => this.#hear(steps);

  /** Records the edits to `models` from now until `close()`. */
  constructor(...models: [Resource<EObject>, ...Resource<EObject>[]]) {
    if (models.length === 0 || !models.every((model) => Array.isArray(model?.roots)))
      throw usageError(
        "wrong-call",
        "A History needs the models that it records.",
        "For an object, pass its eResource().",
      );
    this.#models = new Set(models);
    journalReaders.add(this.#reader);
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Runs `edit` as one step, and gives its result. If it throws, all that it did is taken back. It may nest. */
  transact<Result>(edit: () => Result): Result {
    if (!journalReaders.has(this.#reader)) throw usageError("wrong-call", "This History is closed.");
    const outer = this.#open;
    const steps = outer ?? [];
    const start = steps.length;
    this.#open = steps;
    try {
      const result = edit();
      if (result instanceof Promise)
        throw usageError("wrong-call", "A transaction cannot be async.", "Await what it needs before it starts.");
      return result;
    } catch (problem) {
      this.#takeBack(steps.splice(start));
      throw problem;
    } finally {
      this.#open = outer;
      if (!outer && steps.length > 0) this.#add(steps);
    }
  }

  /** Takes back the last step. False if there is none. */
  undo(): boolean {
    return this.#move(this.#done, this.#undone);
  }

  /** Takes back the last undo. False if there is none, or an edit has followed it. */
  redo(): boolean {
    return this.#move(this.#undone, this.#done);
  }

  /** Forgets all steps, and goes on recording. */
  clear(): void {
    this.#done.length = 0;
    this.#undone.length = 0;
    if (!this.#open) this.#touched = new WeakSet();
  }

  /** Forgets all steps, and stops recording. Until then, the models stay in memory. */
  close(): void {
    this.clear();
    journalReaders.delete(this.#reader);
  }

  #move(from: (readonly Step[])[], to: (readonly Step[])[]): boolean {
    if (this.#open) throw usageError("wrong-call", "Undo and redo cannot run within a transaction.");
    const steps = from.pop();
    if (steps) this.#takeBack(steps, (reverse) => to.push(reverse));
    return steps !== undefined;
  }

  #takeBack(steps: readonly Step[], onDone: (steps: readonly Step[]) => void = () => {}): void {
    this.#onTakenBack = onDone;
    try {
      for (const step of steps.toReversed()) takeBack(step);
      deliver();
    } finally {
      this.#onTakenBack = undefined;
    }
  }

  #hear(steps: readonly Step[]): void {
    const onTakenBack = this.#onTakenBack;
    this.#onTakenBack = undefined;
    if (!onTakenBack && !steps.some((step) => this.#concerns(step))) return;
    for (const step of steps) for (const object of objectsOf(step)) this.#touched.add(object);
    if (onTakenBack) onTakenBack(steps);
    else if (this.#open) for (const step of steps) this.#open.push(step);
    else this.#add(steps);
  }

  #add(steps: readonly Step[]): void {
    this.#done.push(steps);
    this.#undone.length = 0;
  }

  #concerns(step: Step): boolean {
    if ("resource" in step && this.#models.has(step.resource)) return true;
    if (objectsOf(step).some((object) => this.#touched.has(object))) return true;
    for (let next: EObject | null = step.object; next; next = next.$container)
      if (this.#touched.has(next) || (next.$resource && this.#models.has(next.$resource))) return true;
    return false;
  }
}
