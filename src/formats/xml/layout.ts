import type { SourceText } from "../../diagnostics/index.js";
import type { EObject, EStructuralFeature, Slot } from "../../ecore/index.js";
import { followValues, valuesOf } from "./list-markup.js";
import type { XmlAttribute } from "./scan/scanner.js";

const ECORE_WIDTH = 80;
/** The line widths in use: none, that of people, that of `.ecore` files, and one attribute a line, as in Sirius. */
const WIDTHS = [Number.POSITIVE_INFINITY, 120, ECORE_WIDTH, 10];
const SAMPLE_LENGTH = 100_000;

/** What an element's markup holds beyond the model. */
export interface Markup {
  /** Comments, processing instructions and XMI extensions that stand before it, as written. */
  before?: string[];
  /** As `before`, but after its last child. */
  atEnd?: string[];
  /** Namespace declarations, and the attributes of XMI and XML Schema that no feature holds. */
  attributes?: XmlAttribute[];
  /** Set where that differs from the rest of the file. */
  typeAttribute?: string;
  /** The global element that it was written as. */
  substitute?: EStructuralFeature;
}

export interface ValueMarkup extends Markup {
  /** Its text, where that is not how the value is usually spelt. */
  text?: string;
}

export interface ObjectMarkup extends Markup {
  /** It names its class although its feature implies it. */
  hasType?: boolean;
  /** The features that were written as elements where an attribute would do. */
  asElements?: Set<EStructuralFeature>;
  /** By stored feature, then by place in it. */
  values?: Map<EStructuralFeature, ValueMarkup[]>;
  /** For the lists and links among those, the values that stood in these places. */
  orders?: Map<EStructuralFeature, readonly unknown[]>;
}

/** For each of WIDTHS, how many of the line breaks between attributes it would get wrong. */
function widthMisses(text: string): number[] {
  let misses = WIDTHS.map(() => 0);
  let lineStart = 0;
  for (const { index, 1: space = "", 2: attribute } of text.matchAll(/(\s+)([\w:.-]+=")?/g)) {
    const wraps = space.includes("\n");
    if (attribute && space !== "\n") {
      misses = misses.map((count, at) => count + Number(wraps !== index - lineStart > (WIDTHS[at] as number)));
    }
    if (wraps) lineStart = index + space.lastIndexOf("\n") + 1;
  }
  return misses;
}

/** How an XML file was spelt. What is undefined is chosen as EMF would choose it. */
export class XmlLayout {
  version = "1.0";
  encoding = "UTF-8";
  standalone: string | undefined;
  newline = "\n";
  indent = "  ";
  endsInNewline = true;
  /** The start of the root's content. */
  #body = "";
  /** Whether ExtendedMetaData names the elements, and not the features' own names. */
  usesSchema: boolean | undefined;
  /** Whether links to other files stand in attributes, and not in `href` elements. */
  linksInAttributes: boolean | undefined;
  /** Whether links within the file start with `#`: by feature, and under null for the file as a whole. */
  readonly hashedLinks = new Map<EStructuralFeature | null, boolean>();
  /** `xsi:type` or `xmi:type`. */
  typeAttribute: string | undefined;
  /** Whether an `xmi:XMI` element stands around the roots, even around one. */
  isWrapped = false;
  /** The root element's name, where it is not that of its class. */
  rootName: { object: EObject; name: string } | undefined;
  /** The declarations on the root element, with `xmi:version` and the schemas' locations, in their order. */
  header: XmlAttribute[] | undefined;
  /** The white space before each attribute of the root element. */
  rootSpacing = new Map<string, string>();
  /** The markup before the root element, at the end of `xmi:XMI`, and after the root element. */
  prolog: string[] = [];
  wrapperEnd: string[] = [];
  epilog: string[] = [];
  readonly #markup = new WeakMap<EObject, ObjectMarkup>();
  #hasMarkup = false;
  readonly #markedLists: [EObject, Slot][] = [];
  /** Whether any of the markup is an element, which may use the prefixes of the file. */
  hasExtensions = false;

  markupOf(object: EObject): ObjectMarkup | undefined {
    return this.#hasMarkup ? this.#markup.get(object) : undefined;
  }

  /** As `markupOf`, after the edits to the object have been caught up with. */
  markupToWrite(object: EObject): ObjectMarkup | undefined {
    const markup = this.markupOf(object);
    if (markup?.orders) followValues(object, markup);
    return markup;
  }

  /** As `markupOf`, but made on first use. */
  mark(object: EObject): ObjectMarkup {
    const markup = this.#markup.get(object) ?? {};
    this.#markup.set(object, markup);
    this.#hasMarkup = true;
    return markup;
  }

  markValue(owner: EObject, feature: EStructuralFeature, index: number): ValueMarkup {
    const markup = this.mark(owner);
    markup.values ??= new Map();
    const values = markup.values.get(feature) ?? [];
    markup.values.set(feature, values);
    values[index] ??= {};
    return values[index];
  }

  /** As `markValue`, for markup that must stay with its value when the feature is edited. */
  markElement(owner: EObject, slot: Slot, index: number): ValueMarkup {
    if (slot.many || slot.isReference) this.#markedLists.push([owner, slot]);
    return this.markValue(owner, slot.feature, index);
  }

  /** To be called when the file's links are set. */
  noteOrder(): void {
    for (const [owner, slot] of this.#markedLists.splice(0)) {
      const markup = this.mark(owner);
      markup.orders ??= new Map();
      if (!markup.orders.has(slot.feature)) markup.orders.set(slot.feature, valuesOf(owner, slot));
    }
  }

  /** Reads the habits of the file's writer from the text that follows the root's start tag at `rootOffset`. */
  observe(source: SourceText, rootOffset: number): void {
    const start = source.slice(0, rootOffset + SAMPLE_LENGTH);
    const sample = start.slice(rootOffset);
    const body = sample.slice(sample.lastIndexOf(">", sample.indexOf("<", 1)) + 1);
    this.newline = /\r?\n/.exec(start)?.[0] ?? "\n";
    this.indent = /^[^<]*\n([ \t]+)</.exec(body)?.[1] ?? this.indent;
    this.endsInNewline = source.ending(1).endsWith("\n");
    this.#body = body;
  }

  /** Past this column, the next attribute starts a new line. */
  lineWidth(isEcoreFile: boolean): number {
    // Where no attribute starts a line, no width fits better than none.
    if (!isEcoreFile && !/\n[^\S\n]*[\w:.-]+="/.test(this.#body)) return Number.POSITIVE_INFINITY;
    const misses = widthMisses(this.#body);
    const fitting = WIDTHS.filter((_, at) => misses[at] === Math.min(...misses));
    return isEcoreFile && fitting.includes(ECORE_WIDTH) ? ECORE_WIDTH : (fitting[0] as number);
  }
}
