import { type Diagnostic, error } from "../../diagnostics/index.js";
import {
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
} from "../../ecore/index.js";
import { alphabetOf, isUtf16 } from "../encoding.js";
import type { WriteContext } from "../format.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";
import { isElsewhere, LinkSpeller } from "../link-speller.js";
import { checkHasText, isPlainValue, needsWriting } from "../placement.js";
import { TextBuffer } from "../text-buffer.js";
import { extensionOf } from "../uris.js";
import { bindingOf, isDocumentRoot, isSchemaBased, spellingOf, XMI_NAMESPACE } from "./binding.js";
import { type ObjectMarkup, type ValueMarkup, XmlLayout } from "./layout.js";
import { XmlOutput } from "./output.js";
import { Prefixes } from "./prefixes.js";
import { IllegalCharacter, Printer } from "./printer.js";
import { Tags } from "./tags.js";
import { concreteClassOf, linkType, ValueSpeller } from "./value-speller.js";
import { illegalCharacter, illegalName } from "./write-faults.js";
import { planWriting, type SavedFeature, type WritePlan } from "./write-plan.js";

const NO_SLOTS: readonly Slot[] = [];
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

/** What an earlier try at the same document has shown. */
interface Attempt {
  readonly encoding: string;
  readonly head?: string;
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
  let attempt: Attempt = { encoding: canKeep ? encoding : "UTF-8" };
  for (;;) {
    const problems: Diagnostic[] = [];
    const report = (problem: Diagnostic): void => void problems.push(problem);
    const outcome = new XmlWriter(resource, { ...context, report }, layout, attempt, elements).write();
    if (Array.isArray(outcome)) {
      for (const problem of problems) context.report(problem);
      return outcome;
    }
    attempt = outcome;
    context.drain?.restart();
    elements?.splice(0);
  }
}

/** White space around a comment would be content, where a schema allows no children. */
function isBare({ binding: { contentKind } }: WritePlan, markup: ObjectMarkup | undefined): boolean {
  const isNil = markup?.attributes?.some(({ name }) => name === "xsi:nil") === true;
  return isNil || contentKind === "empty" || contentKind === "simple";
}

class XmlWriter {
  readonly #printer: Printer;
  readonly #tags: Tags;
  readonly #values: ValueSpeller;
  readonly #usesSchema: boolean;
  readonly #output: XmlOutput;
  readonly #plans = new Map<FeatureTable, WritePlan>();
  #fitsEncoding = true;
  /** The object that is being written. */
  #current: EObject | undefined;

  constructor(
    readonly resource: Resource<EObject>,
    readonly context: WriteContext,
    readonly layout: XmlLayout,
    readonly attempt: Attempt,
    readonly elements: WrittenElement[] | undefined,
  ) {
    const [root] = resource.roots;
    const isXmiFile = extensionOf(context.uri) === ".xmi";
    const isEcoreFile = isA(root, "EPackage") && !isXmiFile;
    this.#usesSchema = layout.usesSchema ?? isSchemaBased(root?.$table.eClass.ePackage ?? null);
    const header = layout.header ?? (this.#usesSchema && resource.roots.length === 1 && !isXmiFile ? [] : XMI_HEADER);
    const linksInAttributes = layout.linksInAttributes ?? layout.hashedLinks.get(null) ?? isEcoreFile;
    this.#output = new XmlOutput(context.drain, () => attempt.head ?? this.#head());
    const body = new TextBuffer(context.uri, (piece) => {
      this.#fitsEncoding &&= this.#printer.fits(piece);
      this.#output.add(piece);
    });
    this.#printer = new Printer(
      layout,
      attempt.encoding,
      layout.lineWidth(isEcoreFile),
      body,
      this.#refuseName.bind(this),
    );
    this.#tags = new Tags(this.#printer, new Prefixes(header, resource.uri, context.uri), this.#usesSchema);
    this.#values = new ValueSpeller(layout, this.#tags, new LinkSpeller(resource, context), linksInAttributes);
  }

  /** The pieces that have not been drained, or else how to try again. */
  write(): string[] | Attempt {
    const { roots } = this.resource;
    const { prefixes } = this.#tags;
    const isWrapped = this.layout.isWrapped || roots.length !== 1;
    if (isWrapped) this.#printer.open(prefixes.standard("xmi:XMI"));
    for (const root of roots) this.#writeTree(root);
    if (isWrapped) {
      for (const markup of this.layout.wrapperEnd) this.#printer.markup(markup);
      this.#printer.close();
    }
    this.#printer.finish();
    const head = this.#head();
    if (!this.#fitsEncoding || !this.#printer.fits(head)) return { encoding: "UTF-8" };
    return this.#output.finish(head) ?? { encoding: this.attempt.encoding, head };
  }

  #head(): string {
    return this.#printer.head(this.#tags.prefixes.declarations());
  }

  #writeTree(root: EObject): void {
    this.#current = root;
    const isDocument = this.#usesSchema && isDocumentRoot(root.$table);
    const stack = [isDocument ? this.#openDocument(root) : this.#openRoot(root)];
    while (stack.length > 0) {
      const frame = stack[stack.length - 1] as Frame;
      if (frame.slot >= frame.slots.length) {
        stack.pop();
        if (stack.length > 0 || !isDocument) this.#closeObject(frame);
        continue;
      }
      this.#current = frame.object;
      const slot = frame.slots[frame.slot] as Slot;
      const value = readStored(frame.object, slot);
      const index = frame.item++;
      if (frame.item >= (slot.many ? (value as unknown[]).length : 1)) {
        frame.slot++;
        frame.item = 0;
      }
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
    return this.#fillObject(
      root,
      planWriting(root.$table, this.resource, this.#usesSchema, true),
      markup?.hasType ? eClass : undefined,
      markup,
    );
  }

  #openChild(slot: Slot, child: EObject, isForeign: boolean): Frame {
    const markup = this.layout.markupOf(child);
    // The child may have moved to a feature that its element does not stand in for.
    const standsIn =
      markup?.substitute && hostsOf((child.$container as EObject).$table, markup.substitute).includes(slot);
    const substitute = standsIn ? markup.substitute : undefined;
    const declared = substitute ? substitute.eType : slot.type;
    const plan = this.#planOf(child.$table);
    const { eClass } = plan.table;
    if (markup || isForeign || this.#usesSchema) this.#tags.openFeature(markup, substitute ?? slot.feature, isForeign);
    else this.#printer.open(slot.name);
    this.elements?.push({ object: child });
    const isImplied = eClass === declared || (plan.isAnyType && declared === Ecore.EObject);
    return this.#fillObject(child, plan, isImplied && !markup?.hasType ? undefined : eClass, markup);
  }

  #planOf(table: FeatureTable): WritePlan {
    let plan = this.#plans.get(table);
    if (!plan) {
      plan = planWriting(table, this.resource, this.#usesSchema, false);
      this.#plans.set(table, plan);
    }
    return plan;
  }

  /** Writes the attributes and the simple content of an object whose tag is open. */
  #fillObject(
    object: EObject,
    plan: WritePlan,
    eClass: EClassifier | undefined,
    markup: ObjectMarkup | undefined,
  ): Frame {
    this.#current = object;
    const { features, content, instanceType } = plan;
    const type = instanceType ? (read(object, instanceType) as EClassifier | null) : eClass;
    if (type && (markup?.hasType || type !== markup?.substitute?.eType))
      this.#tags.standardAttribute(
        markup?.typeAttribute ?? this.layout.typeAttribute ?? "xsi:type",
        this.#tags.typeName(type),
      );
    const { defaults } = this.context;
    const values = object.$values;
    let slots: Slot[] | undefined;
    let current: Slot | undefined;
    try {
      if (object.$id !== null) this.#tags.standardAttribute("xmi:id", object.$id);
      for (let index = 0; index < features.length; index++) {
        const feature = features[index] as SavedFeature;
        current = feature.slot;
        const value = values[current.index];
        if (value === undefined && !defaults && !current.isContainer) continue;
        if (feature.isPlainAttribute && !markup && isPlainValue(current, value)) {
          feature.name ??= this.#printer.name(current.name);
          this.#printer.namedAttribute(feature.name, current.valueType.format(value));
        } else if (needsWriting(object, current, defaults)) {
          checkHasText(object, current);
          if (this.#writeAttribute(object, feature, markup)) continue;
          slots ??= [];
          slots.push(current);
        }
      }
      current = content;
      const text = content && needsWriting(object, content, false) && this.#values.feature(object, content);
      if (text) this.#printer.text(text);
    } catch (problem) {
      this.#blame(problem, object, current);
    }
    const { mixed } = plan.binding;
    if (slots ? mixed && slots.includes(mixed) : this.#usesSchema && isBare(plan, markup)) this.#printer.inline();
    return { object, markup, slots: slots ?? NO_SLOTS, slot: 0, item: 0 };
  }

  #closeObject({ object, markup, slots }: Frame): void {
    if (markup) this.#writeLastMarkup(object, markup, slots);
    this.#tags.close();
  }

  #writeLastMarkup(object: EObject, markup: ObjectMarkup, slots: readonly Slot[]): void {
    for (const [feature, values] of markup.values ?? []) {
      // The comments before values that are gone, or are attributes now.
      const slot = slots.find((written) => written.feature === feature);
      const left = values.slice(slot ? (slot.many ? (readStored(object, slot) as unknown[]).length : 1) : 0);
      for (const text of left.flatMap((value) => value.before ?? [])) this.#printer.markup(text);
    }
    for (const text of markup.atEnd ?? []) this.#printer.markup(text);
  }

  /** Returns false where the feature needs elements. */
  #writeAttribute(object: EObject, { slot, kind }: SavedFeature, markup: ObjectMarkup | undefined): boolean {
    const value = readStored(object, slot);
    if (slot.isFeatureMap) return this.#writeWildcard(object, slot, value as FeatureMapEntry[], markup);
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
    if (linksInAttributes) return true;
    return slot.many ? (value as EObject[]).every((target) => links.isLocal(target)) : links.isLocal(value as EObject);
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
    this.context.report(illegalName(this.#current as EObject, name, isRepeated));
  }

  #blame(problem: unknown, object: EObject, slot: Slot | undefined): void {
    if (!(problem instanceof IllegalCharacter)) throw problem;
    this.context.report(illegalCharacter(object, slot, problem.code));
  }
}
