import { didYouMean, error, quote, type SourceText } from "../../../diagnostics/index.js";
import type { ReadContext } from "../../format.js";
import type { Namespaces } from "../scan/namespaces.js";
import { scanXml, type XmlElement, type XmlHandler } from "../scan/scanner.js";
import type { XmlDeclaration } from "../scan/side-markup.js";
import type { TagShape } from "../scan/tag-shapes.js";
import { enterFeature } from "./feature-elements.js";
import { leaveObject } from "./object-elements.js";
import { type Frame, Reading, SKIPPED } from "./reading.js";
import { enterRoot, enterWrapper, noteRoot } from "./root-elements.js";
import { standardPrefix, TagInfo } from "./tag-info.js";
import { readComment, readInstruction, readText, refuseInNil } from "./text.js";
import { enterUsualChild, openRepeatedTag } from "./usual-elements.js";

const XSI_ATTRIBUTES = ["xsi:type", "xsi:nil", "xsi:schemaLocation", "xsi:noNamespaceSchemaLocation"];

export function readXml(source: SourceText, context: ReadContext): void {
  const reader = new XmlReader(source, context);
  context.resource.layout = reader.layout;
  scanXml(source, reader);
  reader.finish();
}

/** Tells what kind of thing each part of a document is, and hands it to the file that reads that kind. */
class XmlReader extends Reading implements XmlHandler {
  finish(): void {
    this.layout.epilog = this.waiting;
    this.layout.usesSchema ??= false;
    this.values.checkIdrefs(this.linker.finish([...this.context.resource.roots]));
    this.layout.noteOrder();
    this.origin.isEdited = false;
  }

  declaration({ version, encoding, standalone }: XmlDeclaration): void {
    Object.assign(this.layout, { version: version ?? "1.0", encoding: encoding ?? "UTF-8", standalone });
  }

  doctype(text: string): void {
    this.waiting.push(`<!DOCTYPE${text}>`);
  }

  comment(text: string): void {
    readComment(this, text);
  }

  instruction(target: string, data: string): void {
    readInstruction(this, target, data);
  }

  ignoresSpace(): boolean {
    const frame = this.frames[this.frames.length - 1] as Frame;
    return frame.kind === "object" ? !frame.binding.simple && !frame.binding.mixed : frame.kind !== "value";
  }

  text(text: string, isCdata: boolean, offset: number): void {
    readText(this, text, isCdata, offset);
  }

  openShaped(element: XmlElement, shape: TagShape, values: readonly string[]): boolean {
    return openRepeatedTag(this, element, shape, values);
  }

  open(element: XmlElement, namespaces: Namespaces, shape?: TagShape): void {
    this.element = element;
    this.attribute = undefined;
    this.namespaces = namespaces;
    const { frames } = this;
    const parent = frames.length > 0 ? frames[frames.length - 1] : undefined;
    frames.push(this.#enter(element, parent, shape));
  }

  #enter(element: XmlElement, parent: Frame | undefined, shape: TagShape | undefined): Frame {
    if (parent?.kind === "skipped" || parent?.kind === "extension") return parent;
    if (parent?.kind === "link") return { kind: "extension" };
    if (parent?.kind === "nil") return refuseInNil(this);
    const tag = new TagInfo(element, this.namespaces);
    const child = parent?.kind === "object" && enterUsualChild(this, parent, tag, shape);
    return child || this.#enterAnything(parent, tag);
  }

  #enterAnything(parent: Frame | undefined, tag: TagInfo): Frame {
    const name = this.namespaces.resolve(tag.element.name);
    if (tag.kept) {
      this.names.noteLocations(tag.kept);
      this.objects.forgetNames();
      this.usual.forget();
      this.#checkXsi(tag);
    }
    const isXmi = name.prefix !== "" ? standardPrefix(name) === "xmi" : !parent && name.local === "XMI";
    if (!parent) noteRoot(this, tag);
    if (isXmi && parent) return { kind: "extension" };
    if (isXmi && name.local === "XMI") return enterWrapper(this, tag);
    if (parent?.kind === "value") {
      const { name: feature, isReference } = parent.place.slot;
      this.refuse(
        "stray-element",
        `Feature ${quote(feature)} takes ${isReference ? "a link" : "text"}, not an element.`,
      );
      return SKIPPED;
    }
    if (parent?.kind !== "object") return enterRoot(this, tag, name);
    parent.isEmpty = false;
    let place = this.names.feature(parent.binding, "element", name, this.here);
    if (place && this.layout.usesSchema) {
      place = this.sequencer.next(parent, place, () => this.names.places(parent.binding, name), this.here);
    }
    return place ? enterFeature(this, parent.object, place, tag) : SKIPPED;
  }

  #checkXsi(tag: TagInfo): void {
    for (const { name } of tag.kept ?? []) {
      if (!name.startsWith("xsi:") || XSI_ATTRIBUTES.includes(name)) continue;
      const at = this.origin.locateAttribute(tag.element.offset, name);
      this.context.report(
        error("stray-attribute", `There is no attribute ${quote(name)}.`, at, didYouMean(name, XSI_ATTRIBUTES)),
      );
    }
  }

  close(element: XmlElement, end: number): void {
    const frame = this.frames.pop() as Frame;
    this.element = element;
    this.attribute = undefined;
    if (frame.kind === "object") leaveObject(this, frame);
    else if (frame.kind === "value") this.values.readElement(frame.owner, frame.place, frame.text);
    else if (frame.kind === "wrapper") this.layout.wrapperEnd = this.waiting.splice(0);
    else if (frame.kind === "link" && this.waiting.length > 0) frame.mark().atEnd = this.waiting.splice(0);
    else if (frame.kind === "extension" && this.frames.at(-1) !== frame) {
      this.layout.hasExtensions = true;
      this.waiting.push(this.source.slice(element.offset, end).replace(/\r\n?/g, "\n"));
    }
  }
}
