import type { Declaration, Expression, Span, TypeReference } from "./ast.js";

export interface ImportClause extends Span {
  readonly kind: "import";
  readonly alias?: string;
  /** A URI, or the name of a package. */
  readonly reference: string;
}

interface PackageClause extends Span {
  readonly kind: "package";
  /** Empty for `endpackage`. */
  readonly path: readonly string[];
}

export interface ContextClause extends Span {
  readonly kind: "context";
  readonly path: readonly string[];
  /** Another name for `self`. */
  readonly selfName?: string;
  /** Present for an operation. */
  readonly parameters?: readonly Declaration[];
  readonly type?: TypeReference;
}

export interface DefinitionClause extends Span {
  readonly kind: "def";
  readonly isStatic: boolean;
  readonly name: string;
  readonly parameters?: readonly Declaration[];
  readonly type?: TypeReference;
  readonly body: Expression;
}

export interface ConstraintClause extends Span {
  readonly kind: "inv" | "pre" | "post" | "body" | "derive" | "init";
  readonly name?: string;
  readonly message?: Expression;
  readonly body: Expression;
}

/** A document is a flat list of these, so that reading can go on at the next one after an error. */
export type Clause = ImportClause | PackageClause | ContextClause | DefinitionClause | ConstraintClause;
