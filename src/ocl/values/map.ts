import { spend } from "../limits.js";
import { Collection } from "./collection.js";
import type { Value } from "./value.js";

/** Immutable. Keys keep the order in which they came. */
export class OclMap {
  private constructor(
    readonly keys: Collection,
    /** In the order of the keys. */
    readonly values: Collection,
  ) {}

  /** Of two entries with one key, the later value holds. */
  static of(entries: Iterable<readonly [Value, Value]>): OclMap {
    let keys = new Collection("Set", []);
    const values: Value[] = [];
    for (const [key, value] of entries) {
      keys = keys.plus([key]);
      values[keys.size > values.length ? values.length : keys.indexOf(key)] = value;
    }
    return new OclMap(keys, new Collection("Bag", values));
  }

  get size(): number {
    return this.keys.size;
  }

  get(key: Value): Value | undefined {
    return this.values.at(this.keys.indexOf(key));
  }

  entries(): [Value, Value][] {
    return this.keys.items.map((key, index) => [key, this.values.at(index) as Value]);
  }

  with(key: Value, value: Value): OclMap {
    const place = this.keys.indexOf(key);
    if (place < 0) return new OclMap(this.keys.plus([key]), this.values.plus([value]));
    spend(this.size);
    return new OclMap(this.keys, new Collection("Bag", this.values.items.with(place, value)));
  }

  filter(passes: (key: Value, value: Value) => boolean): OclMap {
    return OclMap.of(this.entries().filter(([key, value]) => passes(key, value)));
  }
}
