import { type Position, quote } from "../../../diagnostics/index.js";
import {
  type AnyClass,
  type EClassifier,
  Ecore,
  type EObject,
  type FeatureTable,
  isA,
  type Origin,
  type Slot,
  storeValue,
  tableOf,
} from "../../../ecore/index.js";
import { xmlTypeClassifier } from "../../open-features.js";
import { classProblem, instantiate } from "../../placement.js";
import { type Binding, bindingOf } from "../binding.js";
import type { Namespaces } from "../scan/namespaces.js";
import type { NameResolver } from "./name-resolver.js";
import type { TagInfo } from "./tag-info.js";

/** Makes the object that a start tag stands for, of the class that the tag names or that its feature implies. */
export class Instantiator {
  readonly #types = new Map<string, EClassifier>();
  /** By feature and type name, the classes whose instances needed nothing but to be made. */
  readonly #usual = new Map<Slot, Map<string | undefined, Binding>>();

  constructor(
    readonly names: NameResolver,
    readonly origin: Origin,
    readonly namespaces: () => Namespaces,
    readonly here: () => Position,
  ) {}

  /** To be called when prefixes are declared. */
  forgetNames(): void {
    this.#types.clear();
    this.#usual.clear();
  }

  /** The class for `tag`, if `create` would do no more than to make an instance of it. */
  usualClass({ type, typeAttribute }: TagInfo, slot: Slot): Binding | undefined {
    if (type && typeAttribute !== this.names.layout.typeAttribute) return undefined;
    return this.#usual.get(slot)?.get(type?.value);
  }

  #typeNamed(name: string, near: EClassifier | null): EClassifier | undefined {
    const known = this.#types.get(name);
    if (known) return known;
    const written = this.namespaces().resolve(name.trim());
    const type = this.names.type(written, near, this.here);
    // A prefix that is declared below the root may mean something else at the next element.
    const isLasting = this.names.layout.header?.some(({ value }) => value === written.namespace);
    if (type && written.namespace && isLasting) this.#types.set(name, type);
    return type;
  }

  classNamed(name: string, slot: Slot): FeatureTable | undefined {
    const type = this.#typeNamed(name, slot.type);
    return isA(type, "EClass") ? tableOf(type) : undefined;
  }

  /** Whether a word without a prefix names a class. It may as well be an ID, so nothing is reported. */
  isClass(word: string, slot: Slot): boolean {
    return this.names.hasType(this.namespaces().resolve(word), slot.type);
  }

  /** `slot` is null for a root. */
  create(tag: TagInfo, declared: EClassifier | null, slot: Slot | null): EObject | undefined {
    const { layout, context } = this.names;
    const type = tag.type ? this.#typeNamed(tag.type.value, declared) : (declared ?? Ecore.EObject);
    if (!type) return undefined;
    const isSimple = isA(type, "EDataType");
    const isOpen = type === Ecore.EObject && layout.usesSchema && !tag.type;
    const table = tableOf(
      (isSimple || isOpen ? xmlTypeClassifier(isSimple ? "SimpleAnyType" : "AnyType") : type) as AnyClass,
    );
    const problem = classProblem(table, slot, this.here, "xsi:type");
    if (problem) {
      context.report(isSimple ? { ...problem, message: `${quote(type.name)} is a data type, not a class.` } : problem);
      return undefined;
    }
    const object = instantiate(table, this.origin, tag.element.offset);
    if (isSimple) storeValue(object, table.requireSlot("instanceType"), type);
    const keepsType = tag.type && (type === declared || !slot || table.name === "AnyType");
    const isLasting = !tag.type || this.#types.has(tag.type.value);
    if (slot && !layout.usesSchema && !isSimple && !keepsType && isLasting && !this.usualClass(tag, slot)) {
      this.#usual.set(slot, (this.#usual.get(slot) ?? new Map()).set(tag.type?.value, bindingOf(table)));
    }
    if (!tag.type) return object;
    layout.typeAttribute ??= tag.typeAttribute;
    if (tag.typeAttribute !== layout.typeAttribute) layout.mark(object).typeAttribute = tag.typeAttribute;
    if (keepsType) layout.mark(object).hasType = true;
    return object;
  }
}
