import { didYouMean, inputError, MddError, type Position, quote, usageError } from "../../diagnostics/index.js";
import { type EObject, type EPackage, isA, type Resource } from "../../ecore/index.js";
import { resolveUri, stemOf } from "../../formats/index.js";
import type { Workspace } from "../../workspace/index.js";
import { Metamodel, type MetamodelName, packagesAround } from "../atl/index.js";
import { type Inputs, type Model, type Observers, type Outcome, SourceModel } from "../engine/index.js";
import { areTwins, findMetamodel, isMetamodelFile, openMetamodel, packagesOfModel } from "../metamodels.js";
import { type Setup, Transformation } from "../transformation.js";
import { Places } from "./places.js";
import { Rules, type RulesOptions } from "./rules.js";
import { Run } from "./run.js";

type End = "from" | "to";

const OPTIONS = ["from", "to", "copy"];
const EXAMPLE = "Write 'export default defineRules({ from, to }, ({ rule }) => { … })'.";

/** Runs a file, and gives the rules that are its default export. */
export async function importRules({ host, locator }: Workspace, uri: string): Promise<Rules | undefined> {
  if (!host.importModule) {
    const hint = "Import the rules yourself, and pass them as 'with'.";
    throw usageError("cannot-open", "This workspace's host cannot run modules.", hint, { file: host.toPath(uri) });
  }
  try {
    const { default: rules } = await host.importModule(uri);
    return rules instanceof Rules ? rules : undefined;
  } catch (thrown) {
    if (thrown instanceof MddError && thrown.diagnostics[0]?.at) throw thrown;
    throw new MddError([new Places(locator, uri).fault(thrown).toDiagnostic()]);
  }
}

/** Rules in TypeScript, and the way from their ends to metamodels. */
export class RulesTransformation extends Transformation {
  readonly isQuery = false;
  readonly uri: string;
  readonly inputs: Transformation["inputs"];
  readonly outputs: Transformation["outputs"];
  readonly #places: Places;
  readonly #ends: Readonly<Record<End, string | EPackage>>;

  static async open(workspace: Workspace, uri: string, setup: Setup): Promise<RulesTransformation> {
    const rules = await importRules(workspace, uri);
    if (rules) return new RulesTransformation(workspace, rules, setup, uri);
    const at = { file: workspace.host.toPath(uri) };
    throw inputError("not-runnable", "The default export of this file is no transformation.", at, EXAMPLE);
  }

  constructor(
    workspace: Workspace,
    readonly rules: Rules,
    setup: Setup,
    uri?: string,
  ) {
    super(workspace, setup);
    this.#places = Places.ofCaller(rules.mark, workspace.locator);
    this.uri = uri ?? this.#places.uri;
    if (setup.superimpose?.length)
      throw usageError("wrong-call", "Only an ATL module can be superimposed on.", undefined, this.locate());
    const stranger = Object.keys(rules.options ?? {}).find((option) => !OPTIONS.includes(option));
    if (stranger || typeof rules.define !== "function") {
      const message = stranger ? `There is no option ${quote(stranger)}.` : "The function with the rules is missing.";
      throw inputError("bad-rule", message, this.locate(), (stranger && didYouMean(stranger, OPTIONS)) || EXAMPLE);
    }
    this.#ends = { from: this.#end("from", rules.options?.from), to: this.#end("to", rules.options?.to) };
    this.inputs = [{ name: "IN", metamodel: this.metamodelName("from").name }];
    this.outputs = [{ name: "OUT", metamodel: this.metamodelName("to").name }];
  }

  protected locate(): Position {
    return this.#places.of(this.rules.mark);
  }

  metamodelName(end: End): MetamodelName {
    const given = this.#ends[end];
    if (typeof given !== "string") return { name: given.name ?? "", nsURI: given.nsURI ?? undefined };
    return isMetamodelFile(given) ? { name: stemOf(given), path: given } : { name: given };
  }

  async prepareInput(): Promise<void> {
    await this.#packages("from");
  }

  async run(inputs: Inputs, { profile }: Observers): Promise<Outcome> {
    const input = inputs.get("IN") as Resource<EObject>;
    const [own, declared, made] = [packagesOfModel(input), await this.#packages("from"), await this.#packages("to")];
    const isTwin = !!own && !!declared && own[0] !== declared[0] && areTwins(own, declared);
    const isNamed = typeof this.#ends.from === "string";
    const packages = (isTwin && isNamed) || !declared ? own : declared;
    if (!packages || !made) throw new MddError([this.notFound(this.metamodelName(packages ? "to" : "from").name)]);
    const [from, to] = [new Metamodel(packages), new Metamodel(made)];
    const setup = { from, places: this.#places, mark: this.rules.mark };

    let source: Model = new SourceModel("IN", input);
    const retyping =
      isTwin && !isNamed ? new Run({ ...setup, source, from: new Metamodel(own), to: from, copies: true }) : undefined;
    if (retyping) source = this.#retyped(retyping);
    else this.checkInputs(inputs, () => from);
    const run = new Run({ ...setup, source, to, copies: !!this.rules.options.copy, profile });
    const warnings = run.execute(this.rules.define);
    const models = [...(retyping ? [retyping.target] : []), run.target];
    return { roots: new Map([["OUT", run.target.roots]]), models, files: new Map(), warnings };
  }

  /** An input that was read with a metamodel's file is no instance of the classes that were generated from it. */
  #retyped(retyping: Run): Model {
    const hint = "The types that the rules import differ from the model's metamodel. Generate them again.";
    const losses = retyping.execute(() => {});
    if (losses.length > 0) throw new MddError(losses.map((loss) => ({ ...loss, severity: "error", hint })));
    return retyping.target;
  }

  #end(end: End, given: RulesOptions[End] | undefined): string | EPackage {
    const found = typeof given === "string" || isA(given, "EPackage") ? given : given?.ePackage;
    if (found) return found;
    throw inputError(
      "bad-rule",
      `'${end}' must be a metamodel: its generated types, its name or its file.`,
      this.locate(),
    );
  }

  async #packages(end: End): Promise<EPackage[] | undefined> {
    const { workspace, uri } = this;
    const declared = this.#ends[end];
    if (typeof declared !== "string") {
      // Registering the target's would hide the source's, if they are two versions under one namespace.
      return end === "from" ? openMetamodel(workspace, declared) : packagesAround(declared);
    }
    const name = this.metamodelName(end);
    const beside = name.path && resolveUri(`./${name.path.split("/").map(encodeURIComponent).join("/")}`, uri);
    const given = this.givenFor(name.name) ?? (beside && workspace.locator.isFile(beside) ? beside : name.path);
    return given ? openMetamodel(workspace, given) : findMetamodel(workspace, name, uri);
  }
}
