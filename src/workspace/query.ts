import {
  capitalised,
  type Diagnostic,
  diagnosticsOf,
  gatheredError,
  isError,
  MddError,
  note,
  SourceText,
} from "../diagnostics/index.js";
import { EObject, type Resource, resourceOf } from "../ecore/index.js";
import {
  Context,
  completions,
  Documents,
  type Extent,
  extentAround,
  fromJavaScript,
  Invalid,
  NO_INSTANCES,
  Program,
  type Type,
  toJavaScript,
  typeOfValue,
  type Value,
  whyInvalid,
  withinLimits,
} from "../ocl/index.js";
import { type Workspace, workspaceOf } from "./workspace.js";

/** What an expression may use beyond its model. */
export interface QueryOptions {
  /** Values that the expression may name. Unlike text that is pasted into it, they cannot change its meaning. */
  readonly variables?: Readonly<Record<string, unknown>> | undefined;
  /** Complete OCL files whose definitions it may use, besides those of the workspace. */
  readonly constraints?: readonly string[] | undefined;
}

export interface Answer<Result> {
  /** Absent after an error. */
  readonly result?: Result;
  /** Where the value is `invalid`, the last of them says why. */
  readonly diagnostics: readonly Diagnostic[];
}

/** @internal Evaluates expressions on one object, or on none. */
export class Inquirer {
  readonly #documents: Documents;
  readonly #variables: ReadonlyMap<string, Value>;
  readonly #self: EObject | undefined;

  constructor(self: EObject | undefined, workspace: Workspace | undefined, options: QueryOptions = {}) {
    const model = (self && resourceOf(self)) ?? undefined;
    const owner = workspace ?? (model && workspaceOf(model));
    const packages = self?.$table.eClass.ePackage ? [self.$table.eClass.ePackage] : [];
    this.#documents =
      owner?.constraints.for(model, options.constraints) ??
      new Documents([], { packages, importPackages: () => [], importDocument: () => undefined });
    const failures = this.#documents.diagnostics.filter(isError);
    if (failures.length > 0) throw gatheredError(failures);
    const given = Object.entries(options.variables ?? {}).map(
      ([name, value]) => [name, fromJavaScript(value)] as const,
    );
    this.#variables = new Map([...(self ? [["self", self] as const] : []), ...given]);
    this.#self = self;
  }

  #context(source: SourceText): Context {
    const variables = Array.from(this.#variables, ([name, value]) => ({
      name,
      type: typeOfValue(value),
      isImplicit: name === "self",
    }));
    return new Context(this.#documents.environment, source, [], this.#self?.$table.eClass.ePackage ?? null, variables);
  }

  /** `present` runs within the limits too, for a value may be far larger in print than in memory. */
  ask<Result>(source: SourceText, present: (value: Value, type: Type) => Result): Answer<Result> {
    const program = new Program(this.#context(source));
    const diagnostics = [...program.diagnostics];
    if (!program.node) return { diagnostics };
    const extent: Extent = this.#self ? extentAround(this.#self) : NO_INSTANCES;
    try {
      return withinLimits(() => {
        const value = program.run({ variables: [...this.#variables.values()], extent });
        if (value instanceof Invalid) {
          const why = whyInvalid(value);
          diagnostics.push(note("invalid-value", `${capitalised(why)}.`, value.position));
        }
        return { result: present(value, program.type), diagnostics };
      }, program.locate);
    } catch (problem) {
      return { diagnostics: [...diagnostics, ...diagnosticsOf(problem)] };
    }
  }

  /** The names that may follow `text`, which ends where a name starts. */
  completions(text: string): string[] {
    return completions(text, (source) => this.#context(source));
  }
}

/**
 * The value of an OCL expression, with `self` as the object, or as the root of the model. Collections come as arrays,
 * tuples as plain objects, enum literals as their names. An error in the text and `invalid` are thrown.
 */
export function query<Result = unknown>(
  subject: Resource<EObject> | EObject | null,
  expression: string,
  options: QueryOptions = {},
): Result {
  const self = subject instanceof EObject ? subject : subject?.roots[0];
  const workspace = subject && !(subject instanceof EObject) ? workspaceOf(subject) : undefined;
  const present = (value: Value): { held: unknown } | undefined =>
    value instanceof Invalid ? undefined : { held: toJavaScript(value) };
  const { result, diagnostics } = new Inquirer(self, workspace, options).ask(
    new SourceText("<query>", expression),
    present,
  );
  if (result) return result.held as Result;
  throw new MddError(diagnostics.map((one) => (one.code === "invalid-value" ? { ...one, severity: "error" } : one)));
}
