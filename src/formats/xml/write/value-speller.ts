import { error, quote } from "../../../diagnostics/index.js";
import {
  describeObject,
  type EClassifier,
  Ecore,
  type EObject,
  isA,
  positionOf,
  readStored,
  type Slot,
} from "../../../ecore/index.js";
import type { LinkSpeller } from "../../link-speller.js";
import { concreteSubclasses } from "../../placement.js";
import { spellingOf } from "../binding.js";
import type { ValueMarkup, XmlLayout } from "../layout.js";
import { parseCollapsed } from "../read/value-reader.js";
import type { Tags } from "./tags.js";

/** The text of values and links, for attributes and simple content. */
export class ValueSpeller {
  constructor(
    readonly layout: XmlLayout,
    readonly tags: Tags,
    readonly links: LinkSpeller,
    readonly linksInAttributes: boolean,
  ) {}

  /** All values of a feature, separated by spaces. */
  feature(object: EObject, slot: Slot): string {
    const value = readStored(object, slot);
    const written = this.layout.markupOf(object)?.values?.get(slot.feature);
    if (!slot.many) return value === null ? "" : this.value(object, slot, value, written?.[0]);
    if (slot.isReference && (value as unknown[]).length === 1)
      return this.#link(object, slot, (value as EObject[])[0] as EObject);
    const words = (value as unknown[]).map((item, index) => this.value(object, slot, item, written?.[index]));
    if (!slot.isReference && words.some((word) => word === "" || /\s/.test(word))) {
      const message = `Feature ${quote(slot.name)} of ${describeObject(object)} is a list in one attribute, so no value may be empty or hold a space.`;
      this.links.context.report(error("bad-value", message, positionOf(object, slot.feature)));
    }
    return words.join(" ");
  }

  /** A value that has not changed keeps the spelling that it was read in. */
  value(object: EObject, slot: Slot, value: unknown, written: ValueMarkup | undefined): string {
    if (slot.isReference) return this.#link(object, slot, value as EObject);
    const { valueType } = slot;
    const text = valueType.format(value);
    if (written?.text === undefined) return text;
    const was = valueType.parse(written.text) ?? parseCollapsed(slot, written.text);
    return was !== undefined && valueType.format(was) === text ? written.text : text;
  }

  #link(object: EObject, slot: Slot, target: EObject): string {
    const link = this.links.spell(object, slot, target);
    // Without its `#`, EMF takes an ID with a colon for the name of a class, and drops the link.
    if (this.links.isLocal(target)) return this.#isHashed(slot) || link.includes(":") ? `#${link}` : link;
    const type = linkType(slot, target);
    return `${type ? `${this.tags.typeName(type)} ` : ""}${link.replace(/\s/g, encodeURIComponent)}`;
  }

  #isHashed({ feature }: Slot): boolean {
    const { hashedLinks } = this.layout;
    const seen = hashedLinks.get(feature);
    if (seen !== undefined) return seen;
    const isDeclared = this.tags.usesSchema && spellingOf(feature).kind !== undefined;
    return isDeclared
      ? isA(feature, "EReference") && feature.resolveProxies
      : (hashedLinks.get(null) ?? this.linksInAttributes);
  }
}

/** JSON may leave a link's class open, but EMF needs one that it can instantiate. */
export function concreteClassOf(target: EObject): EClassifier {
  const { eClass, isConcrete } = target.$table;
  return isConcrete ? eClass : (target.$proxy?.resolve()?.$table.eClass ?? concreteSubclasses(eClass)[0] ?? eClass);
}

/** The class to name with a link to another file, where a reader could not make a proxy without it. */
export function linkType({ type, feature }: Slot, target: EObject): EClassifier | undefined {
  const eClass = concreteClassOf(target);
  const isNeeded = target.$proxy || !isA(type, "EClass") || type.abstract || feature.eGenericType?.eTypeParameter;
  return eClass !== (type ?? Ecore.EObject) && isNeeded ? eClass : undefined;
}
