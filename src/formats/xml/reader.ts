import {
  didYouMean,
  error,
  type Position,
  quote,
  quoteList,
  type SourceText,
  warning,
} from "../../diagnostics/index.js";
import {
  type AnyClass,
  create,
  type EClassifier,
  type EObject,
  type EStructuralFeature,
  isA,
  type Slot,
  storedList,
  storeValue,
  tableOf,
} from "../../ecore/index.js";
import type { ReadContext } from "../format.js";
import { Linker } from "../linker.js";
import { isUndeclaredFeature, textFeature, xmlTypeClassifier } from "../open-features.js";
import { instantiate, type Place, placeOf, put } from "../placement.js";
import { type Binding, bindingOf, type Member, spellingOf } from "./binding.js";
import { Instantiator } from "./instantiator.js";
import { type Markup, XmlLayout } from "./layout.js";
import { NameResolver } from "./name-resolver.js";
import type { Namespaces } from "./namespaces.js";
import { attributesAt, XmlOrigin } from "./origin.js";
import { scanXml, type XmlAttribute, type XmlElement, type XmlHandler } from "./scanner.js";
import { type Progress, Sequencer } from "./sequence.js";
import type { XmlDeclaration } from "./side-markup.js";
import { standardPrefix, TagInfo } from "./tag-info.js";
import type { TagShape } from "./tag-shapes.js";
import { UsualChildren } from "./usual-children.js";
import { nextIndex, ValueReader } from "./value-reader.js";

interface ObjectFrame extends Progress {
  readonly kind: "object";
  text: string;
  isEmpty: boolean;
  links: Map<Slot, number> | undefined;
}

type Frame =
  | ObjectFrame
  | { kind: "link"; mark(): Markup }
  | { kind: "value"; owner: EObject; place: Place; text: string }
  /** `xmi:XMI`; an element of XMI's own, kept as written; one whose content does not count; one that may have none. */
  | { kind: "wrapper" | "extension" | "skipped" | "nil" };

const SKIPPED: Frame = { kind: "skipped" };
const XSI_ATTRIBUTES = ["xsi:type", "xsi:nil", "xsi:schemaLocation", "xsi:noNamespaceSchemaLocation"];
const NOT_BLANK = /[^ \t\r\n]/;

function objectFrame(object: EObject, binding: Binding, isEmpty: boolean): ObjectFrame {
  return { kind: "object", object, binding, text: "", isEmpty, links: undefined, latest: undefined };
}

function lacksContent({ $table: table, $container: container }: EObject): boolean {
  return table === container?.$table || table.slots.some(({ feature }) => feature.required);
}

export function readXml(source: SourceText, context: ReadContext): void {
  const reader = new XmlReader(source, context);
  scanXml(source, reader);
  reader.finish();
}

class XmlReader implements XmlHandler {
  readonly #layout = new XmlLayout();
  readonly #origin: XmlOrigin;
  readonly #linker: Linker;
  readonly #names: NameResolver;
  readonly #objects: Instantiator;
  readonly #values: ValueReader;
  readonly #sequencer: Sequencer;
  readonly #usual = new UsualChildren();
  readonly #frames: Frame[] = [];
  #namespaces!: Namespaces;
  /** Comments and the like that wait for the element which they stand before. */
  #waiting: string[] = [];
  #element!: XmlElement;
  #attribute: string | undefined;
  readonly #here = (): Position => this.#keepPlace()();

  constructor(
    readonly source: SourceText,
    readonly context: ReadContext,
  ) {
    this.#origin = new XmlOrigin(source);
    this.#linker = new Linker(context);
    this.#names = new NameResolver(context, this.#layout);
    this.#objects = new Instantiator(this.#names, this.#origin, () => this.#namespaces, this.#here);
    const report = context.report.bind(context);
    this.#values = new ValueReader(this.#layout, this.#linker, report, this.#objects, () => this.#keepPlace());
    this.#sequencer = new Sequencer(report);
    context.resource.layout = this.#layout;
  }

  #keepPlace(): () => Position {
    const [{ offset }, attribute] = [this.#element, this.#attribute];
    return () => (attribute ? this.#origin.locateAttribute(offset, attribute) : this.source.positionAt(offset));
  }

  finish(): void {
    this.#layout.epilog = this.#waiting;
    this.#layout.usesSchema ??= false;
    this.#values.checkIdrefs(this.#linker.finish([...this.context.resource.roots]));
    this.#origin.isEdited = false;
  }

  declaration({ version, encoding, standalone }: XmlDeclaration): void {
    Object.assign(this.#layout, { version: version ?? "1.0", encoding: encoding ?? "UTF-8", standalone });
  }

  doctype(text: string): void {
    this.#waiting.push(`<!DOCTYPE${text}>`);
  }

  comment(text: string): void {
    if (!this.#addMixed("comment", text)) this.#keep(`<!--${text}-->`);
  }

  instruction(target: string, data: string): void {
    const frame = this.#frames.at(-1);
    if (frame?.kind !== "object" || !frame.binding.mixed) this.#keep(`<?${target}${data && ` ${data}`}?>`);
    else
      this.#addMixed(
        "processingInstruction",
        create(xmlTypeClassifier("ProcessingInstruction") as AnyClass, { target, data }),
      );
  }

  #keep(markup: string): void {
    if (this.#frames.at(-1)?.kind !== "extension") this.#waiting.push(markup);
  }

  #addMixed(name: Parameters<typeof textFeature>[0], value: unknown): boolean {
    const frame = this.#frames.at(-1);
    if (frame?.kind !== "object" || !frame.binding.mixed) return false;
    const feature = textFeature(name);
    put(
      frame.object,
      { slot: tableOf(feature.$container as AnyClass).requireSlot(feature), map: frame.binding.mixed },
      value,
    );
    return true;
  }

  ignoresSpace(): boolean {
    const frame = this.#frames[this.#frames.length - 1] as Frame;
    return frame.kind === "object" ? !frame.binding.simple && !frame.binding.mixed : frame.kind !== "value";
  }

  text(text: string, isCdata: boolean, offset: number): void {
    const frame = this.#frames[this.#frames.length - 1] as Frame;
    if (frame.kind === "value" || (frame.kind === "object" && frame.binding.simple)) frame.text += text;
    else if (frame.kind === "object" && frame.binding.mixed) this.#addMixed(isCdata ? "cDATA" : "text", text);
    else if (frame.kind === "nil" && NOT_BLANK.test(text)) this.#refuseInNil();
    else if (frame.kind !== "skipped" && frame.kind !== "extension" && NOT_BLANK.test(text))
      this.#refuseText(frame, text.trim(), offset);
  }

  #refuseText(frame: Frame, text: string, offset: number): void {
    const at = this.source.positionAt(
      offset + Math.max(0, this.source.slice(offset, offset + 10_000).search(NOT_BLANK)),
    );
    const other = frame.kind === "link" ? "A link" : "xmi:XMI";
    const holder = frame.kind === "object" ? `Class ${quote(frame.object.$table.name)}` : other;
    const features = frame.kind === "object" ? frame.object.$table.slots.filter((slot) => !slot.isReference) : [];
    const names = features.filter((slot) => !slot.transient).map((slot) => slot.name);
    const hint =
      names.length > 0 ? `Give it in an element that is named after its feature: ${quoteList(names)}.` : undefined;
    if (frame.kind === "object") frame.isEmpty = false;
    this.context.report(error("stray-text", `${holder} has no place for the text ${quote(text)}.`, at, hint));
  }

  #refuseInNil(): Frame {
    this.context.report(error("not-nillable", "An element that is nil must be empty.", this.#here()));
    return SKIPPED;
  }

  openShaped(element: XmlElement, shape: TagShape, values: readonly string[]): boolean {
    const parent = this.#frames[this.#frames.length - 1] as Frame;
    if (parent.kind !== "object" || this.#layout.usesSchema || this.#waiting.length > 0) return false;
    const plan = this.#usual.planFor(shape, values, parent.binding);
    if (!plan) return false;
    this.#element = element;
    const object = this.#addChild(parent, plan.slot, plan.binding);
    if (plan.idAt >= 0) object.$id = values[plan.idAt] as string;
    const stored = object.$values;
    let isEmpty = true;
    for (let index = 0; index < plan.members.length; index++) {
      const member = plan.members[index] as Member | null;
      if (member === null) continue;
      isEmpty = false;
      const text = values[index] as string;
      const value = member.isSingleValue ? member.slot.valueType.parse(text) : undefined;
      if (value !== undefined) stored[member.slot.index] = value;
      else {
        this.#attribute = shape.attributes[index];
        this.#values.readList(object, member, text);
      }
    }
    this.#frames.push(objectFrame(object, plan.binding, isEmpty));
    return true;
  }

  #addChild(parent: ObjectFrame, slot: Slot, { table }: Binding): EObject {
    const place = storedList(parent.object, slot).length;
    const child = new table.Instance(this.#origin, this.#element.offset, parent.object, slot, place);
    storeValue(parent.object, slot, child);
    parent.isEmpty = false;
    return child;
  }

  open(element: XmlElement, namespaces: Namespaces, shape?: TagShape): void {
    this.#element = element;
    this.#attribute = undefined;
    this.#namespaces = namespaces;
    const frames = this.#frames;
    const parent = frames.length > 0 ? frames[frames.length - 1] : undefined;
    frames.push(this.#enter(element, parent, shape));
  }

  #enter(element: XmlElement, parent: Frame | undefined, shape: TagShape | undefined): Frame {
    if (parent?.kind === "skipped" || parent?.kind === "extension") return parent;
    if (parent?.kind === "link") return { kind: "extension" };
    if (parent?.kind === "nil") return this.#refuseInNil();
    const tag = new TagInfo(element, this.#namespaces);
    const child = parent?.kind === "object" && this.#enterUsualChild(parent, tag, shape);
    return child || this.#enterAnything(parent, tag);
  }

  /** A child in a list, of a class that has been met there before. */
  #enterUsualChild(parent: ObjectFrame, tag: TagInfo, shape: TagShape | undefined): Frame | undefined {
    if (!tag.isPlain || parent.binding.isAnnotated || this.#layout.usesSchema) return undefined;
    const place = parent.binding.named(tag.element.name);
    const binding = place?.isChildList && this.#objects.usualClass(tag, place.slot);
    if (!binding) return undefined;
    if (shape && !binding.isAnnotated && this.#waiting.length === 0)
      this.#usual.learn(shape, tag.type?.value, parent.binding, place.slot, binding);
    return this.#enterObject(this.#addChild(parent, place.slot, binding), tag, binding);
  }

  #enterAnything(parent: Frame | undefined, tag: TagInfo): Frame {
    const name = this.#namespaces.resolve(tag.element.name);
    if (tag.kept) {
      this.#names.noteLocations(tag.kept);
      this.#objects.forgetNames();
      this.#usual.forget();
      this.#checkXsi(tag);
    }
    const isXmi = name.prefix !== "" ? standardPrefix(name) === "xmi" : !parent && name.local === "XMI";
    if (!parent) this.#noteRoot(tag);
    if (isXmi && (parent || name.local === "XMI")) {
      return parent ? { kind: "extension" } : this.#enterWrapper(tag);
    }
    if (parent?.kind === "value") {
      const message = `Feature ${quote(parent.place.slot.name)} takes ${parent.place.slot.isReference ? "a link" : "text"}, not an element.`;
      this.context.report(error("stray-element", message, this.#here()));
      return SKIPPED;
    }
    if (parent?.kind !== "object") return this.#enterRoot(tag, this.#names.root(name, this.#here));
    parent.isEmpty = false;
    let place = this.#names.feature(parent.binding, "element", name, this.#here);
    if (place && this.#layout.usesSchema) {
      place = this.#sequencer.next(parent, place, () => this.#names.places(parent.binding, name), this.#here);
    }
    return place ? this.#enterFeature(parent.object, place, tag) : SKIPPED;
  }

  #checkXsi(tag: TagInfo): void {
    for (const { name } of tag.kept ?? []) {
      if (!name.startsWith("xsi:") || XSI_ATTRIBUTES.includes(name)) continue;
      const at = this.#origin.locateAttribute(tag.element.offset, name);
      this.context.report(
        error("stray-attribute", `There is no attribute ${quote(name)}.`, at, didYouMean(name, XSI_ATTRIBUTES)),
      );
    }
  }

  #noteRoot(tag: TagInfo): void {
    const layout = this.#layout;
    const { offset } = tag.element;
    layout.observe(this.source, offset);
    layout.prolog = this.#waiting.splice(0);
    layout.header = tag.kept ?? [];
    layout.rootSpacing = new Map(attributesAt(this.source, offset).map((one) => [one.name, one.spaceBefore]));
    tag.kept = undefined;
  }

  #enterWrapper({ values }: TagInfo): Frame {
    this.#layout.isWrapped = true;
    this.#layout.header?.push(...values);
    this.#layout.hasExtensions ||= values.length > 0;
    return { kind: "wrapper" };
  }

  #enterRoot(tag: TagInfo, named: EStructuralFeature | EClassifier | undefined): Frame {
    if (!named) return SKIPPED;
    if (isA(named, "EStructuralFeature")) {
      const documentRoot = instantiate(tableOf(named.$container as AnyClass), this.#origin, tag.element.offset);
      this.context.resource.add(documentRoot);
      return this.#enterFeature(documentRoot, placeOf(documentRoot.$table.requireSlot(named)), tag);
    }
    const object = this.#createObject(tag, named, null);
    if (!object) return SKIPPED;
    this.context.resource.add(object);
    if (!this.#layout.isWrapped) this.#layout.rootName = { object, name: tag.element.name };
    return this.#enterObject(object, tag);
  }

  #enterFeature(owner: EObject, place: Place, tag: TagInfo): Frame {
    const { slot } = place;
    const href = slot.isReference ? this.#hrefOf(tag, slot) : undefined;
    const { usesSchema } = this.#layout;
    // What no schema declares is kept as it is written, and the type that it names need not be known.
    const isUndeclared = slot.containment && isUndeclaredFeature(slot.feature);
    if (isUndeclared) tag.keepType();
    // Where a null would not be saved, an empty object stands for a nil element.
    const keepsNull = place.map !== null || (slot.many ? !slot.isReference : slot.unsettable);
    const canBeNull = !isUndeclared && (keepsNull || !usesSchema);
    if (slot.containment && href === undefined && !(tag.isNil && canBeNull && tag.values.length === 0 && !tag.type)) {
      const declared = place.substitute?.eType ?? slot.type;
      const object = this.#values.admits(owner, place) ? this.#createObject(tag, declared, slot) : undefined;
      if (!object) return SKIPPED;
      if (place.substitute) this.#layout.mark(object).substitute = place.substitute;
      put(owner, place, object);
      return this.#enterObject(object, tag);
    }
    if (tag.type && !slot.isReference) {
      tag.keepType();
      // The type may extend the value's own by attributes.
      if (usesSchema) tag.kept?.push(...tag.values.splice(0));
    }
    // A link may describe its target, for readers that cannot open the other file.
    const described = href === undefined ? [] : tag.values.filter(({ name }) => name !== "href");
    if (tag.id !== undefined) described.push({ name: "xmi:id", value: tag.id });
    if (described.length > 0) tag.kept = [...(tag.kept ?? []), ...described];
    const index = this.#indexOf(owner, place);
    const mark = (): Markup => this.#layout.markValue(owner, (place.map ?? slot).feature, index);
    if (tag.kept || this.#waiting.length > 0 || place.substitute)
      this.#attach(Object.assign(mark(), { substitute: place.substitute }), tag);
    if (href !== undefined) return this.#readLink(owner, place, tag, href) ? { kind: "link", mark } : SKIPPED;
    for (const { name } of tag.values) {
      this.#attribute = name;
      const hint = slot.isReference ? `A link is written as ${slot.name}="…", or with href="…".` : undefined;
      this.context.report(
        error("stray-attribute", `Feature ${quote(slot.name)} has no attribute ${quote(name)}.`, this.#here(), hint),
      );
    }
    if (tag.isNil) {
      const isAllowed = !slot.isReference || !slot.many || place.map;
      if (isAllowed && this.#values.admits(owner, place)) put(owner, place, null);
      if (!canBeNull || !isAllowed) {
        const message = `Feature ${quote(slot.name)} cannot be nil, so this element will not be saved.`;
        this.context.report(warning("not-nillable", message, this.#here()));
      }
      return { kind: "nil" };
    }
    if (slot.isReference && tag.values.length > 0) return SKIPPED;
    // Outside a schema, EMF does not read a link that is an element's text, so that spelling is not kept.
    if ((slot.isReference ? usesSchema : !slot.many) && !place.map && spellingOf(slot.feature).kind !== "element") {
      const markup = this.#layout.mark(owner);
      markup.asElements = (markup.asElements ?? new Set()).add(slot.feature);
    }
    return { kind: "value", owner, place, text: "" };
  }

  /** Links are stored only when the file has been read, so until then their elements are counted. */
  #indexOf(owner: EObject, place: Place): number {
    const parent = this.#frames.at(-1);
    const { slot, map } = place;
    if (parent?.kind !== "object" || map || !slot.isReference || slot.containment) return nextIndex(owner, place);
    parent.links ??= new Map();
    const index = parent.links.get(slot) ?? 0;
    parent.links.set(slot, index + 1);
    return index;
  }

  /** `href` makes a link, unless it is a feature of the contained object, as in many schemas. */
  #hrefOf(tag: TagInfo, slot: Slot): string | undefined {
    if (tag.idref !== undefined) return `#${tag.idref}`;
    const href = tag.values.find(({ name }) => name === "href")?.value;
    if (href === undefined || !slot.containment) return href;
    const declared = isA(slot.type, "EClass") ? tableOf(slot.type) : undefined;
    const isFeature = (tag.type ? this.#objects.classNamed(tag.type.value, slot) : declared)?.slotNamed("href");
    return isFeature || (this.#layout.usesSchema && spellingOf(slot.feature).kind) ? undefined : href;
  }

  #readLink(owner: EObject, place: Place, tag: TagInfo, href: string): boolean {
    const { slot } = place;
    const table = tag.type && this.#objects.classNamed(tag.type.value, slot);
    if (tag.type) this.#layout.typeAttribute ??= tag.typeAttribute;
    if (!this.#values.admits(owner, place)) return false;
    if (!href.startsWith("#")) this.#layout.linksInAttributes ??= false;
    const { offset } = tag.element;
    if (slot.containment) put(owner, place, this.#linker.proxy(href, slot, table, owner, offset));
    else if (href.includes("#") || !/[.:]/.test(href) || href.startsWith("/"))
      this.#linker.add(owner, place, href, table, offset);
    else this.#linker.addTarget(owner, place, this.#linker.proxy(href, slot, table, owner, offset), offset);
    return true;
  }

  #createObject(tag: TagInfo, declared: EClassifier | null, slot: Slot | null): EObject | undefined {
    this.#attribute = tag.type?.name;
    return this.#objects.create(tag, declared, slot);
  }

  #attach(markup: Markup, tag: TagInfo): void {
    if (this.#waiting.length > 0) markup.before = [...(markup.before ?? []), ...this.#waiting.splice(0)];
    markup.attributes = tag.kept;
  }

  #enterObject(object: EObject, tag: TagInfo, binding = bindingOf(object.$table)): Frame {
    if (tag.id !== undefined) object.$id = tag.id;
    if (tag.isNil) tag.kept = [...(tag.kept ?? []), { name: "xsi:nil", value: "true" }];
    if (tag.kept || this.#waiting.length > 0) this.#attach(this.#layout.mark(object), tag);
    const stored = object.$values;
    for (let index = 0; index < tag.values.length; index++) {
      const { name, value } = tag.values[index] as XmlAttribute;
      const member = binding.isAnnotated ? undefined : binding.named(name);
      if (member?.isSingleValue && !this.#layout.usesSchema && stored[member.slot.index] === undefined) {
        stored[member.slot.index] = member.slot.valueType.parse(value);
        if (stored[member.slot.index] !== undefined) continue;
      }
      this.#attribute = name;
      const place =
        member ??
        this.#names.feature(
          binding,
          "attribute",
          name.includes(":") ? this.#namespaces.resolve(name) : { namespace: "", prefix: "", local: name },
          this.#here,
        );
      if (!place) continue;
      if (!place.slot.containment || value.includes("#") || value === "") this.#values.readList(object, place, value);
      else {
        const message = `Feature ${quote(place.slot.name)} contains its objects, so they are written as <${name}> elements.`;
        this.context.report(error("stray-attribute", message, this.#here()));
      }
    }
    const isEmpty = tag.values.length === 0 && !tag.isNil;
    return objectFrame(object, binding, isEmpty);
  }

  close(element: XmlElement, end: number): void {
    const frame = this.#frames.pop() as Frame;
    this.#element = element;
    this.#attribute = undefined;
    if (frame.kind === "object") this.#leaveObject(frame);
    else if (frame.kind === "value") this.#values.readElement(frame.owner, frame.place, frame.text);
    else if (frame.kind === "wrapper") this.#layout.wrapperEnd = this.#waiting.splice(0);
    else if (frame.kind === "link" && this.#waiting.length > 0) frame.mark().atEnd = this.#waiting.splice(0);
    else if (frame.kind === "extension" && this.#frames.at(-1) !== frame) {
      this.#layout.hasExtensions = true;
      this.#waiting.push(this.source.slice(element.offset, end).replace(/\r\n?/g, "\n"));
    }
  }

  #leaveObject({ object, binding, text, isEmpty }: ObjectFrame): void {
    if (this.#waiting.length > 0) this.#layout.mark(object).atEnd = this.#waiting.splice(0);
    const { simple } = binding;
    if (
      simple &&
      (text !== "" || (this.#layout.usesSchema && simple.slot.valueType.kind === "string" && !simple.slot.isReference))
    ) {
      if (this.#layout.usesSchema || NOT_BLANK.test(text)) this.#values.readList(object, simple, text);
    }
    // In a schema's own documents, the schema says whether an element may be empty.
    const isUnjudged = this.#layout.usesSchema && !this.#names.isDocument;
    if (isEmpty && binding.contentKind === "elementOnly" && isUnjudged && lacksContent(object)) {
      const message = `<${this.#element.name}> is empty, so it gives a ${quote(object.$table.name)} that holds nothing.`;
      this.context.report(warning("empty-element", message, this.#here(), "Fill it in, or leave it out."));
    }
  }
}
