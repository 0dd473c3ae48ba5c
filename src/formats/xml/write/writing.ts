import {
  type EObject,
  type EStructuralFeature,
  type FeatureTable,
  isA,
  type Resource,
  type Slot,
} from "../../../ecore/index.js";
import type { WriteContext } from "../../format.js";
import { LinkSpeller } from "../../link-speller.js";
import type { TextBuffer } from "../../text-buffer.js";
import { extensionOf } from "../../uris.js";
import { isSchemaBased, XMI_NAMESPACE } from "../binding.js";
import type { ObjectMarkup, XmlLayout } from "../layout.js";
import { illegalCharacter, illegalName } from "./faults.js";
import { planWriting, type WritePlan } from "./plan.js";
import { Prefixes } from "./prefixes.js";
import { IllegalCharacter, Printer } from "./printer.js";
import { Tags } from "./tags.js";
import { ValueSpeller } from "./value-speller.js";

const XMI_HEADER = [
  { name: "xmi:version", value: "2.0" },
  { name: "xmlns:xmi", value: XMI_NAMESPACE },
];

/** What an element stands for: an object, or a value of one of its features. */
export interface WrittenElement {
  readonly object: EObject;
  readonly feature?: EStructuralFeature;
}

/** An object whose start tag is written, and what is left of its children. */
export interface Frame {
  readonly object: EObject;
  readonly markup: ObjectMarkup | undefined;
  readonly slots: readonly Slot[];
  slot: number;
  item: number;
}

/** One document that is being written: the choices that hold for all of it, and the means to write it. */
export class Writing {
  readonly printer: Printer;
  readonly tags: Tags;
  readonly values: ValueSpeller;
  readonly usesSchema: boolean;
  readonly #plans = new Map<FeatureTable, WritePlan>();
  /** The object that a message would name. */
  current: EObject | undefined;

  constructor(
    readonly resource: Resource<EObject>,
    readonly context: WriteContext,
    readonly layout: XmlLayout,
    encoding: string,
    body: TextBuffer,
    readonly elements: WrittenElement[] | undefined,
  ) {
    const [root] = resource.roots;
    const isXmiFile = extensionOf(context.uri) === ".xmi";
    const isEcoreFile = isA(root, "EPackage") && !isXmiFile;
    this.usesSchema = layout.usesSchema ?? isSchemaBased(root?.$table.eClass.ePackage ?? null);
    const header = layout.header ?? (this.usesSchema && resource.roots.length === 1 && !isXmiFile ? [] : XMI_HEADER);
    const linksInAttributes = layout.linksInAttributes ?? layout.hashedLinks.get(null) ?? isEcoreFile;
    this.printer = new Printer(layout, encoding, layout.lineWidth(isEcoreFile), body, (name, isRepeated) =>
      context.report(illegalName(this.current as EObject, name, isRepeated)),
    );
    this.tags = new Tags(this.printer, new Prefixes(header, resource.uri, context.uri), this.usesSchema);
    this.values = new ValueSpeller(layout, this.tags, new LinkSpeller(resource, context), linksInAttributes);
  }

  /** For objects that are no roots. */
  planOf(table: FeatureTable): WritePlan {
    let plan = this.#plans.get(table);
    if (!plan) {
      plan = planWriting(table, this.resource, this.usesSchema, false);
      this.#plans.set(table, plan);
    }
    return plan;
  }

  /** Reports a character that the printer has refused, and throws anything else again. */
  blame(problem: unknown, object: EObject, slot: Slot | undefined): void {
    if (!(problem instanceof IllegalCharacter)) throw problem;
    this.context.report(illegalCharacter(object, slot, problem.code));
  }
}
