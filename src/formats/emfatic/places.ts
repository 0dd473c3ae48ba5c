import type { Position, SourceText } from "../../diagnostics/index.js";
import type { EClass, EObject, EStructuralFeature, Initializer, Origin } from "../../ecore/index.js";

/** Makes the objects of one file, and knows where each of them and their values stand. */
export class Places implements Origin {
  readonly #valueOffsets = new Map<number, Record<string, number | undefined>>();

  constructor(readonly source: SourceText) {}

  create<T extends EObject>(eClass: EClass<T>, offset: number, values?: Initializer<T>): T {
    const object = eClass.create(values);
    object.$origin = this;
    object.$offset = offset;
    return object;
  }

  /** Notes where the values of `features` stand. */
  mark(object: EObject, features: readonly string[], offset: number | undefined): void {
    if (offset === undefined) return;
    const offsets = this.#valueOffsets.get(object.$offset) ?? Object.create(null);
    for (const feature of features) offsets[feature] = offset;
    this.#valueOffsets.set(object.$offset, offsets);
  }

  locate(offset: number, feature?: EStructuralFeature): Position {
    return this.source.positionAt(this.#valueOffsets.get(offset)?.[feature?.name ?? ""] ?? offset);
  }
}
