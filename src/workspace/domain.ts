import type { EPackage } from "../ecore/index.js";

/** A subject that comes with its own metamodels, models, transformations and templates. */
export interface Domain {
  /** The URI of a folder with any of `metamodel/`, `models/`, `transformations/` and `templates/`. */
  readonly folder: string;
  /**
   * By file name, those of its metamodels that code refers to. All workspaces share them, so that a class which a
   * program imports is the class of the objects that it loads.
   */
  readonly metamodels?: Readonly<Record<string, () => EPackage>>;
  /** Gives values that every template sees by name. An `MddError` that one of them throws is reported as it is. */
  readonly templateHelpers?: () => Promise<Record<string, unknown>>;
}
