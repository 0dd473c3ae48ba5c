import type { Position, SourceText } from "../../../diagnostics/index.js";
import type { Declaration, Expression, TypeReference } from "../../../ocl/index.js";

/** What stands in place of a metamodel before the name of a Java class. */
export const NATIVE = "#native";

/** A name, and its offset in the text. */
export interface Named {
  readonly name: string;
  readonly start: number;
}

/** `IN : Families`. */
export interface ModelDeclaration extends Named {
  readonly metamodel: Named;
}

export interface Helper extends Named {
  readonly kind: "helper";
  readonly source: SourceText;
  /** Absent for a helper of the module itself. */
  readonly context?: TypeReference;
  /** Absent for an attribute. */
  readonly parameters?: readonly Declaration[];
  readonly body: Expression;
}

export interface SourceElement extends Named {
  readonly type: TypeReference;
  readonly models: readonly Named[];
}

export interface Binding extends Named {
  /** Written `<:=`. */
  readonly isAssignment: boolean;
  readonly value: Expression;
}

export interface TargetElement extends Named {
  readonly type: TypeReference;
  readonly model?: Named;
  readonly mapsTo: readonly Named[];
  /** `distinct T foreach (name in collection)`. */
  readonly forEach?: { readonly name: string; readonly collection: Expression };
  /** `-> (x.feature)`: the features that the target is put into. */
  readonly reverseBindings: readonly Expression[];
  readonly bindings: readonly Binding[];
}

/** An `if` statement, or an `else if`, up to the next `else`. */
export interface Branch {
  readonly condition: Expression;
  readonly body: Statement[];
}

export type Statement =
  | { readonly kind: "expression"; readonly value: Expression }
  | { readonly kind: "assign"; readonly place: Expression; readonly isAssignment: boolean; readonly value: Expression }
  | { readonly kind: "if"; readonly branches: readonly Branch[]; readonly otherwise: Statement[] }
  | { readonly kind: "for"; readonly name: string; readonly value: Expression; readonly body: Statement[] };

export const RULE_MODIFIERS = [
  "nodefault",
  "abstract",
  "refining",
  "unique",
  "lazy",
  "entrypoint",
  "endpoint",
] as const;
export type RuleModifier = (typeof RULE_MODIFIERS)[number];

export interface RuleDeclaration extends Named {
  readonly kind: "rule";
  readonly source: SourceText;
  readonly modifiers: ReadonlySet<RuleModifier>;
  readonly parents: readonly Named[];
  /** Present for a called rule, which has no sources. */
  readonly parameters?: readonly Declaration[];
  readonly sources: readonly SourceElement[];
  readonly guard?: Expression;
  readonly variables: readonly Declaration[];
  /** `to drop`. */
  readonly drops: boolean;
  readonly targets: readonly TargetElement[];
  readonly actions?: readonly Statement[];
  /** The comments between the element before and this one, where EMFTVM has its annotations. */
  readonly comments: string;
}

export interface Header extends Named {
  readonly kind: "module" | "library" | "query";
  readonly outputs: readonly ModelDeclaration[];
  readonly inputs: readonly ModelDeclaration[];
  readonly isRefining: boolean;
  /** Of a query. */
  readonly body?: Expression;
}

/** One file. */
export interface Unit extends Header {
  readonly source: SourceText;
  readonly uses: readonly Named[];
  readonly helpers: readonly Helper[];
  readonly rules: readonly RuleDeclaration[];
}

export function placeOf({ source, start }: { source: SourceText; start: number }): Position {
  return source.positionAt(start);
}
