import { type Diagnostic, type Position, throwIfErrors } from "../diagnostics/index.js";
import type { EPackage } from "../ecore/index.js";
import { stemOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import {
  allExpressions,
  Metamodel,
  metamodelName,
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
    const metamodels = new Map<string, Metamodel>();
    const problems: Diagnostic[] = [];
    for (const name of this.#metamodelNames()) {
      const packages = await this.#packagesFor(name, inputs, [...metamodels.values()]);
      if (packages) metamodels.set(name, new Metamodel(packages));
      else if (!this.isQuery) problems.push(this.notFound(name));
    }
    throwIfErrors(problems);
    this.checkInputs(inputs, (name) => metamodels.get(name));
    return runAtl(this.program, inputs, metamodels, observers);
  }

  /** A query has no header, so its metamodels are those that its expressions name. */
  #metamodelNames(): Set<string> {
    const { inputs, outputs } = this.program.main;
    const declared = [...inputs, ...outputs].map(({ metamodel }) => metamodel.name);
    const types = this.isQuery
      ? [...allExpressions(this.program), ...this.program.helpers.map((one) => one.context)]
      : [];
    const used = types.flatMap((node) => (node && "path" in node && node.path.length > 1 ? node.path.slice(0, 1) : []));
    const known = [...declared, ...used];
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
    const { source, inputs, outputs } = this.program.main;
    const names = [...outputs, ...inputs].flatMap((model) => [model, model.metamodel]);
    return source.positionAt(names.find((one) => one.name === name)?.start ?? 0);
  }
}
