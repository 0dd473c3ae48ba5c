import { type Diagnostic, error, formatPosition, quote, type Severity } from "../../diagnostics/index.js";
import { type Dialect, type Invalid, type Key, standardDialect } from "../../ocl/index.js";
import { Editor, Fault, failing, type Link, Links } from "../engine/index.js";
import { Effects } from "./effects.js";
import { atlIterations } from "./library/iterations.js";
import { atlLibrary } from "./library/library.js";
import type { Machine } from "./machine.js";
import { Members } from "./members.js";
import type { Program } from "./program.js";
import { Refinement, refinedPair } from "./refinement.js";
import { featureReader, implicitValue } from "./values.js";
import type { World } from "./world.js";

function fail({ reason, expression, position }: Invalid): never {
  const message = `${expression ? quote(expression) : "This"} has no value: ${reason.replace(/\bnull$/, "OclUndefined")}.`;
  throw new Fault(error("evaluation", message, position));
}

/** All that the compiled parts of a program share in one run. */
export class Context {
  readonly links = new Links();
  readonly members = new Members();
  /** By the name of each unique lazy rule, its calls by the key of their arguments. */
  readonly uniqueLinks = new Map<string, Map<Key, Link>>();
  /** The text that `writeTo` has given each path. */
  readonly files = new Map<string, string>();
  readonly machine: Machine;
  readonly editor: Editor;
  readonly effects: Effects;
  readonly refinement: Refinement | undefined;
  readonly dialect: Dialect;
  /** For expressions without effects. */
  readonly pureDialect: Dialect;
  readonly #problems = new Map<string, Diagnostic>();

  constructor(
    readonly program: Program,
    readonly world: World,
    readonly log: (line: string) => void,
    /** Of the mistakes that ATL minds only when they are reached. */
    readonly postponed: Severity,
  ) {
    const { machine } = program;
    this.machine = machine;
    this.editor = new Editor({ keepsLinkTo: () => machine.keepsForeignLinks, implicitValue });
    this.effects = new Effects(program);
    const refined = world.outputs.find(({ name }) => name === refinedPair(program.main)?.output);
    this.refinement = refined && new Refinement(refined.model, machine);
    const library = standardDialect().library.with(...atlLibrary(this));
    this.dialect = { library, iterations: atlIterations(machine, false), fail, featureReader };
    this.pureDialect = { ...this.dialect, iterations: atlIterations(machine, true) };
  }

  get problems(): Diagnostic[] {
    return [...this.#problems.values()];
  }

  /** One problem for each place: an inherited binding is compiled for every rule that has it. */
  report(problem: Diagnostic): void {
    const place = problem.at ? formatPosition(problem.at) : problem.message;
    if (this.#problems.get(place)?.severity !== "error") this.#problems.set(place, problem);
  }

  /** For a mistake that ATL minds only when it is reached: it is reported now, and is an error then. */
  postpone(problem: Diagnostic): () => never {
    // What needs Java is no mistake.
    this.report({ ...problem, severity: problem.code === "unsupported" ? "warning" : this.postponed });
    return failing(problem);
  }
}
