import { ECORE_NAMESPACE, EXTENDED_METADATA, GEN_MODEL } from "../../ecore/index.js";

export const LABEL_SOURCE = "http://www.eclipse.org/emf/2004/EmfaticAnnotationMap";

/** The short names of annotation sources, as far as a file has declared them. Case does not matter. */
export class Labels {
  readonly #sources = new Map<string, string>();
  readonly #labels = new Map<string, string>();

  constructor() {
    this.declare("GenModel", GEN_MODEL);
    this.declare("Ecore", ECORE_NAMESPACE);
    this.declare("ExtendedMetaData", EXTENDED_METADATA);
    this.declare("EmfaticAnnotationMap", LABEL_SOURCE);
  }

  /** Returns false if the label already stands for another source. */
  declare(declaration: string, source: string): boolean {
    const label = declaration.replace(/\(.*/s, "");
    if ((this.#sources.get(label.toLowerCase()) ?? source) !== source) return false;
    this.#sources.set(label.toLowerCase(), source);
    if (!this.#labels.has(source)) this.#labels.set(source, label);
    return true;
  }

  sourceOf(written: string): string {
    return this.#sources.get(written.toLowerCase()) ?? written;
  }

  labelOf(source: string): string {
    return this.#labels.get(source) ?? source;
  }
}
