import {
  byPosition,
  type Diagnostic,
  diagnosticsOf,
  isError,
  type Position,
  type SourceText,
} from "../../diagnostics/index.js";
import { check } from "../check/checker.js";
import type { Context, Typed } from "../check/context.js";
import { Compiler } from "../compile/compiler.js";
import { type Evaluate, type Frame, Scope } from "../compile/frame.js";
import { withinLimits } from "../limits.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/document-parser.js";
import { type Type, UNKNOWN } from "../values/types.js";
import { Invalid, type Value } from "../values/value.js";

/** Reports what is wrong with an expression's type where it stands, and may convert its value. */
export type Expectation = (typed: Typed, context: Context) => Typed;

/** A checked expression, which is compiled when it first runs. */
export class Program {
  readonly source: SourceText;
  readonly compiler: Compiler;
  readonly scope: Scope;
  /** Absent if the text has errors. */
  readonly node: Expression | undefined;
  readonly type: Type = UNKNOWN;
  readonly diagnostics: readonly Diagnostic[];
  readonly #start: number;
  #evaluate: Evaluate | undefined;

  /** Without `written`, the expression is all of the context's source. Adds its diagnostics to the context's. */
  constructor(context: Context, written?: Expression, expect?: Expectation) {
    const { source, diagnostics } = context;
    const before = diagnostics.length;
    this.source = source;
    this.compiler = new Compiler(source, context.environment.dialect);
    this.scope = new Scope(context.variables.map(({ name }) => name));
    this.#start = written?.start ?? 0;
    let typed: Typed | undefined;
    try {
      const parsed = written ? { result: written, diagnostics: [] } : parseExpression(source);
      diagnostics.push(...parsed.diagnostics);
      const { result } = parsed;
      typed = result && withinLimits(() => check(result, context), this.locate);
      if (typed && expect) typed = expect(typed, context);
    } catch (problem) {
      diagnostics.push(...diagnosticsOf(problem));
    }
    this.diagnostics = diagnostics.slice(before).sort(byPosition);
    this.node = this.diagnostics.some(isError) ? undefined : typed?.node;
    if (typed) this.type = typed.type;
  }

  readonly locate = (): Position => this.source.positionAt(this.#start);

  /** The frame starts with the values of the context's variables. The caller sets the limits. */
  run(frame: Frame): Value {
    this.#evaluate ??= this.node ? this.compiler.compile(this.node, this.scope) : this.#failure();
    return this.#evaluate(frame);
  }

  #failure(): Evaluate {
    const fault = this.diagnostics.find(isError)?.message.replace(/\.$/, "");
    const invalid = new Invalid(`its OCL has an error: ${fault}`, {
      source: this.source,
      span: { start: this.#start, end: this.#start },
    });
    return () => invalid;
  }
}
