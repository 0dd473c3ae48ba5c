import { read, splice, write } from "./access.js";
import { gapIn, type ListGap } from "./list-gap.js";
import type { EObject } from "./object.js";
import type { Slot } from "./slot.js";
import { ownList } from "./storage.js";

type Method = (...args: unknown[]) => unknown;

const views = new WeakMap<unknown[], unknown[]>();
const ARRAY_METHODS = Array.prototype as unknown as Record<string | symbol, unknown>;

/**
 * Makes a list behave as an array whose edits go through the kernel. The kernel itself works on the plain arrays, so
 * only the lists that a program touches cost a Proxy.
 */
class ListEditor implements ProxyHandler<unknown[]> {
  constructor(
    readonly owner: EObject,
    readonly slot: Slot,
  ) {}

  get(list: unknown[], key: string | symbol, view: unknown[]): unknown {
    const gap = gapIn(this.owner, this.slot);
    const early = gap && this.#getAcross(gap, key);
    if (early !== undefined) return early;
    const value = (list as unknown as Record<string | symbol, unknown>)[key];
    if (typeof value !== "function" || key === "constructor" || value !== ARRAY_METHODS[key]) return value;
    return this.#mutator(list, key, view) ?? value.bind(list);
  }

  /** What a loop needs to remove members one by one. Anything else closes the gap, and gives undefined. */
  #getAcross(gap: ListGap, key: string | symbol): unknown {
    if (key === "length") return gap.length;
    if (key === "shift" || key === "splice") return this.#mutator(gap.list, key, gap.list);
    if (key === "indexOf" && this.slot.unique) return this.#indexOf.bind(this, gap.list);
    const member = typeof key === "string" && /^(0|[1-9]\d*)$/.test(key) ? gap.at(Number(key)) : undefined;
    if (member === undefined) gap.close();
    return member;
  }

  #indexOf(list: unknown[], value: unknown, from?: number): number {
    const gap = gapIn(this.owner, this.slot);
    return gap && from === undefined ? gap.indexOf(value) : (gap?.close() ?? list).indexOf(value, from);
  }

  has(list: unknown[], key: string | symbol): boolean {
    return key in this.#whole(list);
  }

  ownKeys(list: unknown[]): (string | symbol)[] {
    return Reflect.ownKeys(this.#whole(list));
  }

  #whole(list: unknown[]): unknown[] {
    gapIn(this.owner, this.slot)?.close();
    return list;
  }

  set(list: unknown[], key: string | symbol, value: unknown): boolean {
    this.#whole(list);
    if (key === "length") {
      const length = Math.min(Number(value), list.length);
      this.#splice(list, length, list.length - length, []);
      return true;
    }
    const index = typeof key === "string" && /^\d+$/.test(key) ? Number(key) : Number.NaN;
    if (!(index <= list.length)) return false;
    const present = this.slot.unique ? list.indexOf(value) : -1;
    // In a unique list the two members change places, so that the usual swap of array items works.
    if (present >= 0 && index < list.length) this.#replace(list, list.with(present, list[index]).with(index, value));
    else this.#splice(list, index, index < list.length ? 1 : 0, [value]);
    return true;
  }

  deleteProperty(): boolean {
    return false;
  }

  #mutator(list: unknown[], key: string | symbol, view: unknown[]): Method | undefined {
    switch (key) {
      case "push":
      case "unshift":
        return (...items) => {
          this.#splice(list, key === "push" ? list.length : 0, 0, items);
          return this.#whole(list).length;
        };
      case "pop":
      case "shift":
        return () => this.#splice(list, key === "pop" ? Math.max(0, list.length - 1) : 0, 1, [])[0];
      case "splice":
        return (...args) => {
          const from = Math.trunc(Number(args[0])) || 0;
          const { length } = gapIn(this.owner, this.slot) ?? list;
          const start = from < 0 ? Math.max(0, length + from) : Math.min(from, length);
          const count = args.length === 1 ? length : Math.max(0, Math.trunc(Number(args[1])) || 0);
          return this.#splice(list, start, count, args.slice(2));
        };
      case "sort":
      case "reverse":
      case "fill":
      case "copyWithin":
        return (...args) => {
          this.#replace(list, (ARRAY_METHODS[key] as Method).apply([...list], args) as unknown[]);
          return view;
        };
      default:
        return undefined;
    }
  }

  #splice(list: unknown[], start: number, count: number, items: unknown[]): unknown[] {
    const gap = count === 1 ? gapIn(this.owner, this.slot) : undefined;
    const removed = gap && start < gap.length ? [gap.at(start)] : this.#whole(list).slice(start, start + count);
    if (this.slot.body) write(this.owner, this.slot, list.toSpliced(start, count, ...items));
    else splice(this.owner, this.slot, start, removed.length, items);
    this.#catchUp(list);
    return removed;
  }

  #replace(list: unknown[], values: unknown[]): void {
    write(this.owner, this.slot, values);
    this.#catchUp(list);
  }

  /** A computed list is a snapshot, which must show its own edits. */
  #catchUp(list: unknown[]): void {
    if (this.slot.isPlain) return;
    const now = read(this.owner, this.slot) as unknown[];
    if (now === list) return;
    list.length = 0;
    for (const value of now) list.push(value);
  }
}

/** A feature's value as programs see it: a list can be edited in place. */
export function readProperty(object: EObject, slot: Slot): unknown {
  const gap = slot.many && slot.isPlain && object.$pending === null ? gapIn(object, slot) : undefined;
  if (gap) return viewOf(object, slot, gap.list);
  const value = read(object, slot);
  if (!slot.many) return value;
  if (!slot.isPlain && value !== object.$values[slot.index]) {
    const snapshot = [...(value as Iterable<unknown>)];
    return slot.derived && !slot.view ? Object.freeze(snapshot) : new Proxy(snapshot, new ListEditor(object, slot));
  }
  return viewOf(object, slot, ownList(object, slot));
}

function viewOf(object: EObject, slot: Slot, list: unknown[]): unknown[] {
  let view = views.get(list);
  if (!view) {
    view = new Proxy(list, new ListEditor(object, slot));
    views.set(list, view);
  }
  return view;
}
