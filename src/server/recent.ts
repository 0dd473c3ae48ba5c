/** A cache that forgets what was used longest ago. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>();

  constructor(readonly capacity: number) {}

  get(key: string, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    if (this.#values.size > this.capacity) this.#values.delete(this.#values.keys().next().value as string);
    return value;
  }

  /** Likewise, but a failure is not kept. */
  load<T>(this: Recent<Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
    return this.get(key, () =>
      make().catch((problem) => {
        this.#values.delete(key);
        throw problem;
      }),
    );
  }
}
