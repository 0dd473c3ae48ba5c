import { type Position, SourceText } from "../../diagnostics/index.js";
import { type EStringToStringMapEntry, positionOf } from "../../ecore/index.js";

/** What may stand between a value's place and its text: a key, and a quote or the end of a tag. */
const OPENING = /(?:"(?:\\.|[^"\\])*"\s*:\s*|[\w:]+\s*=\s*)?["']|<[^>]*>/y;
/** How one character is spelt in XML, in Emfatic and in JSON. */
const SPELLINGS = [/&#?\w+;|\r\n|./suy, /\\"|\r\n|./suy, /\\ud[89ab]\w\w\\u\w{4}|\\u\w{4}|\\.|./isuy];

/** Where each code unit of `value` is spelt in `text`, and then where it ends. Undefined if it is not spelt there. */
function spellingOffsets(value: string, text: string, start: number, spelling: RegExp): number[] | undefined {
  const offsets: number[] = [];
  spelling.lastIndex = start;
  while (offsets.length < value.length) {
    const match = spelling.exec(text);
    if (!match) return undefined;
    const { 0: spelt, index } = match;
    const character = String.fromCodePoint(value.codePointAt(offsets.length) as number);
    const isLiteral = value.startsWith(spelt, offsets.length);
    // XML reads a tab or a line break in an attribute as a space.
    if (!isLiteral && spelt.length === 1 && spelt.trim() !== character.trim()) return undefined;
    offsets.push(...Array<number>((spelt === "\r\n" && isLiteral ? spelt : character).length).fill(index));
  }
  return [...offsets, spelling.lastIndex];
}

/** The OCL in an annotation. A position in it is one in the metamodel's file, with an excerpt that has no escapes. */
export class AnnotationText extends SourceText {
  readonly #detail: EStringToStringMapEntry;

  constructor(detail: EStringToStringMapEntry, fallbackName: string) {
    super(fallbackName, detail.value ?? "");
    this.#detail = detail;
  }

  override positionAt(offset: number): Position {
    const own = super.positionAt(offset);
    const outer = positionOf(this.#detail, this.#detail.$table.slotNamed("value")?.feature);
    if (outer?.line === undefined) return own;
    return { ...(this.#positionWithin(outer, offset) ?? outer), excerpt: own.excerpt };
  }

  #positionWithin(outer: Position, offset: number): Position | undefined {
    const file = this.#detail.$origin?.source;
    if (!file) return undefined;
    OPENING.lastIndex = file.offsetOf(outer);
    if (!OPENING.test(file.text)) return undefined;
    for (const spelling of SPELLINGS) {
      const place = spellingOffsets(this.text, file.text, OPENING.lastIndex, spelling)?.[offset];
      if (place !== undefined) return file.positionAt(place);
    }
    return undefined;
  }
}
