import type { SourceText } from "../diagnostics/index.js";
import type { EObject, EPackage, Resource } from "../ecore/index.js";
import type { ReadContext, WriteContext } from "../formats/index.js";

/** XML as some other tool writes it, which needs more than the metamodel says. */
export interface XmlDialect {
  recognizes(head: string): boolean;
  /** What to add, where no metamodel is found for a file that is nearly of this dialect. */
  whyNot(head: string): string | undefined;
  /** `registered` are the packages that the user named. */
  read(source: SourceText, context: ReadContext, registered: readonly EPackage[]): void;
  /** Whether the model's XML is to be in this dialect. */
  owns(resource: Resource<EObject>): boolean;
  write(resource: Resource<EObject>, context: WriteContext): string[];
  /** By name, the text of the files that must lie beside the model's. */
  companions(): Readonly<Record<string, string>>;
}

/** The code of the note by which a dialect says that it has left parts of a file out. Such a model is not saved. */
export const LEFT_OUT = "left-out";
