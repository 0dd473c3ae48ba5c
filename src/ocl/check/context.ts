import { type Diagnostic, error, type SourceText, warning } from "../../diagnostics/index.js";
import type { EPackage } from "../../ecore/index.js";
import type { Dialect } from "../compile/dialect.js";
import type { Expression, Span } from "../syntax/ast.js";
import { type Type, UNKNOWN } from "../values/types.js";
import type { Definitions } from "./definitions.js";
import type { Namespace } from "./namespace.js";

/** What a text can refer to, besides its variables. */
export interface Environment {
  readonly namespace: Namespace;
  readonly definitions: Definitions;
  readonly dialect: Dialect;
  /** Hears of each name that is not found, with the types whose members it was looked for among. */
  readonly onMissing?: (name: string, types: readonly Type[], context: Context) => void;
}

export interface Variable {
  readonly name: string;
  readonly type: Type;
  /** Whether its features may be named without it, as those of `self` may. */
  readonly isImplicit?: boolean;
}

/** An expression in which nothing is implicit any more. */
export interface Typed {
  readonly node: Expression;
  readonly type: Type;
}

/** Starts the names of the variables that the checker makes up. No text can spell it. */
export const HIDDEN = "\0";

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** A place in a text that is being checked. */
export class Context {
  constructor(
    readonly environment: Environment,
    readonly source: SourceText,
    readonly diagnostics: Diagnostic[],
    /** The package whose names come first. */
    readonly near: EPackage | null,
    readonly variables: readonly Variable[] = [],
    readonly isPostcondition = false,
  ) {}

  with(...variables: Variable[]): Context {
    const { environment, source, diagnostics, near, isPostcondition } = this;
    return new Context(environment, source, diagnostics, near, [...this.variables, ...variables], isPostcondition);
  }

  nearTo(near: EPackage | null): Context {
    return new Context(this.environment, this.source, this.diagnostics, near, this.variables, this.isPostcondition);
  }

  inPostcondition(result: Type): Context {
    const variables = [...this.variables, { name: "result", type: result }];
    return new Context(this.environment, this.source, this.diagnostics, this.near, variables, true);
  }

  hiddenVariable(type: Type, isImplicit = false): Variable {
    return { name: HIDDEN + this.variables.length, type, isImplicit };
  }

  /** Innermost first, as expressions that stand at `offset` and have no text. */
  implicitSources(offset: number): Typed[] {
    const visible = this.variables.filter(
      (variable) => variable.isImplicit && this.variables.findLast(({ name }) => name === variable.name) === variable,
    );
    return visible.reverse().map((variable) => reference(variable, { start: offset, end: offset }));
  }

  textOf({ start, end }: Span): string {
    return this.source.text.slice(start, end).replace(/\s+/g, " ");
  }

  /** Reports an error, and gives what stands in for the faulty expression. */
  error(code: string, message: string, offset: number, hint?: string): Typed {
    this.diagnostics.push(error(code, message, this.source.positionAt(offset), hint));
    return { node: { kind: "literal", value: null, start: offset, end: offset }, type: UNKNOWN };
  }

  warn(code: string, message: string, offset: number, hint?: string): void {
    this.diagnostics.push(warning(code, message, this.source.positionAt(offset), hint));
  }
}

export function reference({ name, type }: Variable, span: Span): Typed {
  return { node: { kind: "name", path: [name], ...spanOf(span) }, type };
}

/** `source.name(args)`, with the text of `source`. */
export function libraryCall(source: Expression, name: string, ...args: Expression[]): Expression {
  return { kind: "call", source, name, nameStart: source.end, arguments: args, isLibrary: true, ...spanOf(source) };
}
