import type { Position, SourceText } from "../../diagnostics/index.js";
import { type EObject, type EStructuralFeature, type Origin, positionOf } from "../../ecore/index.js";

/** An attribute's text as a reader has parsed it on its way. The tree's offsets count in the file. */
export interface ParsedValue {
  readonly grammar: unknown;
  readonly value: string;
  readonly tree: unknown;
}

/** A `.game` file. Its objects are numbered, since several may start at one token, and `$offset` holds the number. */
export class GameOrigin implements Origin {
  isEdited = false;
  readonly #places: { start: number; values: Map<string, number>; parsed: Map<string, ParsedValue[]> }[] = [];

  constructor(readonly source: SourceText) {}

  adopt(object: EObject, start: number): void {
    object.$origin = this;
    object.$offset = this.#places.push({ start, values: new Map(), parsed: new Map() }) - 1;
  }

  /** Notes where the value of a feature starts, or the first of a list. */
  mark(object: EObject, featureName: string, offset: number, parsed?: ParsedValue): void {
    const place = this.#places[object.$offset];
    if (!place?.values.has(featureName)) place?.values.set(featureName, offset);
    if (parsed) place?.parsed.set(featureName, [...(place.parsed.get(featureName) ?? []), parsed]);
  }

  parsedValues(object: EObject, featureName: string): readonly ParsedValue[] {
    return this.#places[object.$offset]?.parsed.get(featureName) ?? [];
  }

  startOf(object: EObject): number {
    return this.#places[object.$offset]?.start ?? 0;
  }

  locate(number: number, feature?: EStructuralFeature): Position {
    const place = this.#places[number];
    return this.source.positionAt(place?.values.get(feature?.name ?? "") ?? place?.start ?? 0);
  }
}

/** Of the root of a merged game, whose attributes come from several files. */
export class MergedOrigin implements Origin {
  constructor(
    readonly game: EObject,
    /** By feature, the game that an inherited value comes from. */
    readonly inherited: ReadonlyMap<string, EObject>,
  ) {}

  locate(_: number, feature?: EStructuralFeature): Position {
    return positionOf(this.inherited.get(feature?.name ?? "") ?? this.game, feature) ?? { file: "the game" };
  }
}

/** The object whose file holds the value that `object` has for a feature. */
export function holderOf(object: EObject, featureName: string): EObject {
  const origin = object.$origin;
  if (!(origin instanceof MergedOrigin)) return object;
  return holderOf(origin.inherited.get(featureName) ?? origin.game, featureName);
}
