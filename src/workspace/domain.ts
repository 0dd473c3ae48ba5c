import type { Diagnostic } from "../diagnostics/index.js";
import type { EObject, EPackage, Resource } from "../ecore/index.js";
import type { DomainFormat } from "../formats/index.js";
import type { XmlDialect } from "./xml-dialect.js";

/** An object as diagrams draw it in its domain's own notation: a class with a «stereotype». */
export interface StereotypedClass {
  readonly stereotype: string;
  readonly name: string;
  /** The lines of each part of the box, such as attributes and operations. */
  readonly compartments: readonly (readonly string[])[];
}

/** A subject that comes with its own metamodels, models, transformations and templates. */
export interface Domain {
  /** The URI of a folder with any of `metamodel/`, `models/`, `transformations/` and `templates/`. */
  readonly folder: string;
  /**
   * @internal By file name, those of its metamodels that code refers to. All workspaces share them, so that a class which a
   * program imports is the class of the objects that it loads.
   */
  readonly metamodels?: Readonly<Record<string, () => EPackage>>;
  /**
   * @internal Gives values that every template sees by name. `words` are those in the template's files, so that nothing unused
   * need be loaded. An `MddError` that a helper throws is reported as it is.
   */
  readonly templateHelpers?: (words: ReadonlySet<string>) => Promise<Record<string, unknown>>;
  /** The domain's notation, for models whose root it draws. An object that gets no class counts as part of its container. */
  readonly stereotypedClassOf?: (object: EObject) => StereotypedClass | undefined;
  /** What else is wrong with a model that is otherwise valid. It is asked about those of other domains too. */
  readonly check?: ((model: Resource<EObject>) => readonly Diagnostic[]) | undefined;
  /** @internal Loads the code that `check` needs for this model. */
  readonly prepare?: (model: Resource<EObject>) => Promise<void>;
  /** @internal Its own text formats. */
  readonly formats?: readonly DomainFormat[];
  /** @internal Other tools' ways of writing its models as XML. */
  readonly xmlDialects?: readonly XmlDialect[];
}
