import { type Diagnostic, type Position, throwIfErrors } from "../diagnostics/index.js";
import type { EPackage } from "../ecore/index.js";
import { stemOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import {
  allExpressions,
  type Code,
  checkAtl,
  Metamodel,
  metamodelName,
  NATIVE,
  type Named,
  type Program,
  packagesAround,
  readProgram,
  runAtl,
} from "./atl/index.js";
import type { Inputs, Observers, Outcome } from "./engine/index.js";
import {
  areTwins,
  findMetamodel,
  isBundled,
  isSameName,
  metamodelsBeside,
  openMetamodel,
  packagesOfModel,
} from "./metamodels.js";
import { type DeclaredModel, type Setup, Transformation } from "./transformation.js";

/** An ATL file, and the way from the names in it to metamodels. */
export class AtlTransformation extends Transformation {
  readonly program: Program;
  readonly isQuery: boolean;
  readonly inputs: readonly DeclaredModel[];
  readonly outputs: readonly DeclaredModel[];

  constructor(
    workspace: Workspace,
    readonly uri: string,
    setup: Setup,
  ) {
    super(workspace, setup);
    this.program = readProgram(workspace, uri, setup);
    const { kind, inputs, outputs } = this.program.main;
    this.isQuery = kind === "query";
    this.inputs = inputs.map(({ name, metamodel }) => ({ name, metamodel: metamodel.name }));
    this.outputs = outputs.map(({ name, metamodel }) => ({ name, metamodel: metamodel.name }));
  }

  override get uris(): readonly string[] {
    return this.program.uris;
  }

  async prepareInput(name: string): Promise<void> {
    const { workspace, program } = this;
    const declared = program.main.inputs.find((input) => input.name === name)?.metamodel.name;
    const isBeside = (metamodel: string): boolean =>
      metamodelsBeside(workspace, program.uri).some((uri) => isSameName(stemOf(uri), metamodel));
    for (const metamodel of declared === undefined ? Object.keys(this.given) : [declared]) {
      const given = this.givenFor(metamodel);
      const annotated = metamodelName(program.main.source.text, metamodel);
      if (given) await openMetamodel(workspace, given);
      else if (annotated.path || isBeside(metamodel)) await findMetamodel(workspace, annotated, program.uri);
    }
  }

  async run(inputs: Inputs, observers: Observers): Promise<Outcome> {
    const { metamodels, missing } = await this.#metamodels(inputs);
    if (!this.isQuery) throwIfErrors(missing);
    this.checkInputs(inputs, (name) => metamodels.get(name));
    return runAtl(this.program, inputs, metamodels, observers);
  }

  /** All that can be told without an input. */
  async check(): Promise<Diagnostic[]> {
    const { metamodels, missing } = await this.#metamodels(new Map());
    return missing.length > 0 ? missing : checkAtl(this.program, metamodels);
  }

  async #metamodels(inputs: Inputs): Promise<{ metamodels: Map<string, Metamodel>; missing: Diagnostic[] }> {
    const metamodels = new Map<string, Metamodel>();
    const missing: Diagnostic[] = [];
    for (const name of this.#metamodelNames()) {
      const packages = await this.#packagesFor(name, inputs, [...metamodels.values()]);
      if (packages) metamodels.set(name, new Metamodel(packages));
      else missing.push(this.notFound(name));
    }
    return { metamodels, missing };
  }

  /** Where the file names its metamodels. A query and a library have no header, so there it is in `Name!Class`. */
  #mentions(code: Code): Named[] {
    const { main } = this.program;
    if (main.kind === "module") return [...main.inputs, ...main.outputs].map(({ metamodel }) => metamodel);
    return [...allExpressions(code), ...code.helpers.map(({ context }) => context)].flatMap((node) => {
      const [name = "", className] = node && "path" in node ? node.path : [];
      return node && className && name !== NATIVE ? { name, start: node.start } : [];
    });
  }

  #metamodelNames(): Set<string> {
    const known = this.#mentions(this.program).map(({ name }) => name);
    return new Set([
      ...known,
      ...Object.keys(this.given).filter((key) => !known.some((name) => isSameName(key, name))),
    ]);
  }

  async #packagesFor(name: string, inputs: Inputs, earlier: readonly Metamodel[]): Promise<EPackage[] | undefined> {
    const { workspace, program } = this;
    const given = this.givenFor(name);
    if (given) return openMetamodel(workspace, given);
    const declared = program.main.inputs.find(({ metamodel }) => metamodel.name === name);
    const input = declared ? inputs.get(declared.name) : this.isQuery ? [...inputs.values()][0] : undefined;
    const own = input && packagesOfModel(input);
    const spelt = metamodelName(program.main.source.text, name);
    const found = await findMetamodel(workspace, spelt, program.uri);
    // The user's name for their input's metamodel may happen to be that of a bundled one.
    const isLoose = !spelt.nsURI && !spelt.path && !workspace.locator.isBundled(program.uri);
    const isNamesake = isLoose && found && own && isBundled(workspace, found) && !isBundled(workspace, own);
    if (found && !isNamesake && !(own && areTwins(own, found))) return found;
    if (input) return own;
    const isTaken = (ePackage: EPackage): boolean => earlier.some(({ packages }) => packages.includes(ePackage));
    const spare = workspace.registered.filter((ePackage) => !ePackage.$container && !isTaken(ePackage));
    return new Set(spare).size === 1 ? packagesAround(spare[0] as EPackage) : undefined;
  }

  protected locate(name: string): Position {
    const { main } = this.program;
    const names = [...main.outputs, ...main.inputs, ...this.#mentions(main)];
    return main.source.positionAt(names.find((one) => one.name === name)?.start ?? 0);
  }
}
