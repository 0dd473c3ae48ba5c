import { type Diagnostic, type Position, quote, warning } from "../../../diagnostics/index.js";
import {
  type EObject,
  explicitLists,
  type FeatureTable,
  type FragmentResolver,
  isA,
  isSchemaType,
  ownList,
  type Slot,
  storedList,
  XML_TYPE_NAMESPACE,
} from "../../../ecore/index.js";
import type { Linker } from "../../linker.js";
import { badValue, isFull, noteTransient, type Place, put, secondValue } from "../../placement.js";
import type { XmlLayout } from "../layout.js";
import type { Instantiator } from "./instantiator.js";

/** Where in its stored feature the next value for `place` will stand. */
export function nextIndex(owner: EObject, { slot, map }: Place): number {
  return map || slot.many ? storedList(owner, map ?? slot).length : 0;
}

const SPACE = /[ \t\r\n]+/;

/** Splitting at a string is several times quicker than at a pattern. Some of the words may be empty. */
function wordsOf(text: string): string[] {
  return /[\t\r\n]| {2}/.test(text) ? text.split(SPACE) : text.split(" ");
}

/** XML Schema collapses white space, and gives an empty element its default, also where it is one of many. */
export function parseCollapsed({ valueType, feature }: Slot, text: string): unknown {
  const spelt = text.trim().split(SPACE).join(" ") || feature.defaultValueLiteral;
  return valueType.parse(spelt ?? "");
}

/** Turns the text of attributes and elements into values and links. */
export class ValueReader {
  readonly #traits = new Map<Slot, { keepsSpelling: boolean; isIdref: boolean }>();
  readonly #idrefs: { text: string; slot: Slot; at: () => Position }[] = [];

  constructor(
    readonly layout: XmlLayout,
    readonly linker: Linker,
    readonly report: (diagnostic: Diagnostic) => void,
    /** Finds the class that a link names before its URI. */
    readonly classes: Pick<Instantiator, "classNamed" | "isClass">,
    /** The place of the attribute or element that is being read, kept for later. */
    readonly place: () => () => Position,
  ) {}

  /** Whether `place` can take a value. If not, says why. */
  admits(owner: EObject, place: Place): boolean {
    const { slot } = place;
    if (slot.transient) noteTransient(this.linker.context.resource, place);
    if (!isFull(owner, place)) return true;
    this.report(secondValue(owner, slot, this.place()()));
    return false;
  }

  /** The text of an attribute, in which white space separates several values. */
  readList(owner: EObject, place: Place, text: string): void {
    const { slot } = place;
    if (slot.many && slot.unsettable && !place.map) explicitLists.add(ownList(owner, slot));
    if (slot.isReference && slot.unsettable && !slot.many && text === "") put(owner, place, null);
    else if (slot.isReference) this.#readLinks(owner, place, text, true);
    else if (!slot.many) this.#readValue(owner, place, text);
    else for (const word of text.split(SPACE)) if (word) this.#readValue(owner, place, word);
  }

  /** The text of an element. */
  readElement(owner: EObject, place: Place, text: string): void {
    const { slot } = place;
    if (!slot.isReference) this.#readValue(owner, place, text);
    else if (text.trim() !== "") this.#readLinks(owner, place, text, false);
    else {
      const message = `This element gives ${quote(slot.name)} no link, so it will not be saved.`;
      this.report(warning("empty-element", message, this.place()(), 'Give it an href="…", or leave it out.'));
    }
  }

  #readValue(owner: EObject, place: Place, text: string): void {
    const { slot } = place;
    const { valueType } = slot;
    let value = valueType.parse(text);
    if (value === undefined && this.#traitsOf(slot).keepsSpelling) value = parseCollapsed(slot, text);
    if (value === undefined) {
      this.report(badValue(slot, text, this.place()()));
      return;
    }
    if (!this.admits(owner, place)) return;
    if (this.layout.usesSchema) {
      const { keepsSpelling, isIdref } = this.#traitsOf(slot);
      if (isIdref) this.#idrefs.push({ text, slot, at: this.place() });
      if (keepsSpelling && valueType.format(value) !== text) {
        this.layout.markValue(owner, (place.map ?? slot).feature, nextIndex(owner, place)).text = text;
      }
    }
    put(owner, place, value);
  }

  /** Each link is a fragment, or a URI that the name of its target's class may precede. */
  #readLinks(owner: EObject, place: Place, text: string, isAttribute: boolean): void {
    const { slot } = place;
    const { hashedLinks } = this.layout;
    const hasUris = text.includes("#");
    const words = SPACE.test(text) && (slot.many || hasUris || place.map) ? wordsOf(text) : [text.trim()];
    let table: FeatureTable | undefined;
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as string;
      if (word === "" || !this.admits(owner, place)) continue;
      const hash = hasUris ? word.indexOf("#") : -1;
      if (hash < 0 && hasUris && !word.startsWith("/") && this.#isClassName(word, words[index + 1] ?? "", slot)) {
        table = this.classes.classNamed(word, slot);
        continue;
      }
      if (hash > 0 && isAttribute) this.layout.linksInAttributes ??= true;
      if (hash <= 0 && !hashedLinks.has(slot.feature) && !word.includes(":")) {
        hashedLinks.set(slot.feature, hash === 0).set(null, hashedLinks.get(null) ?? hash === 0);
      }
      if (slot.containment && hash > 0) put(owner, place, this.linker.proxy(word, slot, table, owner));
      else this.linker.add(owner, place, word, table);
      table = undefined;
    }
  }

  #isClassName(word: string, next: string, slot: Slot): boolean {
    return word.includes(":") ? next.includes("#") : next.indexOf("#") > 0 && this.classes.isClass(word, slot);
  }

  /** XML Schema's IDREF is only a string to Ecore, so one that names nothing does not stop the load. */
  checkIdrefs(resolver: FragmentResolver): void {
    for (const { text, slot, at } of this.#idrefs) {
      const names = slot.type?.name === "IDREFS" ? text.trim().split(SPACE) : [text.trim()];
      for (const name of names.filter((id) => !resolver.ids.has(id))) {
        const message = `${quote(slot.name)} is an IDREF, but nothing has the ID ${quote(name)}.`;
        this.report(warning("dangling-idref", message, at(), "It is kept as text."));
      }
    }
  }

  #traitsOf(slot: Slot): { keepsSpelling: boolean; isIdref: boolean } {
    const { type } = slot;
    const traits = this.#traits.get(slot) ?? {
      keepsSpelling:
        isA(type, "EDataType") && (isSchemaType(type) || (isA(type, "EEnum") && this.layout.usesSchema === true)),
      isIdref: type?.ePackage?.nsURI === XML_TYPE_NAMESPACE && /^IDREFS?$/.test(type.name ?? ""),
    };
    this.#traits.set(slot, traits);
    return traits;
  }
}
