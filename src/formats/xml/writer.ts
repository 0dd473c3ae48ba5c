import { error, quote } from "../../diagnostics/index.js";
import {
  asList,
  describeObject,
  type EClassifier,
  Ecore,
  type EObject,
  type EStructuralFeature,
  type FeatureMapEntry,
  isA,
  isXmlText,
  namespaceOf,
  positionOf,
  type Resource,
  readStored,
  type Slot,
  slotFor,
  XML_SCHEMA_NAMESPACE,
  XML_TYPE_NAMESPACE,
  xmlDetail,
  xmlName,
  xmlNamespaceOfPackage,
} from "../../ecore/index.js";
import { alphabetOf, isUtf16 } from "../encoding.js";
import type { WriteContext } from "../format.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";
import { isElsewhere, LinkSpeller } from "../link-speller.js";
import { needsWriting } from "../placement.js";
import { extensionOf } from "../uris.js";
import { bindingOf, isDocumentRoot, isSchemaBased, type Member, spellingOf, XMI_NAMESPACE } from "./binding.js";
import { type Markup, type ObjectMarkup, type ValueMarkup, XmlLayout } from "./layout.js";
import { Prefixes, relocate } from "./prefixes.js";
import { IllegalCharacter, Printer } from "./printer.js";
import type { XmlAttribute } from "./scanner.js";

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
  const canKeep =
    alphabetOf(layout.encoding) !== undefined || isUtf16(layout.encoding) || /^utf-?8$/i.test(layout.encoding);
  const kept = canKeep ? new XmlWriter(resource, context, layout, layout.encoding, elements).write() : undefined;
  if (!kept) elements?.splice(0);
  return kept ?? new XmlWriter(resource, context, layout, "UTF-8", elements).write() ?? [];
}

class XmlWriter {
  readonly #printer: Printer;
  readonly #prefixes: Prefixes;
  readonly #links: LinkSpeller;
  readonly #usesSchema: boolean;
  readonly #linksInAttributes: boolean;
  readonly #typeNames = new Map<EClassifier, [namespace: string, local: string, prefix: string | null]>();

  constructor(
    readonly resource: Resource<EObject>,
    readonly context: WriteContext,
    readonly layout: XmlLayout,
    encoding: string,
    readonly elements: WrittenElement[] | undefined,
  ) {
    const [root] = resource.roots;
    const isEcoreFile = isA(root, "EPackage") && extensionOf(context.uri) !== ".xmi";
    this.#usesSchema = layout.usesSchema ?? isSchemaBased(root?.$table.eClass.ePackage ?? null);
    this.#linksInAttributes = layout.linksInAttributes ?? layout.hashedLinks.get(null) ?? isEcoreFile;
    this.#printer = new Printer(layout, encoding, layout.lineWidth ?? (isEcoreFile ? 80 : Number.POSITIVE_INFINITY));
    const isPlainXml = this.#usesSchema && resource.roots.length === 1 && extensionOf(context.uri) !== ".xmi";
    this.#prefixes = new Prefixes(layout.header ?? (isPlainXml ? [] : XMI_HEADER));
    this.#links = new LinkSpeller(resource, context);
  }

  /** Undefined where the text does not fit the encoding. */
  write(): string[] | undefined {
    const { roots } = this.resource;
    const isWrapped = this.layout.isWrapped || roots.length !== 1;
    if (isWrapped) this.#printer.open(this.#prefixes.standard("xmi:XMI"));
    for (const root of roots) this.#writeTree(root, isWrapped);
    if (isWrapped) {
      for (const markup of this.layout.wrapperEnd) this.#printer.markup(markup);
      this.#printer.close();
    }
    const pieces = this.#printer.finish(this.#prefixes.finish(this.resource.uri, this.context.uri));
    return this.#printer.fits(pieces) ? pieces : undefined;
  }

  #writeTree(root: EObject, isWrapped: boolean): void {
    const stack = [this.#openRoot(root, isWrapped)];
    for (let frame = stack[0]; frame; frame = stack[stack.length - 1]) {
      const slot = frame.slots[frame.slot];
      const items = slot ? (slot.many ? (readStored(frame.object, slot) as unknown[]) : undefined) : undefined;
      if (!slot) {
        stack.pop();
        if (stack.length > 0 || !this.#isDocument(root)) this.#closeObject(frame);
      } else if (frame.item >= (items ? items.length : 1)) [frame.slot, frame.item] = [frame.slot + 1, 0];
      else {
        const index = frame.item++;
        const child = this.#writeItem(frame, slot, items ? items[index] : readStored(frame.object, slot), index);
        if (child && stack.push(child) > MAX_DEPTH) throw tooDeep(positionOf(child.object));
      }
    }
  }

  #isDocument(root: EObject): boolean {
    return this.#usesSchema && isDocumentRoot(root.$table);
  }

  #openRoot(root: EObject, isWrapped: boolean): Frame {
    const { eClass } = root.$table;
    if (this.#isDocument(root)) {
      const { mixed } = bindingOf(root.$table);
      const entries = (mixed ? readStored(root, mixed) : []) as FeatureMapEntry[];
      if (entries.length !== 1 || entries.some(({ feature }) => isXmlText(feature))) {
        const message = `An XML document has one root element, but this one would have ${entries.length} entries.`;
        this.context.report(error("root-count", message, positionOf(root)));
      }
      return {
        object: root,
        markup: this.layout.markupOf(root),
        slots: mixed && entries.length === 1 ? [mixed] : [],
        slot: 0,
        item: 0,
      };
    }
    const markup = this.layout.markupOf(root);
    const written =
      !isWrapped && this.layout.rootName?.object === root && !markup?.hasType ? this.layout.rootName.name : undefined;
    const isNamedAfterClass = written?.toLowerCase().endsWith(this.#typeName(eClass).replace(/.*:/, "").toLowerCase());
    this.#open(markup, () => (written && isNamedAfterClass ? written : this.#typeName(eClass)));
    return this.#fillObject(root, markup?.hasType ? eClass : undefined, markup);
  }

  /** Starts an element. Its name is asked for once its own declarations are in force. */
  #open(markup: Markup | undefined, name: () => string, namespace?: string): void {
    const printer = this.#printer;
    let attributes: readonly XmlAttribute[] = markup?.attributes ?? [];
    if (markup?.before && printer.depth > 0) for (const text of markup.before) printer.markup(text);
    if (attributes.length > 0) this.#prefixes.enter(printer.depth + 1, attributes);
    if (namespace === "" && this.#prefixes.defaultNamespace !== "") {
      attributes = [...attributes.filter((attribute) => attribute.name !== "xmlns"), { name: "xmlns", value: "" }];
      this.#prefixes.enter(printer.depth + 1, attributes);
    }
    printer.open(name());
    for (const attribute of attributes) {
      printer.attribute(
        this.#prefixes.standard(attribute.name),
        relocate(attribute, this.resource.uri, this.context.uri).value,
      );
    }
  }

  #openFeature(markup: Markup | undefined, feature: EStructuralFeature, slot: Slot): void {
    if (!this.#usesSchema && !markup && slot.feature === feature && !this.#isForeign) this.#printer.open(slot.name);
    else {
      const spelling = this.#usesSchema || this.#isForeign ? spellingOf(feature) : undefined;
      this.#open(markup, () => this.#featureName(feature, false), spelling?.kind ? spelling.namespace : undefined);
    }
  }

  /** Whether the entry that is being written has a feature of another class, which only its XML name identifies. */
  #isForeign = false;

  #close(): void {
    this.#prefixes.leave(this.#printer.depth);
    this.#printer.close();
  }

  #featureName(feature: EStructuralFeature, isAttribute: boolean): string {
    if (!this.#usesSchema && !this.#isForeign) return feature.name ?? "";
    const { namespace, name } = spellingOf(feature);
    return namespace === ""
      ? name
      : this.#prefixes.qualify(namespace, name, feature.eContainingClass?.ePackage?.nsPrefix, isAttribute);
  }

  #typeName(type: EClassifier): string {
    let name = this.#typeNames.get(type);
    if (!name) {
      const { ePackage } = type;
      const isSchemaType = ePackage?.nsURI === XML_TYPE_NAMESPACE && (this.#usesSchema || isA(type, "EDataType"));
      const namespace = this.#usesSchema ? xmlNamespaceOfPackage(ePackage) : ePackage ? namespaceOf(ePackage) : "";
      name = isSchemaType
        ? [XML_SCHEMA_NAMESPACE, xmlName(type), "xsd"]
        : [
            namespace,
            (this.#usesSchema ? xmlName(type) : type.name) ?? "",
            ePackage?.nsPrefix ?? ePackage?.name ?? null,
          ];
      this.#typeNames.set(type, name);
    }
    return this.#prefixes.qualify(...name);
  }

  #writeType(type: EClassifier): void {
    this.#printer.attribute(this.#prefixes.standard(this.layout.typeAttribute), this.#typeName(type));
  }

  /** Blames the feature for a value that XML cannot hold. */
  #blame(problem: unknown, object: EObject, slot: Slot): void {
    if (!(problem instanceof IllegalCharacter)) throw problem;
    const character = `U+${problem.code.toString(16).toUpperCase().padStart(4, "0")}`;
    const message = `Feature ${quote(slot.name)} of ${describeObject(object)} holds ${character}, which XML cannot hold.`;
    this.context.report(
      error("illegal-character", message, positionOf(object, slot.feature), "Remove it, or save as JSON."),
    );
  }

  /** Writes the attributes of an object whose tag is open. */
  #fillObject(object: EObject, type: EClassifier | undefined, markup: ObjectMarkup | undefined): Frame {
    const binding = bindingOf(object.$table);
    const instanceType = object.$table.name === "SimpleAnyType" ? object.$table.slotNamed("instanceType") : undefined;
    if (instanceType) this.#writeType(readStored(object, instanceType) as EClassifier);
    else if (type) this.#writeType(type);
    if (object.$id !== null) this.#printer.attribute(this.#prefixes.standard("xmi:id"), object.$id);
    const slots: Slot[] = [];
    let simple: Slot | undefined;
    for (const member of object.$resource ? [...containerMembers(object), ...binding.saved] : binding.saved) {
      const { slot } = member;
      if (slot === instanceType || !needsWriting(object, slot, this.context.defaults)) continue;
      try {
        if (this.#usesSchema && member.kind === "simple") simple = slot;
        else if (!this.#writeAttribute(object, member, markup)) slots.push(slot);
      } catch (problem) {
        this.#blame(problem, object, slot);
      }
    }
    if (binding.mixed && slots.includes(binding.mixed)) this.#printer.inline();
    try {
      const text = simple && this.#textOf(object, simple, markup);
      if (text) this.#printer.text(text);
    } catch (problem) {
      this.#blame(problem, object, simple as Slot);
    }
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
    this.#close();
  }

  /** Returns false where the feature needs elements. */
  #writeAttribute(object: EObject, { slot, kind }: Member, markup: ObjectMarkup | undefined): boolean {
    const value = readStored(object, slot);
    if (slot.isFeatureMap) {
      if (kind !== "attributeWildcard") return false;
      (value as FeatureMapEntry[]).forEach((entry, index) => {
        this.#isForeign = true;
        const text = this.#spell(
          object,
          slotFor(object.$table, entry.feature),
          entry.value,
          markup?.values?.get(slot.feature)?.[index],
        );
        this.#printer.attribute(this.#featureName(entry.feature, true), text);
        this.#isForeign = false;
      });
      return true;
    }
    const declared = this.#usesSchema ? kind : undefined;
    const isEmptyList = slot.many && (value as unknown[]).length === 0;
    if (value === null) return declared === "attribute";
    if (declared === "element" || markup?.asElements?.has(slot.feature)) return isEmptyList;
    if (!isEmptyList && declared !== "attribute") {
      if (slot.containment || (slot.many && !slot.isReference)) return false;
      const isLocal = (target: unknown): boolean => this.#links.isLocal(target as EObject);
      if (slot.isReference && !this.#linksInAttributes && !asList(slot, value).every(isLocal)) return false;
    } else if (slot.containment && !isEmptyList) return false;
    this.#printer.attribute(
      this.#usesSchema ? this.#featureName(slot.feature, true) : slot.name,
      this.#textOf(object, slot, markup),
    );
    return true;
  }

  /** All values of a feature, separated by spaces. */
  #textOf(object: EObject, slot: Slot, markup: ObjectMarkup | undefined): string {
    const value = readStored(object, slot);
    const written = markup?.values?.get(slot.feature);
    if (!slot.many) return value === null ? "" : this.#spell(object, slot, value, written?.[0]);
    const words = (value as unknown[]).map((item, index) => this.#spell(object, slot, item, written?.[index]));
    if (!slot.isReference && words.some((word) => word === "" || /\s/.test(word))) {
      const message = `Feature ${quote(slot.name)} of ${describeObject(object)} is a list in one attribute, so no value may be empty or hold a space.`;
      this.context.report(error("bad-value", message, positionOf(object, slot.feature)));
    }
    return words.join(" ");
  }

  #spell(object: EObject, slot: Slot, value: unknown, written: ValueMarkup | undefined): string {
    if (slot.isReference) return this.#spellLink(object, slot, value as EObject);
    const { valueType } = slot;
    const text = valueType.format(value);
    if (written?.text === undefined) return text;
    const was = valueType.parse(written.text) ?? valueType.parse(written.text.trim()) ?? slot.defaultValue;
    return was !== null && valueType.format(was) === text ? written.text : text;
  }

  #spellLink(object: EObject, slot: Slot, target: EObject): string {
    const link = this.#links.spell(object, slot, target);
    if (this.#links.isLocal(target)) {
      const { hashedLinks } = this.layout;
      const isDeclared = this.#usesSchema && spellingOf(slot.feature).kind !== undefined;
      const usual = isDeclared
        ? isA(slot.feature, "EReference") && slot.feature.resolveProxies
        : (hashedLinks.get(null) ?? this.#linksInAttributes);
      return (hashedLinks.get(slot.feature) ?? usual) ? `#${link}` : link;
    }
    const type = linkType(slot, target);
    return `${type ? `${this.#typeName(type)} ` : ""}${link.replace(/\s/g, encodeURIComponent)}`;
  }

  /** Writes one value as an element. Returns the frame of a child, whose element stays open. */
  #writeItem({ object, markup }: Frame, stored: Slot, item: unknown, index: number): Frame | undefined {
    const entry = stored.isFeatureMap ? (item as FeatureMapEntry) : undefined;
    const slot = entry ? slotFor(object.$table, entry.feature) : stored;
    const value = entry ? entry.value : item;
    this.#isForeign = entry !== undefined && !object.$table.slotOf(entry.feature);
    if (
      slot.containment &&
      value !== null &&
      !isElsewhere(value as EObject) &&
      !(this.#isForeign && isXmlText(slot.feature))
    ) {
      return this.#openChild(slot, value as EObject);
    }
    try {
      if (this.#isForeign && isXmlText(slot.feature)) this.#writeMixed(slot.name, value);
      else this.#writeValue(object, slot, value, markup?.values?.get(stored.feature)?.[index], markup);
    } catch (problem) {
      this.#blame(problem, object, slot);
    }
    this.#isForeign = false;
    return undefined;
  }

  #openChild(slot: Slot, child: EObject): Frame {
    const markup = this.layout.markupOf(child);
    this.elements?.push({ object: child });
    const feature = (child.$containment?.feature === slot.feature && markup?.substitute) || slot.feature;
    const declared = feature === slot.feature ? slot.type : feature.eType;
    const { eClass } = child.$table;
    this.#openFeature(markup, feature, slot);
    this.#isForeign = false;
    const isImplied =
      eClass === declared ||
      (declared === Ecore.EObject && this.#usesSchema && xmlDetail(eClass, "name") === "anyType");
    return this.#fillObject(child, isImplied && !markup?.hasType ? undefined : eClass, markup);
  }

  #writeValue(
    object: EObject,
    slot: Slot,
    value: unknown,
    written: ValueMarkup | undefined,
    markup: ObjectMarkup | undefined,
  ): void {
    const printer = this.#printer;
    this.elements?.push({ object, feature: slot.feature });
    this.#openFeature(written, slot.feature, slot);
    const isText =
      (this.#usesSchema && spellingOf(slot.feature).kind === "element" && !slot.containment) ||
      markup?.asElements?.has(slot.feature);
    try {
      if (value === null) printer.attribute(this.#prefixes.standard("xsi:nil"), "true");
      else if (!slot.isReference || isText) printer.text(this.#spell(object, slot, value, written));
      else {
        const target = value as EObject;
        const type = this.layout.typeAttribute === "xmi:type" ? target.$table.eClass : linkType(slot, target);
        if (type) this.#writeType(type);
        printer.attribute(
          "href",
          `${this.#links.isLocal(target) ? "#" : ""}${this.#links.spell(object, slot, target)}`,
        );
      }
    } finally {
      this.#close();
    }
  }

  #writeMixed(kind: string, value: unknown): void {
    const part = (name: string): string =>
      readStored(value as EObject, (value as EObject).$table.requireSlot(name)) as string;
    const text =
      kind === "processingInstruction" ? [part("target"), part("data")].filter(Boolean).join(" ") : (value as string);
    if (kind === "comment") this.#printer.markup(`<!--${text.replace(/-(?=-|$)/g, "- ")}-->`);
    else if (kind === "processingInstruction") this.#printer.markup(`<?${text.replaceAll("?>", "? >")}?>`);
    else if (kind === "cDATA" && !/\]\]>|[^\P{Cc}\t\n]/u.test(text)) this.#printer.markup(`<![CDATA[${text}]]>`);
    else this.#printer.text(text);
  }
}

/** The class to name with a link to another file, where a reader could not make a proxy without it. */
function linkType(slot: Slot, target: EObject): EClassifier | undefined {
  const { eClass } = target.$table;
  const isNeeded =
    target.$proxy || !isA(slot.type, "EClass") || slot.type.abstract || slot.feature.eGenericType?.eTypeParameter;
  return eClass !== (slot.type ?? Ecore.EObject) && isNeeded ? eClass : undefined;
}

/** A root whose container is in another file links back to it. */
function containerMembers(root: EObject): Member[] {
  const slots = root.$table.slots.filter((slot) => slot.isContainer && !slot.transient);
  return slots.map((slot) => ({ slot, map: null, ...spellingOf(slot.feature) }));
}
