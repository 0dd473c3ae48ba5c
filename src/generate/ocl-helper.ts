// `ocl(expression, self?, variables?)` in a template.
import {
  capitalised,
  type Diagnostic,
  error,
  inputError,
  isError,
  MddError,
  type Position,
  SourceText,
  throwIfErrors,
} from "../diagnostics/index.js";
import { EObject } from "../ecore/index.js";
import {
  Context,
  conforms,
  extentAround,
  fromJavaScript,
  Invalid,
  Program,
  type Type,
  toJavaScript,
  typeOfValue,
  whyInvalid,
  withinLimits,
} from "../ocl/index.js";
import type { HelperContext } from "./built-ins.js";

const EXPRESSION_FILE = "<ocl>";

interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly isImplicit: boolean;
}

function areAlike(these: readonly Variable[], those: readonly Variable[]): boolean {
  const isAlike = ({ name, type }: Variable, index: number): boolean =>
    name === those[index]?.name && conforms(type, those[index].type) && conforms(those[index].type, type);
  return these.length === those.length && these.every(isAlike);
}

/** Where a place in an expression is in the template, if that holds the expression once, as it is. */
function placeInTemplate(at: Position, expression: string, sources: readonly SourceText[]): Position | undefined {
  const spelling = expression.replace(/[^\w\s]/g, "\\$&");
  const places = sources.flatMap((source) =>
    Array.from(source.text.matchAll(new RegExp(`["'\`]${spelling}["'\`]`, "g")), ({ index }) => ({ source, index })),
  );
  const linesBefore = expression.split(/(?<=\n)/, (at.line ?? 1) - 1).join("");
  const [only] = places.length === 1 ? places : [];
  return only?.source.positionAt(only.index + linesBefore.length + (at.column ?? 1));
}

export function oclHelper({ workspace, model, sources }: HelperContext): (...args: unknown[]) => unknown {
  const documents = workspace.constraints.for(model);
  throwIfErrors(documents.diagnostics);
  // An expression in a loop is checked and compiled once for each class that it meets.
  const programs = new Map<string, { variables: readonly Variable[]; program: Program }[]>();

  function programFor(expression: string, variables: readonly Variable[], home: EObject): Program {
    const known = programs.get(expression) ?? [];
    const found = known.find((one) => areAlike(one.variables, variables));
    if (found) return found.program;
    const source = new SourceText(EXPRESSION_FILE, expression);
    const program = new Program(new Context(documents.environment, source, [], home.$table.eClass.ePackage, variables));
    if (!program.node) throw new MddError(program.diagnostics.filter(isError));
    programs.set(expression, [...known, { variables, program }]);
    return program;
  }

  function evaluate(expression: string, self: unknown, more: object): unknown {
    const named = Object.entries({ self, ...more });
    const missing = named.find(([, value]) => value === undefined);
    if (missing) throw inputError("template-value", `ocl() was given undefined for '${missing[0]}'.`);
    const values = named.map(([name, value]) => ({ name, value: fromJavaScript(value) }));
    const variables = values.map(({ name, value }) => ({
      name,
      type: typeOfValue(value),
      isImplicit: name === "self",
    }));
    const home = self instanceof EObject ? self : model.root;
    const program = programFor(expression, variables, home);
    return withinLimits(() => {
      const result = program.run({ variables: values.map(({ value }) => value), extent: extentAround(home) });
      if (!(result instanceof Invalid)) return toJavaScript(result);
      throw new MddError([error("invalid-value", `${capitalised(whyInvalid(result))}.`, result.position)]);
    }, program.locate);
  }

  return (expression, ...rest) => {
    if (typeof expression !== "string") throw inputError("template-fault", "ocl() takes an expression as a string.");
    try {
      return evaluate(expression, rest.length > 0 ? rest[0] : model.root, rest[1] ?? {});
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      const placed = (fault: Diagnostic): Diagnostic =>
        fault.at?.file === EXPRESSION_FILE ? { ...fault, at: placeInTemplate(fault.at, expression, sources) } : fault;
      throw new MddError(problem.diagnostics.map(placed), problem.kind);
    }
  };
}
