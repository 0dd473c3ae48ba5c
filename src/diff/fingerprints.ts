// Numbers that stand for what objects hold, for finding those that are equal or alike. They only guide the matching:
// whatever is matched is then compared in full.
import { displayName, type EObject, nameSlotOf, type Slot } from "../ecore/index.js";
import type { Side } from "./side.js";

function mix(hash: number, more: number): number {
  const mixed = Math.imul(hash ^ more, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) + hash) | 0;
}

function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash | 0;
}

const nameHashes = new WeakMap<object, number>();

function hashName(named: { readonly name: string }): number {
  const hash = nameHashes.get(named) ?? hashText(named.name);
  nameHashes.set(named, hash);
  return hash;
}

export class Fingerprints {
  /** By `$mark`: the class, the attributes and the children. */
  readonly #content: Int32Array;
  /** The same, with the content of whatever the object and its children link to. */
  readonly #linked: Int32Array;
  /** The links that lead to the object, by the content of their owners. */
  readonly #incoming: Int32Array;
  /** The object's own attributes once more, hashed in another way. */
  readonly #check: Int32Array;
  #users: Map<EObject, [owner: EObject, slot: Slot][]> | undefined;

  constructor(readonly side: Side) {
    const { objects } = side;
    this.#content = new Int32Array(objects.length);
    this.#linked = new Int32Array(objects.length);
    this.#incoming = new Int32Array(objects.length);
    this.#check = new Int32Array(objects.length);
    this.#fromBelow(this.#content, (object) => {
      let hash = hashName(object.$table);
      let check = 0;
      this.eachValue(object, (slot, value) => {
        if (slot.isReference) return;
        const text = textOf(slot, value);
        hash = mix(hash, mix(hashName(slot), hashText(text)));
        check = hashText(text, check);
      });
      this.#check[object.$mark] = check;
      return hash;
    });
    this.#fromBelow(this.#linked, (object) => {
      const own = this.#content[object.$mark] as number;
      let hash = own;
      this.eachValue(object, (slot, value) => {
        if (!slot.isReference || value === null) return;
        const target = value as EObject;
        const isLocal = side.has(target);
        hash = mix(hash, mix(hashName(slot), this.#targetHash(target)));
        if (isLocal) this.#incoming[target.$mark] = (this.#incoming[target.$mark] as number) + mix(own, hashName(slot));
      });
      return hash;
    });
  }

  /** A number that equal objects share. It has 53 bits: with 32, some in a list of 50,000 would agree by chance. */
  keyOf({ $mark: mark }: EObject, extent: "content" | "links" | "all"): number {
    const hash = (extent === "content" ? this.#content : this.#linked)[mark] as number;
    const whole = extent === "all" ? mix(hash, this.#incoming[mark] as number) : hash;
    return whole * 2 ** 21 + ((this.#check[mark] as number) >>> 11);
  }

  #targetHash(target: EObject): number {
    const name = target.$proxy ? target.$proxy.written.replace(/^.*[/#]/, "") : displayName(target);
    return name !== undefined ? hashText(name) : this.side.has(target) ? (this.#content[target.$mark] as number) : 0;
  }

  /** Children come after their container, so going backwards needs no recursion. */
  #fromBelow(hashes: Int32Array, ownHash: (object: EObject) => number): void {
    for (let mark = hashes.length - 1; mark >= 0; mark--) {
      const object = this.side.objects[mark] as EObject;
      const hash = mix(ownHash(object), hashes[mark] as number);
      const parent = this.side.parentOf(object);
      hashes[mark] = hash;
      if (parent)
        hashes[parent.$mark] = mix(hashes[parent.$mark] as number, mix(hash, hashName(object.$containment as Slot)));
    }
  }

  /** Visits the attributes and links that are set. */
  eachValue(object: EObject, visit: (slot: Slot, value: unknown) => void): void {
    const { values, maps } = this.side.shapeOf(object);
    for (const slot of values) {
      const stored = object.$values[slot.index];
      if (stored === undefined) continue;
      if (slot.many) for (const value of stored as unknown[]) visit(slot, value);
      else if (stored !== null && (stored !== slot.defaultValue || slot.unsettable)) visit(slot, stored);
    }
    for (const map of maps)
      for (const { slot, values: entries } of this.side.restOf(object, map)?.values() ?? [])
        for (const value of entries) visit(slot, value);
  }

  #usersOf(object: EObject): readonly [EObject, Slot][] {
    if (!this.#users) {
      const users = new Map<EObject, [EObject, Slot][]>();
      for (const owner of this.side.objects) {
        this.eachValue(owner, (slot, value) => {
          const target = slot.isReference ? (value as EObject | null) : null;
          if (!target || !this.side.has(target) || this.side.partnerOf(target)) return;
          if (!users.get(target)?.push([owner, slot])) users.set(target, [[owner, slot]]);
        });
      }
      this.#users = users;
    }
    return this.#users.get(object) ?? [];
  }

  /**
   * What can be said of an object without a partner, apart from its name: a sorted number for each fact.
   * `identify` gives an object that has a partner the same number in both models.
   */
  traitsOf(object: EObject, identify: (other: EObject) => number | undefined): Int32Array {
    const { side } = this;
    const idOf = (other: EObject): number => (side.has(other) ? identify(other) : undefined) ?? this.#targetHash(other);
    const traits = [hashName(object.$table)];
    const name = nameSlotOf(object.$table);
    this.eachValue(object, (slot, value) => {
      if (slot === name || value === null) return;
      traits.push(mix(hashName(slot), slot.isReference ? idOf(value as EObject) : hashText(textOf(slot, value))));
    });
    for (const list of side.shapeOf(object).lists)
      for (const child of side.childrenOf(object, list)) traits.push(mix(hashName(list), idOf(child)));
    for (const [owner, slot] of this.#usersOf(object)) traits.push(mix(~hashName(slot), idOf(owner)));
    return Int32Array.from(traits).sort();
  }
}

function textOf(slot: Slot, value: unknown): string {
  return typeof value === "object" && value ? slot.valueType.format(value) : String(value);
}
