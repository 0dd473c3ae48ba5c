import { type Diagnostic, error, type Position, type SourceText } from "../../../diagnostics/index.js";
import type { EObject, Slot } from "../../../ecore/index.js";
import type { ReadContext } from "../../format.js";
import { Linker } from "../../linker.js";
import type { Place } from "../../placement.js";
import type { Binding } from "../binding.js";
import { type Markup, XmlLayout } from "../layout.js";
import { XmlOrigin } from "../origin.js";
import type { Namespaces } from "../scan/namespaces.js";
import type { XmlElement } from "../scan/scanner.js";
import { Instantiator } from "./instantiator.js";
import { NameResolver } from "./name-resolver.js";
import { type Progress, Sequencer } from "./sequence.js";
import type { TagInfo } from "./tag-info.js";
import { UsualChildren } from "./usual-children.js";
import { ValueReader } from "./value-reader.js";

export interface ObjectFrame extends Progress {
  readonly kind: "object";
  text: string;
  isEmpty: boolean;
  /** How many link elements each feature has had. */
  links: Map<Slot, number> | undefined;
}

/** What an open element stands for. */
export type Frame =
  | ObjectFrame
  | { kind: "link"; mark(): Markup }
  | { kind: "value"; owner: EObject; place: Place; text: string }
  /** `xmi:XMI`; an element of XMI's own, kept as written; one whose content does not count; one that may have none. */
  | { kind: "wrapper" | "extension" | "skipped" | "nil" };

export const SKIPPED: Frame = { kind: "skipped" };

export function objectFrame(object: EObject, binding: Binding, isEmpty: boolean): ObjectFrame {
  return { kind: "object", object, binding, text: "", isEmpty, links: undefined, latest: undefined };
}

/** One file that is being read: where the reader stands in it, and what it has learnt so far. */
export class Reading {
  readonly layout = new XmlLayout();
  readonly origin: XmlOrigin;
  readonly linker: Linker;
  readonly names: NameResolver;
  readonly objects: Instantiator;
  readonly values: ValueReader;
  readonly sequencer: Sequencer;
  readonly usual = new UsualChildren();
  readonly frames: Frame[] = [];
  /** Comments and the like that wait for the element which they stand before. */
  readonly waiting: string[] = [];
  namespaces!: Namespaces;
  /** The element, and the attribute of it, that a message would point at. */
  element!: XmlElement;
  attribute: string | undefined;
  readonly here = (): Position => this.#keepPlace()();

  constructor(
    readonly source: SourceText,
    readonly context: ReadContext,
  ) {
    const report = (diagnostic: Diagnostic): void => context.report(diagnostic);
    this.origin = new XmlOrigin(source);
    this.linker = new Linker(context);
    this.names = new NameResolver(context, this.layout);
    this.objects = new Instantiator(this.names, this.origin, () => this.namespaces, this.here);
    this.values = new ValueReader(this.layout, this.linker, report, this.objects, () => this.#keepPlace());
    this.sequencer = new Sequencer(report);
  }

  #keepPlace(): () => Position {
    const [{ offset }, attribute] = [this.element, this.attribute];
    return () => (attribute ? this.origin.locateAttribute(offset, attribute) : this.source.positionAt(offset));
  }

  /** Reports an error at the current place. */
  refuse(code: string, message: string, hint?: string): void {
    this.context.report(error(code, message, this.here(), hint));
  }

  /** Gives an element's markup what stands before its tag, and the attributes that no feature holds. */
  attach(markup: Markup, tag: TagInfo): void {
    if (this.waiting.length > 0) markup.before = [...(markup.before ?? []), ...this.waiting.splice(0)];
    markup.attributes = tag.kept;
  }
}
