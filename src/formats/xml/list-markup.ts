// The markup of a feature's values is kept by index. When the feature has been edited, it must follow its values.
import { asList, type EObject, type FeatureMapEntry, readStored, type Slot } from "../../ecore/index.js";
import type { ObjectMarkup, ValueMarkup } from "./layout.js";

export function valuesOf(owner: EObject, slot: Slot): unknown[] {
  const list = asList(slot, readStored(owner, slot));
  return slot.isFeatureMap ? (list as FeatureMapEntry[]).map(({ value }) => value) : [...list];
}

/** Moves markup to the present index of its value. That of values which are gone comes after the list's end. */
export function followValues(owner: EObject, { values, orders }: ObjectMarkup): void {
  for (const [feature, before] of orders ?? []) {
    const slot = owner.$table.slotOf(feature);
    if (!slot) continue;
    const now = valuesOf(owner, slot);
    if (now.length === before.length && now.every((value, index) => value === before[index])) continue;
    const places = placesIn(now, before, !slot.isReference);
    const moved: ValueMarkup[] = [];
    values?.get(feature)?.forEach((markup, index) => {
      moved[places[index] ?? now.push(before[index]) - 1] = markup;
    });
    values?.set(feature, moved);
    orders?.set(feature, now);
  }
}

/** Where each of `before` is in `now`. A new value may inherit from one that it has replaced. */
function placesIn(now: readonly unknown[], before: readonly unknown[], inherits: boolean): (number | undefined)[] {
  const free = new Map<unknown, number[]>();
  for (let index = now.length - 1; index >= 0; index--) {
    if (!free.get(now[index])?.push(index)) free.set(now[index], [index]);
  }
  // A link into another file has been replaced by its target since it was first followed.
  const found = before.map((value) => (free.get(value) ?? free.get(targetOf(value)))?.pop());
  if (!inherits) return found;
  const taken = new Set(found);
  return found.map((place, index) => place ?? (index < now.length && !taken.has(index) ? index : undefined));
}

function targetOf(value: unknown): EObject | undefined {
  return (value as EObject | null)?.$proxy?.resolve();
}
