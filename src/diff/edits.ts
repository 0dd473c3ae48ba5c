// What differs between two models whose objects are paired.
import { asList, EObject, FragmentNamer, isSet, NONE, read, readStored, type Slot, xmlDetail } from "../ecore/index.js";
import { contentEntries, resolveUri } from "../formats/index.js";
import type { Pairing } from "./pairing.js";
import { longestRising, missingFrom, sameItems } from "./sequences.js";
import { counterpart, entryName, sameClass } from "./side.js";

/** An object and its place in the list that holds it. */
export interface Placed {
  readonly object: EObject;
  readonly index: number;
}

export interface TreeEdit {
  readonly kind: "add" | "delete" | "move";
  readonly before?: Placed;
  readonly after?: Placed;
  /** It is a move within one list. */
  readonly isReordered?: boolean;
}

export interface Values {
  readonly object: EObject;
  /** Absent where the object's class has no such feature. */
  readonly slot: Slot | undefined;
  readonly values: readonly unknown[];
}

export interface ValueEdit {
  readonly kind: "change";
  readonly feature: string;
  readonly before: Values;
  readonly after: Values;
  readonly removed: readonly unknown[];
  readonly added: readonly unknown[];
  /** The values that stay have another order. */
  readonly isReordered: boolean;
}

export type Edit = TreeEdit | ValueEdit;

/** Stands for the feature where an object has changed its class. */
export const CLASS_FEATURE = "xsi:type";

const isOrdered = (slot: Slot | undefined): boolean => slot?.feature.ordered ?? true;

function valuesOf(object: EObject, slot: Slot | undefined): Values {
  const isUnset = !slot || (slot.unsettable && !isSet(object, slot));
  return { object, slot, values: isUnset ? NONE : asList(slot, readStored(object, slot)) };
}

export class EditFinder {
  readonly edits: Edit[] = [];
  readonly #namer = new FragmentNamer();
  readonly #linkKeys = new Map<string, unknown>();
  /** The places of the objects that left their lists. */
  readonly #left = new Map<EObject, number>();
  readonly #arrived: Placed[] = [];

  constructor(readonly pairing: Pairing) {
    const { first, second } = pairing;
    this.#compareLists(first.resource.roots, second.resource.roots, true);
    for (const a of first.objects) {
      const b = first.partnerOf(a);
      if (b) this.#compareObjects(a, b);
    }
    // What came out of a deleted object, or went into a new one, is in no list that was compared.
    for (const side of [first, second]) {
      for (const owner of side.objects.filter((object) => !side.partnerOf(object))) {
        for (const list of side.shapeOf(owner).lists) {
          side.childrenOf(owner, list).forEach((object, index) => {
            if (side.partnerOf(object)) this.#noteGone({ object, index });
          });
        }
      }
    }
    for (const after of this.#arrived) {
      const object = second.partnerOf(after.object) as EObject;
      this.edits.push({ kind: "move", before: { object, index: this.#left.get(object) as number }, after });
    }
  }

  /** The object is not in the answering list of the other model. */
  #noteGone(placed: Placed): void {
    const isFirst = this.pairing.first.has(placed.object);
    if (!this.pairing.partnerOf(placed.object))
      this.edits.push(isFirst ? { kind: "delete", before: placed } : { kind: "add", after: placed });
    else if (isFirst) this.#left.set(placed.object, placed.index);
    else this.#arrived.push(placed);
  }

  #compareLists(lefts: readonly EObject[], rights: readonly EObject[], hasOrder: boolean): void {
    const { first } = this.pairing;
    // A feature map holds the children of several features.
    const stays = (a: EObject, b: EObject | undefined): boolean =>
      b !== undefined &&
      first.partnerOf(a) === b &&
      (a.$resource !== null || a.$containment?.name === b.$containment?.name);
    if (lefts.length === rights.length && lefts.every((a, index) => stays(a, rights[index]))) return;
    const places = new Map<unknown, number>(rights.map((b, index) => [b, index]));
    const kept: [Placed, Placed][] = [];
    for (const [index, object] of lefts.entries()) {
      const at = places.get(first.partnerOf(object)) ?? -1;
      if (stays(object, rights[at])) {
        kept.push([
          { object, index },
          { object: rights[at] as EObject, index: at },
        ]);
        places.delete(rights[at]);
      } else this.#noteGone({ object, index });
    }
    for (const index of places.values()) this.#noteGone({ object: rights[index] as EObject, index });
    const unmoved = hasOrder ? longestRising(kept.map(([, after]) => after.index)) : undefined;
    for (const [at, [before, after]] of kept.entries())
      if (unmoved && !unmoved.has(at)) this.edits.push({ kind: "move", before, after, isReordered: true });
  }

  #compareObjects(a: EObject, b: EObject): void {
    const { first, second } = this.pairing;
    const [shape, otherShape] = [first.shapeOf(a), second.shapeOf(b)];
    const isSameTable = a.$table === b.$table;
    if (!sameClass(a, b)) {
      const classOf = (object: EObject): Values => ({ object, slot: undefined, values: [object.$table.name] });
      this.#compareValues(CLASS_FEATURE, classOf(a), classOf(b));
    }
    for (const slot of shape.values) {
      // Nearly all values are plain and the same.
      const x = a.$values[slot.index];
      const y = b.$values[slot.index];
      if (isSameTable && (Object.is(x, y) || (slot.isReference && this.#isSameLink(x, y)))) continue;
      this.#compareSlots(a, slot, b, counterpart(slot, a, b));
    }
    for (const list of shape.lists) this.#compareContents(a, list, b, counterpart(list, a, b));
    if (isSameTable) return;
    for (const slot of otherShape.values) if (!counterpart(slot, b, a)) this.#compareSlots(a, undefined, b, slot);
    for (const list of otherShape.lists) if (!counterpart(list, b, a)) this.#compareContents(a, undefined, b, list);
  }

  #isSameLink(x: unknown, y: unknown): boolean {
    const { first } = this.pairing;
    if (x instanceof EObject) return y !== undefined && first.has(x) && first.partnerOf(x) === y;
    if (!Array.isArray(x) || !Array.isArray(y)) return false;
    return x.length === y.length && x.every((target, index) => this.#isSameLink(target, y[index]));
  }

  #compareSlots(a: EObject, slot: Slot | undefined, b: EObject, other: Slot | undefined): void {
    if (!(slot && isSet(a, slot)) && !(other && isSet(b, other))) return;
    // Ecore reads an unset `literal` as the name, so it makes no difference to spell that out.
    if (slot?.body && other && !slot.isReference && a.$table.isMeta && read(a, slot) === read(b, other)) return;
    this.#compareValues((slot ?? (other as Slot)).name, valuesOf(a, slot), valuesOf(b, other));
  }

  #compareContents(a: EObject, list: Slot | undefined, b: EObject, other: Slot | undefined): void {
    const { first, second } = this.pairing;
    if (!(list && a.$values[list.index]) && !(other && b.$values[other.index])) return;
    const editsBefore = this.edits.length + this.#left.size + this.#arrived.length;
    this.#compareLists(first.childrenOf(a, list), second.childrenOf(b, other), isOrdered(list));
    const [rest, otherRest] = [first.restOf(a, list), second.restOf(b, other)];
    if (!rest && !otherRest) return;
    for (const name of new Set([...(rest?.keys() ?? []), ...(otherRest?.keys() ?? [])])) {
      const none = { slot: (rest?.get(name) ?? otherRest?.get(name))?.slot, values: NONE };
      this.#compareValues(
        name,
        { object: a, ...(rest?.get(name) ?? none) },
        { object: b, ...(otherRest?.get(name) ?? none) },
      );
    }
    if (!list?.isFeatureMap || !other || editsBefore < this.edits.length + this.#left.size + this.#arrived.length)
      return;
    // The same entries may still follow each other differently. Attributes have no order.
    const orderOf = (object: EObject, slot: Slot): Values => ({
      object,
      slot,
      values: contentEntries(object, slot).map(entryName),
    });
    if (!holdsAttributes(list)) this.#compareValues(list.name, orderOf(a, list), orderOf(b, other));
  }

  #compareValues(feature: string, before: Values, after: Values): void {
    const oldKeys = before.values.map((value) => this.#keyOf(before.slot, value));
    const newKeys = after.values.map((value) => this.#keyOf(after.slot, value));
    if (sameItems(oldKeys, newKeys)) return;
    if (oldKeys.length <= 1 && newKeys.length <= 1) {
      const [removed, added] = [before.values, after.values];
      this.edits.push({ kind: "change", feature, before, after, removed, added, isReordered: false });
      return;
    }
    const [isRemoved, isAdded] = [missingFrom(oldKeys, newKeys), missingFrom(newKeys, oldKeys)];
    const removed = before.values.filter((_, index) => isRemoved[index]);
    const added = after.values.filter((_, index) => isAdded[index]);
    const isReordered =
      isOrdered(after.slot) &&
      !sameItems(
        oldKeys.filter((_, index) => !isRemoved[index]),
        newKeys.filter((_, index) => !isAdded[index]),
      );
    if (isReordered || removed.length + added.length > 0)
      this.edits.push({ kind: "change", feature, before, after, removed, added, isReordered });
  }

  /** Two values are equal if their keys are. */
  #keyOf(slot: Slot | undefined, value: unknown): unknown {
    if (value instanceof EObject) return value.$proxy ? this.#linkKey(value.$proxy) : this.#objectKey(value);
    if (Object.is(value, -0)) return "-0";
    return typeof value === "object" && value !== null && slot ? slot.valueType.format(value) : value;
  }

  #objectKey(target: EObject): unknown {
    const { first, second } = this.pairing;
    if (first.has(target)) return first.partnerOf(target) ?? target;
    const home = second.has(target) ? null : this.#namer.resourceOf(target);
    return home ? `${home.uri}#${this.#namer.fragmentOf(target, home)}` : target;
  }

  /** Links that are spelt alike are the same, also in a copy in another folder. Others are if they lead to one place. */
  #linkKey(link: NonNullable<EObject["$proxy"]>): unknown {
    if (!this.#linkKeys.has(link.written)) {
      const target = link.resolve();
      this.#linkKeys.set(link.written, target ? this.#objectKey(target) : resolveUri(link.written, link.from.uri));
    }
    return this.#linkKeys.get(link.written);
  }
}

const holdsAttributes = (map: Slot): boolean => xmlDetail(map.feature, "kind") === "attributeWildcard";
