import { byPosition, type Diagnostic, formatPosition, isError, MddError } from "../../diagnostics/index.js";
import { copyAll, type EObject, type Resource } from "../../ecore/index.js";
import { Scope, toJavaScript, type Value } from "../../ocl/index.js";
import { asFault, type Model, match, type Pattern, SourceModel, TargetModel } from "../engine/index.js";
import { AtlCompiler } from "./compiler.js";
import { Context } from "./context.js";
import { Dispatcher } from "./dispatch.js";
import { mayChangeInputs } from "./effects.js";
import { declareHelper } from "./helpers.js";
import { mergeRules } from "./inheritance.js";
import { textOf } from "./library/text.js";
import { ATTRIBUTE, MODULE } from "./members.js";
import type { Metamodel } from "./metamodel.js";
import type { Program } from "./program.js";
import { AtlRule } from "./rule.js";
import { placeOf, type RuleModifier } from "./syntax/ast.js";
import { THIS_MODULE } from "./values.js";
import { World } from "./world.js";

export interface AtlOutcome {
  /** The roots of each output. */
  readonly roots: ReadonlyMap<string, readonly EObject[]>;
  /** The outputs, and the copies that were made of inputs. */
  readonly models: readonly TargetModel[];
  /** Of a query. */
  readonly answer?: { readonly value: unknown; readonly text: string };
  readonly files: ReadonlyMap<string, string>;
  readonly warnings: readonly Diagnostic[];
}

type Inputs = ReadonlyMap<string, Resource<EObject>>;

/** An input that the program may change is copied, and refining mode's copy is its output as well. */
function createWorld(program: Program, inputs: Inputs, metamodels: ReadonlyMap<string, Metamodel>): World {
  const { main } = program;
  const declaredFor = (name: string): string | undefined =>
    main.inputs.find((one) => one.name === name)?.metamodel.name;
  const [first] = main.outputs;
  const refined = main.isRefining
    ? (main.inputs.find(({ metamodel }) => metamodel.name === first?.metamodel.name) ?? main.inputs[0])
    : undefined;
  const copied = [...inputs].filter(([name]) => name === refined?.name || mayChangeInputs(program));
  const copies = copyAll([...new Set(copied.flatMap(([, resource]) => resource.roots))]);
  const models = new Map<string, Model>(
    Array.from(inputs, ([name, resource]) => [name, new SourceModel(name, resource)]),
  );
  for (const [name] of copied) {
    const model = new TargetModel(name);
    for (const original of models.get(name)?.objects ?? []) model.adoptCopy(copies.get(original) as EObject, original);
    models.set(name, model);
  }
  const outputs = main.outputs.map((output) => ({
    model: refined && output === first ? (models.get(refined.name) as TargetModel) : new TargetModel(output.name),
    metamodel: output.metamodel.name,
  }));
  const declared = Array.from(models, ([name, model]) => ({ model, metamodel: declaredFor(name) }));
  return new World(program.machine, metamodels, declared, outputs);
}

function apply(context: Context, rules: readonly AtlRule[], patterns: readonly Pattern[]): void {
  const { editor, refinement, isTvm } = context;
  const matches = match(patterns, context.links);
  const bindAll = (): void => {
    for (const rule of rules) {
      for (const link of matches.get(rule) ?? []) {
        rule.bind(link);
        if (!isTvm) rule.act(link);
      }
    }
  };
  // In refining mode, all expressions see the model as it was.
  if (refinement) editor.deferring(bindAll);
  else bindAll();
  for (const rule of isTvm ? rules : []) for (const link of matches.get(rule) ?? []) rule.act(link);
  refinement?.settle();
}

/** Reports what is wrong with the program to the context, and gives the function that runs it. */
function compile(context: Context): () => Value {
  const { program, members } = context;
  const helpers = program.helpers.map((helper) => declareHelper(helper, context));
  const rules = mergeRules(program, (problem) => context.report(problem)).map((rule) => new AtlRule(rule, context));
  const dispatcher = new Dispatcher(rules, context);
  for (const rule of rules) if (!rule.isMatched) members.add(dispatcher.member(rule));
  for (const compileHelper of helpers) compileHelper();
  for (const rule of rules) rule.compile();
  const patterns = dispatcher.patterns();
  const { body, source } = program.main;
  const query = body && new AtlCompiler(source, context).compile(body, new Scope());
  const call = (modifier: RuleModifier): void => {
    const rule = rules.find(({ declaration }) => declaration.modifiers.has(modifier));
    if (rule) members.find(MODULE, rule.name, rule.sourceNames.length)?.invoke([THIS_MODULE]);
  };
  return () => {
    for (const { name, context: owner, parameters } of context.isTvm ? [] : program.helpers) {
      if (!owner && !parameters) members.find(MODULE, name, ATTRIBUTE)?.invoke([THIS_MODULE]);
    }
    if (query) return query({ variables: [], extent: context.world });
    call("entrypoint");
    apply(context, rules, patterns);
    call("endpoint");
    return null;
  };
}

export function runAtl(
  program: Program,
  inputs: Inputs,
  metamodels: ReadonlyMap<string, Metamodel>,
  log: (line: string) => void,
): AtlOutcome {
  const { main } = program;
  const world = createWorld(program, inputs, metamodels);
  const context = new Context(program, world, log);
  const problems = (): Diagnostic[] => [
    ...program.warnings,
    ...context.problems.sort((a, b) => (a.at?.file ?? "").localeCompare(b.at?.file ?? "") || byPosition(a, b)),
  ];
  let answer: AtlOutcome["answer"];
  try {
    const run = compile(context);
    const value = context.problems.some(isError) ? null : run();
    if (main.body) answer = { value: toJavaScript(value), text: textOf(value, context) };
  } catch (thrown) {
    const failure = asFault(thrown, () => placeOf(main)).toDiagnostic();
    const isElsewhere = ({ at }: Diagnostic): boolean =>
      !at || !failure.at || formatPosition(at) !== formatPosition(failure.at);
    throw new MddError([...problems().filter(isElsewhere), failure]);
  }
  if (context.problems.some(isError)) throw new MddError(problems());
  const isRoot = (object: EObject): boolean => !object.$container && !context.refinement?.removed.has(object);
  const models = [...world.inputs, ...world.outputs].map(({ model }) => model);
  return {
    roots: new Map(
      world.outputs.map(({ model }, index) => [main.outputs[index]?.name ?? "", model.objects.filter(isRoot)]),
    ),
    models: models.filter((model) => model instanceof TargetModel),
    answer,
    files: context.files,
    warnings: [...problems(), ...context.editor.warnings],
  };
}
