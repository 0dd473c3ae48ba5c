import type { Diagnostic, SourceText } from "../diagnostics/index.js";
import type { EObject, EPackage, Resource } from "../ecore/index.js";

export interface PackageClues {
  /** Where the file says that the metamodel lies. */
  readonly location?: string;
  /** A name that the metamodel should declare. */
  readonly mentioning?: string;
}

/** What a reader may ask of the workspace. URIs are absolute. */
export interface ReadContext {
  /** Empty at first. It is open already, so a file that it imports may import it in turn. */
  readonly resource: Resource<EObject>;
  /** After an error the reader goes on where it can: the load fails at its end, unless it is lenient. */
  report(diagnostic: Diagnostic): void;
  findPackage(namespace: string, clues?: PackageClues): EPackage | undefined;
  /**
   * Where a class without a namespace may be: the packages that the user named, then those of each further source.
   * Past the last, a metamodel that does not load, but has all the `wanted` names, throws its errors: they are the cause.
   */
  knownPackages(wanted?: readonly string[]): Iterable<readonly EPackage[]>;
  /** Opens the metamodel that this file refers to by a URI or a namespace, or gives undefined if there is none. */
  importMetamodel(reference: string): Resource<EObject> | undefined;
  /** The text of the local file that `reference` names, seen from `base`, or undefined if there is none. */
  readSource(reference: string, base: string): { uri: string; source: SourceText } | undefined;
}

/** Takes a text while it is being written. */
export interface Drain {
  add(piece: string): void;
  /** Drops all that was added. */
  restart(): void;
}

export interface WriteContext {
  /** Where the text will stand, which relative links start from. */
  readonly uri: string;
  /** Whether attributes that have their default value are written. */
  readonly defaults: boolean;
  /** After an error, nothing is written. */
  report(diagnostic: Diagnostic): void;
  /** A writer may give this the first pieces of its text, and then returns only the rest. */
  readonly drain?: Drain;
}

export interface Format {
  /** A fault after which nothing more can be read is thrown, as an MddError. */
  read(source: SourceText, context: ReadContext): void;
  /** The text, in pieces. Absent for a format that is only read. */
  write?(resource: Resource<EObject>, context: WriteContext): string[];
}
