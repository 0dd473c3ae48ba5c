import { error, quote } from "../../diagnostics/index.js";
import {
  asList,
  describeObject,
  type EClassifier,
  Ecore,
  type EObject,
  type EStructuralFeature,
  type FeatureMapEntry,
  type FeatureTable,
  hostsOf,
  isA,
  isXmlText,
  positionOf,
  type Resource,
  read,
  readStored,
  type Slot,
  slotFor,
  xmlDetail,
} from "../../ecore/index.js";
import { alphabetOf, isUtf16 } from "../encoding.js";
import type { WriteContext } from "../format.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";
import { isElsewhere, LinkSpeller } from "../link-speller.js";
import { checkHasText, needsWriting, savedSlots } from "../placement.js";
import { extensionOf } from "../uris.js";
import { bindingOf, isDocumentRoot, isSchemaBased, spellingOf, XMI_NAMESPACE } from "./binding.js";
import { type ObjectMarkup, type ValueMarkup, XmlLayout } from "./layout.js";
import { Prefixes } from "./prefixes.js";
import { IllegalCharacter, Printer } from "./printer.js";
import { Tags } from "./tags.js";
import { concreteClassOf, linkType, ValueSpeller } from "./value-speller.js";

const XMI_HEADER = [
  { name: "xmi:version", value: "2.0" },
  { name: "xmlns:xmi", value: XMI_NAMESPACE },
];

/** An object whose start tag is written, and what is left of its children. */
interface Frame {
  readonly object: EObject;
  readonly markup: ObjectMarkup | undefined;
  readonly slots: readonly Slot[];
  slot: number;
  item: number;
}

/** What an element stands for: an object, or a value of one of its features. */
export interface WrittenElement {
  readonly object: EObject;
  readonly feature?: EStructuralFeature;
}

/** `elements` is filled with those that the features of objects give, in the order of the text. */
export function writeXml(resource: Resource<EObject>, context: WriteContext, elements?: WrittenElement[]): string[] {
  const layout = resource.layout instanceof XmlLayout ? resource.layout : new XmlLayout();
  const { encoding } = layout;
  const canKeep = alphabetOf(encoding) !== undefined || isUtf16(encoding) || /^utf-?8$/i.test(encoding);
  const kept = canKeep ? new XmlWriter(resource, context, layout, encoding, elements).write() : undefined;
  if (!kept) elements?.splice(0);
  return kept ?? new XmlWriter(resource, context, layout, "UTF-8", elements).write() ?? [];
}

class XmlWriter {
  readonly #printer: Printer;
  readonly #tags: Tags;
  readonly #values: ValueSpeller;
  readonly #usesSchema: boolean;
  readonly #orders = new Map<FeatureTable, readonly Slot[]>();
  /** The object that is being written. */
  #current: EObject | undefined;

  constructor(
    readonly resource: Resource<EObject>,
    readonly context: WriteContext,
    readonly layout: XmlLayout,
    encoding: string,
    readonly elements: WrittenElement[] | undefined,
  ) {
    const [root] = resource.roots;
    const isXmiFile = extensionOf(context.uri) === ".xmi";
    const isEcoreFile = isA(root, "EPackage") && !isXmiFile;
    this.#usesSchema = layout.usesSchema ?? isSchemaBased(root?.$table.eClass.ePackage ?? null);
    const header = layout.header ?? (this.#usesSchema && resource.roots.length === 1 && !isXmiFile ? [] : XMI_HEADER);
    const linksInAttributes = layout.linksInAttributes ?? layout.hashedLinks.get(null) ?? isEcoreFile;
    this.#printer = new Printer(layout, encoding, layout.lineWidth(isEcoreFile), this.#refuseName.bind(this));
    this.#tags = new Tags(this.#printer, new Prefixes(header, resource.uri, context.uri), this.#usesSchema);
    this.#values = new ValueSpeller(layout, this.#tags, new LinkSpeller(resource, context), linksInAttributes);
  }

  /** Undefined where the text does not fit the encoding. */
  write(): string[] | undefined {
    const { roots } = this.resource;
    const { prefixes } = this.#tags;
    const isWrapped = this.layout.isWrapped || roots.length !== 1;
    if (isWrapped) this.#printer.open(prefixes.standard("xmi:XMI"));
    for (const root of roots) this.#writeTree(root);
    if (isWrapped) {
      for (const markup of this.layout.wrapperEnd) this.#printer.markup(markup);
      this.#printer.close();
    }
    const pieces = this.#printer.finish(prefixes.finish());
    return this.#printer.fits(pieces) ? pieces : undefined;
  }

  #writeTree(root: EObject): void {
    this.#current = root;
    const isDocument = this.#usesSchema && isDocumentRoot(root.$table);
    const stack = [isDocument ? this.#openDocument(root) : this.#openRoot(root)];
    for (let frame = stack[0]; frame; frame = stack[stack.length - 1]) {
      const slot = frame.slots[frame.slot];
      if (!slot) {
        stack.pop();
        if (stack.length > 0 || !isDocument) this.#closeObject(frame);
        continue;
      }
      this.#current = frame.object;
      const value = readStored(frame.object, slot);
      const index = frame.item++;
      if (frame.item >= (slot.many ? (value as unknown[]).length : 1)) [frame.slot, frame.item] = [frame.slot + 1, 0];
      const child = this.#writeItem(frame, slot, slot.many ? (value as unknown[])[index] : value, index);
      if (child && stack.push(child) > MAX_DEPTH) throw tooDeep(positionOf(child.object));
    }
  }

  /** A document root has no element of its own: its one entry is the root element. */
  #openDocument(root: EObject): Frame {
    const { mixed } = bindingOf(root.$table);
    const entries = (mixed ? readStored(root, mixed) : []) as FeatureMapEntry[];
    const isSound = entries.length === 1 && !entries.some(({ feature }) => isXmlText(feature));
    if (!isSound) {
      const message = `An XML document has one root element, but this one would have ${entries.length} entries.`;
      this.context.report(error("root-count", message, positionOf(root)));
    }
    return {
      object: root,
      markup: this.layout.markupOf(root),
      slots: mixed && isSound ? [mixed] : [],
      slot: 0,
      item: 0,
    };
  }

  #openRoot(root: EObject): Frame {
    const { eClass } = root.$table;
    const markup = this.layout.markupOf(root);
    const { rootName } = this.layout;
    const written = rootName?.object === root && this.#printer.depth === 0 ? rootName.name : undefined;
    this.#tags.open(markup, () => written ?? this.#tags.typeName(eClass));
    return this.#fillObject(root, markup?.hasType ? eClass : undefined, markup);
  }

  #openChild(slot: Slot, child: EObject, isForeign: boolean): Frame {
    const markup = this.layout.markupOf(child);
    // The child may have moved to a feature that its element does not stand in for.
    const substitute = [markup?.substitute].find(
      (one) => one && hostsOf((child.$container as EObject).$table, one).includes(slot),
    );
    const declared = substitute ? substitute.eType : slot.type;
    const { eClass } = child.$table;
    this.#tags.openFeature(markup, substitute ?? slot.feature, isForeign);
    this.elements?.push({ object: child });
    const isImplied =
      eClass === declared ||
      (declared === Ecore.EObject && this.#usesSchema && xmlDetail(eClass, "name") === "anyType");
    return this.#fillObject(child, isImplied && !markup?.hasType ? undefined : eClass, markup);
  }

  /** Under ExtendedMetaData, EMF writes the declared elements after all other features. */
  #orderOf(object: EObject): readonly Slot[] {
    const table = object.$table;
    const isRoot = object.$resource !== null;
    const known = isRoot ? undefined : this.#orders.get(table);
    if (known) return known;
    const isLate = ({ feature }: Slot): number =>
      Number(this.#usesSchema && /^(element|group)/.test(spellingOf(feature).kind ?? ""));
    const order = savedSlots(table, this.resource, isRoot).sort((a, b) => isLate(a) - isLate(b));
    if (!isRoot) this.#orders.set(table, order);
    return order;
  }

  /** Writes the attributes and the simple content of an object whose tag is open. */
  #fillObject(object: EObject, eClass: EClassifier | undefined, markup: ObjectMarkup | undefined): Frame {
    this.#current = object;
    const { mixed, simple, contentKind } = bindingOf(object.$table);
    const instanceType = object.$table.name === "SimpleAnyType" ? object.$table.slotNamed("instanceType") : undefined;
    const type = instanceType ? (read(object, instanceType) as EClassifier | null) : eClass;
    if (type && (markup?.hasType || type !== markup?.substitute?.eType))
      this.#tags.standardAttribute(
        markup?.typeAttribute ?? this.layout.typeAttribute ?? "xsi:type",
        this.#tags.typeName(type),
      );
    const slots: Slot[] = [];
    const content = this.#usesSchema ? simple?.slot : undefined;
    let current: Slot | undefined;
    try {
      if (object.$id !== null) this.#tags.standardAttribute("xmi:id", object.$id);
      for (current of this.#orderOf(object)) {
        if (current === instanceType || current === content || !needsWriting(object, current, this.context.defaults))
          continue;
        checkHasText(object, current);
        if (!this.#writeAttribute(object, current, markup)) slots.push(current);
      }
      current = content;
      const text = content && needsWriting(object, content, false) && this.#values.feature(object, content);
      if (text) this.#printer.text(text);
    } catch (problem) {
      this.#blame(problem, object, current);
    }
    // White space around a comment would be content, where a schema allows no children.
    const isBare = (): boolean =>
      contentKind === "empty" ||
      contentKind === "simple" ||
      markup?.attributes?.some(({ name }) => name === "xsi:nil") === true;
    if (slots.length > 0 ? mixed && slots.includes(mixed) : this.#usesSchema && isBare()) this.#printer.inline();
    return { object, markup, slots, slot: 0, item: 0 };
  }

  #closeObject({ object, markup, slots }: Frame): void {
    for (const [feature, values] of markup?.values ?? []) {
      // The comments before values that are gone, or are attributes now.
      const slot = slots.find((written) => written.feature === feature);
      const left = values.slice(slot ? (slot.many ? (readStored(object, slot) as unknown[]).length : 1) : 0);
      for (const text of left.flatMap((value) => value.before ?? [])) this.#printer.markup(text);
    }
    for (const text of markup?.atEnd ?? []) this.#printer.markup(text);
    this.#tags.close();
  }

  /** Returns false where the feature needs elements. */
  #writeAttribute(object: EObject, slot: Slot, markup: ObjectMarkup | undefined): boolean {
    const value = readStored(object, slot);
    if (slot.isFeatureMap) return this.#writeWildcard(object, slot, value as FeatureMapEntry[], markup);
    const kind = this.#usesSchema ? spellingOf(slot.feature).kind : undefined;
    const isEmptyList = slot.many && (value as unknown[]).length === 0;
    if (value === null) return kind === "attribute";
    if (kind === "element" || markup?.asElements?.has(slot.feature)) return isEmptyList;
    const hasLinkMarkup =
      slot.isReference && markup?.values?.get(slot.feature)?.some((link) => link.attributes ?? link.atEnd);
    if (
      !isEmptyList &&
      (slot.containment || hasLinkMarkup || (kind !== "attribute" && !this.#fitsAttribute(slot, value)))
    )
      return false;
    const name = this.#usesSchema ? this.#tags.featureName(slot.feature, true) : slot.name;
    this.#printer.attribute(name, this.#values.feature(object, slot));
    return true;
  }

  #fitsAttribute(slot: Slot, value: unknown): boolean {
    if (!slot.isReference) return !slot.many;
    const { links, linksInAttributes } = this.#values;
    return linksInAttributes || asList(slot, value).every((target) => links.isLocal(target as EObject));
  }

  #writeWildcard(
    object: EObject,
    map: Slot,
    entries: readonly FeatureMapEntry[],
    markup: ObjectMarkup | undefined,
  ): boolean {
    if (spellingOf(map.feature).kind !== "attributeWildcard") return entries.length === 0;
    entries.forEach(({ feature, value }, index) => {
      const text = this.#values.value(
        object,
        slotFor(object.$table, feature),
        value,
        markup?.values?.get(map.feature)?.[index],
      );
      this.#printer.attribute(this.#tags.featureName(feature, true), text);
    });
    return true;
  }

  /** Writes one value as an element. Returns the frame of a child, whose element stays open. */
  #writeItem({ object, markup }: Frame, stored: Slot, item: unknown, index: number): Frame | undefined {
    const entry = stored.isFeatureMap ? (item as FeatureMapEntry) : undefined;
    const slot = entry ? slotFor(object.$table, entry.feature) : stored;
    const value = entry ? entry.value : item;
    const isForeign = entry !== undefined && !object.$table.slotOf(entry.feature);
    const isText = isForeign && isXmlText(slot.feature);
    if (slot.containment && value !== null && !isText && !isElsewhere(value as EObject)) {
      return this.#openChild(slot, value as EObject, isForeign);
    }
    const written = markup?.values?.get(stored.feature)?.[index];
    if (!isText) this.#tags.openFeature(written, written?.substitute ?? slot.feature, isForeign);
    try {
      if (isText) this.#writeMixed(slot.name, value);
      else this.#fillValue(object, slot, value, written);
    } catch (problem) {
      this.#blame(problem, object, slot);
    }
    if (!isText) this.#tags.close();
    return undefined;
  }

  #fillValue(object: EObject, slot: Slot, value: unknown, written: ValueMarkup | undefined): void {
    this.elements?.push({ object, feature: slot.feature });
    const isDeclared = this.#usesSchema && spellingOf(slot.feature).kind === "element" && !slot.containment;
    if (value === null) this.#tags.standardAttribute("xsi:nil", "true");
    else if (!slot.isReference || isDeclared || this.layout.markupOf(object)?.asElements?.has(slot.feature)) {
      this.#printer.text(this.#values.value(object, slot, value, written));
    } else {
      const { links } = this.#values;
      const target = value as EObject;
      const typeAttribute = this.layout.typeAttribute ?? "xsi:type";
      const type = typeAttribute === "xmi:type" ? concreteClassOf(target) : linkType(slot, target);
      if (type) this.#tags.standardAttribute(typeAttribute, this.#tags.typeName(type));
      this.#printer.attribute("href", `${links.isLocal(target) ? "#" : ""}${links.spell(object, slot, target)}`);
      for (const text of written?.atEnd ?? []) this.#printer.markup(text);
    }
  }

  #writeMixed(kind: string, value: unknown): void {
    const part = (name: string): unknown => readStored(value as EObject, (value as EObject).$table.requireSlot(name));
    const text =
      kind === "processingInstruction" ? [part("target"), part("data")].filter(Boolean).join(" ") : String(value ?? "");
    if (kind === "comment") this.#printer.markup(`<!--${text.replace(/-(?=-|$)/g, "- ")}-->`);
    else if (kind === "processingInstruction") this.#printer.markup(`<?${text.replaceAll("?>", "? >")}?>`);
    else if (kind === "cDATA" && !/\]\]>|[^\P{Cc}\t\n]/u.test(text)) this.#printer.markup(`<![CDATA[${text}]]>`);
    else this.#printer.text(text);
  }

  #refuseName(name: string, isRepeated: boolean): void {
    const object = this.#current as EObject;
    const fault = isRepeated ? `the attribute ${quote(name)} twice` : `the name ${quote(name)}`;
    const message = `${describeObject(object)} would be written with ${fault}, which XML does not allow.`;
    const hint = `Give ${isRepeated ? "one of the two features" : "it"} another name in the metamodel.`;
    this.context.report(error("illegal-name", message, positionOf(object), hint));
  }

  /** Names the object and the feature of a value that XML cannot hold. */
  #blame(problem: unknown, object: EObject, slot: Slot | undefined): void {
    if (!(problem instanceof IllegalCharacter)) throw problem;
    const character = `U+${problem.code.toString(16).toUpperCase().padStart(4, "0")}`;
    const message = `${slot ? `Feature ${quote(slot.name)}` : "The ID"} of ${describeObject(object)} holds ${character}, which XML cannot hold.`;
    this.context.report(
      error("illegal-character", message, positionOf(object, slot?.feature), "Remove it, or save as JSON."),
    );
  }
}
