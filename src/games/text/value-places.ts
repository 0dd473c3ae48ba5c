// Finds an attribute's text again in a file that spells it with escapes, as XML and JSON do.
import type { Position } from "../../diagnostics/index.js";
import { type EObject, type EStructuralFeature, positionOf } from "../../ecore/index.js";

/** How far after the feature's place its value may start. */
const SEARCHED_CHARACTERS = 2000;
const ESCAPE = /&#?\w+;|\\u[\da-fA-F]{4}|\\[\\'"/bfnrt]|\r\n/y;

/** The offset in `text` of each character of `value`, and of its end, if `value` is spelt from `start` on. */
function align(text: string, start: number, value: string): number[] | undefined {
  const offsets: number[] = [];
  let at = start;
  for (const character of value.split("")) {
    offsets.push(at);
    ESCAPE.lastIndex = at;
    if (ESCAPE.test(text)) at = ESCAPE.lastIndex;
    else if (text[at] === character || (character === " " && /\s/.test(text[at] ?? ""))) at++;
    else return undefined;
  }
  return [...offsets, at];
}

/** Gives the place of an offset in `value`, or failing that the place of the feature. */
export function placesIn(
  object: EObject,
  feature: EStructuralFeature,
  value: string,
): (offset: number) => Position | undefined {
  const source = object.$origin?.source;
  const search = (place: Position): number[] => {
    const from = source?.offsetOf(place) ?? 0;
    for (const { index } of source?.text.slice(from, from + SEARCHED_CHARACTERS).matchAll(/["'>]/g) ?? []) {
      const offsets = source && align(source.text, from + index + 1, value);
      if (offsets && /["'<]/.test(source.text[offsets.at(-1) as number] ?? "")) return offsets;
    }
    return [];
  };
  let offsets: number[] | undefined;
  return (offset) => {
    const place = positionOf(object, feature);
    offsets ??= place ? search(place) : [];
    const found = offsets[offset];
    return found === undefined ? place : source?.positionAt(found);
  };
}
