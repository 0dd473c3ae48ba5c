// The steps that an edit takes in storage, exact enough to be taken back.
import type { Change } from "./changes.js";
import type { EObject } from "./object.js";
import type { Resource } from "./resource.js";
import type { Slot } from "./slot.js";

interface InSlot {
  readonly object: EObject;
  readonly slot: Slot;
}

/** `old` is as it was stored, so it is undefined for a feature that was unset. */
export type Step =
  | (InSlot & { readonly kind: Change["kind"]; readonly value: unknown; readonly old: unknown; readonly index: number })
  | (InSlot & { readonly kind: "explicit"; readonly old: boolean })
  | {
      readonly kind: "add-root" | "remove-root";
      readonly object: EObject;
      readonly resource: Resource<EObject>;
      readonly index: number;
    };

/** Each hears the steps of every edit to any model. Steps are kept only while there is one. */
export const journalReaders = new Set<(steps: readonly Step[]) => void>();
const steps: Step[] = [];

export function noteStep(step: Step): void {
  if (journalReaders.size > 0) steps.push(step);
}

export function endEdit(): void {
  if (steps.length === 0) return;
  const edit = steps.splice(0);
  for (const reader of journalReaders) reader(edit);
}
