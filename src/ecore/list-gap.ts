// Taking a member from the front of a long array moves all the others, so emptying a list that way would be quadratic.
// Instead, removals leave a gap, which the next removal moves along, and which closes when anyone asks for the list.
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";

/** Up to this many members, moving them all is quick. */
export const FEW_TO_MOVE = 8000;
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

const gaps = new WeakMap<EObject, Map<number, ListGap>>();
let openGaps = 0;

export function gapIn(object: EObject, slot: Slot): ListGap | undefined {
  return openGaps > 0 ? gaps.get(object)?.get(slot.index) : undefined;
}

export class ListGap {
  #start = 0;
  #size = 0;

  constructor(
    readonly owner: EObject,
    readonly slot: Slot,
    readonly list: unknown[],
  ) {
    gaps.set(owner, (gaps.get(owner) ?? new Map()).set(slot.index, this));
    openGaps++;
    const closed = (): unknown[] => this.close();
    const set = (value: unknown): void => {
      this.close();
      owner.$values[slot.index] = value;
    };
    Object.defineProperty(owner.$values, slot.index, { configurable: true, get: closed, set });
    // `console.log` looks past a list's Proxy.
    Object.defineProperty(list, INSPECT, { configurable: true, value: closed });
  }

  get length(): number {
    return this.list.length - this.#size;
  }

  at(index: number): unknown {
    return this.list[index < this.#start ? index : index + this.#size];
  }

  /** In a unique list. It looks near the gap first, where the next to go usually is. */
  indexOf(value: unknown): number {
    const { list } = this;
    for (let up = this.#start + this.#size, down = this.#start - 1; up < list.length || down >= 0; up++, down--) {
      if (up < list.length && list[up] === value) return up - this.#size;
      if (down >= 0 && list[down] === value) return down;
    }
    return -1;
  }

  take(index: number): unknown {
    const { list } = this;
    const size = this.#size;
    for (let at = this.#start; size > 0 && at < index; at++) list[at] = list[at + size];
    for (let at = this.#start - 1; size > 0 && at >= index; at--) list[at + size] = list[at];
    const value = list[index + size];
    this.#start = index;
    this.#size++;
    if (index + this.#size === list.length) this.close();
    return value;
  }

  close(): unknown[] {
    const { owner, slot, list } = this;
    gaps.get(owner)?.delete(slot.index);
    openGaps--;
    list.splice(this.#start, this.#size);
    Reflect.deleteProperty(list, INSPECT);
    Object.defineProperty(owner.$values, slot.index, { value: list, writable: true });
    return list;
  }
}
