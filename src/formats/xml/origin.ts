import type { Position, SourceText } from "../../diagnostics/index.js";
import { type EObject, type EStructuralFeature, type Origin, type Resource, xmlName } from "../../ecore/index.js";

const TAG = /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(\/?)([^\s/>!?]+)(?:[^>"']|"[^"]*"|'[^']*')*>/gs;
/** How far into an element to look for the child that gives a feature's value. */
const SEARCHED_CHARACTERS = 20_000;

interface WrittenAttribute {
  readonly name: string;
  readonly offset: number;
  readonly spaceBefore: string;
}

/** The start tag at `offset`, and some of what follows it. */
function tagAt(source: SourceText, offset: number): string {
  let text = "";
  // No `<` stands within a tag.
  for (let length = 256; text.indexOf("<", 1) < 0; length *= 8) {
    text = source.slice(offset, offset + length);
    if (text.length < length) break;
  }
  return text;
}

/** The attributes of the start tag at `offset`. */
export function attributesAt(source: SourceText, offset: number): WrittenAttribute[] {
  const text = tagAt(source, offset);
  const tagName = /<[^\s/>]*/y;
  const pattern = /(\s+)([^\s=/>]+)\s*=\s*(?:"[^"]*"|'[^']*')/y;
  pattern.lastIndex = tagName.test(text) ? tagName.lastIndex : 0;
  const found: WrittenAttribute[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, spaceBefore = "", name = ""] = match;
    found.push({ name, spaceBefore, offset: offset + match.index + spaceBefore.length });
  }
  return found;
}

/** How a feature is found in a file, under its own name or that of ExtendedMetaData, and with any prefix. */
interface Search {
  readonly name: RegExp;
  /** Takes a start tag up to the feature's attribute. */
  readonly upToAttribute: RegExp;
}

function searchFor(feature: EStructuralFeature): Search {
  const names = [feature.name ?? "", xmlName(feature)].map((name) => name.replace(/\W/g, "\\$&"));
  const name = String.raw`(?:[^\s=:/>]*:)?(?:${names.join("|")})`;
  const others = String.raw`(?:\s+[^\s=/>]+\s*=\s*(?:"[^"]*"|'[^']*'))*?`;
  return {
    name: new RegExp(`^${name}$`),
    upToAttribute: new RegExp(String.raw`<[^\s/>]*${others}\s+(?!xmlns:|xsi:|xmi:)(?=${name}\s*=)`, "y"),
  };
}

/** Objects keep only the offset of their tag. The places of their values are found again when a message needs one. */
export class XmlOrigin implements Origin {
  isEdited = false;
  readonly #searches = new Map<EStructuralFeature, Search>();

  constructor(readonly source: SourceText) {}

  locate(offset: number, feature?: EStructuralFeature): Position {
    if (!feature) return this.source.positionAt(offset);
    // A comparison of two models may ask this of every object.
    const search = this.#searches.get(feature) ?? searchFor(feature);
    this.#searches.set(feature, search);
    const { name, upToAttribute } = search;
    upToAttribute.lastIndex = 0;
    const isAttribute = upToAttribute.test(tagAt(this.source, offset));
    const found = isAttribute ? offset + upToAttribute.lastIndex : this.#childOffset(offset, name);
    return this.source.positionAt(found ?? offset);
  }

  locateAttribute(offset: number, name: string): Position {
    const attribute = attributesAt(this.source, offset).find((written) => written.name === name);
    return this.source.positionAt(attribute?.offset ?? offset);
  }

  #childOffset(offset: number, wanted: RegExp): number | undefined {
    let depth = 0;
    for (const match of this.source.slice(offset, offset + SEARCHED_CHARACTERS).matchAll(TAG)) {
      const [tag, isEnd, name] = match;
      if (name === undefined) continue;
      if (depth === 1 && !isEnd && wanted.test(name)) return offset + match.index;
      if (!tag.endsWith("/>")) depth += isEnd ? -1 : 1;
      if (depth === 0) break;
    }
    return undefined;
  }
}

/** The XML that a model was read from, as long as it still says what the model holds. */
export function uneditedSource(resource: Resource<EObject>): SourceText | undefined {
  const { roots, isPartial } = resource;
  const origin = roots.length === 1 && !isPartial ? roots[0]?.$origin : undefined;
  return origin instanceof XmlOrigin && !origin.isEdited && origin.source.isAvailable ? origin.source : undefined;
}
