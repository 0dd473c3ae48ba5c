import { didYouMean, quote } from "../../diagnostics/index.js";
import { Ecore, type EModelElement, type EPackage, type EStringToStringMapEntry, isA } from "../../ecore/index.js";
import { LABEL_SOURCE, Labels } from "./labels.js";
import type { Layout } from "./layout.js";
import { fill, type Places } from "./places.js";
import type { AnnotationSyntax, Problems } from "./syntax.js";

/** Must meet a file's annotations in their order, as one may declare a label for those after it. */
export class AnnotationReader {
  readonly #labels = new Labels();

  constructor(
    readonly places: Places,
    readonly layout: Layout,
    readonly problems: Problems,
  ) {}

  annotate(element: EModelElement, annotations: readonly AnnotationSyntax[]): void {
    for (const syntax of annotations) {
      if (isA(element, "EPackage") && syntax.source.text.toLowerCase() === "namespace") {
        this.#setNamespace(element, syntax);
        continue;
      }
      const source = this.#labels.sourceOf(syntax.source.text);
      const annotation = this.places.create(Ecore.EAnnotation, syntax.start, {
        source,
        details: this.#details(syntax),
      });
      fill(element, { eAnnotations: [annotation] });
      if (!isA(element, "EParameter")) this.layout.anchor(annotation, "head", syntax.start);
      if (source === LABEL_SOURCE) this.#declareLabels(syntax);
    }
  }

  #details({ details }: AnnotationSyntax): EStringToStringMapEntry[] {
    const entries = new Map<string, EStringToStringMapEntry>();
    for (const { key, value } of details) {
      if (entries.has(key.text)) {
        const message = `The key ${quote(key.text)} is given twice, and only its last value is kept.`;
        this.problems.warning("duplicate-key", message, key.offset);
      }
      // Emfatic knows this one escape, and only here.
      const values = { key: key.text, value: value.text.replaceAll('\\"', '"') };
      const entry = this.places.create(Ecore.EStringToStringMapEntry, key.offset, values);
      this.places.mark(entry, ["value"], value.offset);
      entries.set(key.text, entry);
    }
    return [...entries.values()];
  }

  #declareLabels({ details }: AnnotationSyntax): void {
    for (const { key, value } of details) {
      if (this.#labels.declare(key.text, value.text)) continue;
      const message = `The label ${quote(key.text)} already stands for another source.`;
      this.problems.warning("duplicate-label", message, key.offset);
    }
  }

  #setNamespace(ePackage: EPackage, { details, start }: AnnotationSyntax): void {
    this.layout.anchor(ePackage, "namespace", start);
    for (const { key, value } of details) {
      const keyword = key.text.toLowerCase();
      const feature = keyword === "uri" ? "nsURI" : keyword === "prefix" ? "nsPrefix" : undefined;
      if (feature) {
        fill(ePackage, { [feature]: value.text });
        this.places.mark(ePackage, [feature], value.offset);
      } else {
        const message = `@namespace takes 'uri' and 'prefix', so ${quote(key.text)} is ignored.`;
        this.problems.warning("unknown-key", message, key.offset, didYouMean(keyword, ["uri", "prefix"]));
      }
    }
  }
}
