import { byPosition, type Diagnostic, formatPosition, isError, MddError } from "../../diagnostics/index.js";
import { type EObject, Resource } from "../../ecore/index.js";
import { Scope, toJavaScript, type Value } from "../../ocl/index.js";
import { asFault, type Inputs, type Observers, type Outcome, type Profile, TargetModel } from "../engine/index.js";
import { checkNames } from "./check.js";
import { AtlCompiler } from "./compiler.js";
import { Context } from "./context.js";
import { createWorld } from "./create-world.js";
import { Dispatcher } from "./dispatch.js";
import { declareHelper } from "./helpers.js";
import { mergeRules } from "./inheritance.js";
import { textOf } from "./library/text.js";
import { ATTRIBUTE, MODULE } from "./members.js";
import type { Metamodel } from "./metamodel.js";
import type { Program } from "./program.js";
import { AtlRule } from "./rule.js";
import { applyRules, discardDisplaced } from "./schedule.js";
import { placeOf, type RuleModifier } from "./syntax/ast.js";
import { THIS_MODULE } from "./values.js";

/** Reports what is wrong with the program to the context, and gives the function that runs it. */
function compile(context: Context, profile?: Profile): () => Value {
  const { program, members } = context;
  const helpers = program.helpers.map((helper) => declareHelper(helper, context));
  const rules = mergeRules(program, (problem) => context.report(problem)).map((rule) => new AtlRule(rule, context));
  profile?.start(context.world.inputs.map(({ model }) => model));
  for (const rule of rules) if (!rule.isAbstract) profile?.watch(rule);
  const dispatcher = new Dispatcher(rules, context);
  for (const rule of rules) if (!rule.isMatched) members.add(dispatcher.member(rule));
  for (const compileHelper of helpers) compileHelper();
  for (const rule of rules) rule.compile();
  const patterns = dispatcher.patterns();
  checkNames(context, rules);
  const { body, source } = program.main;
  const query = body && new AtlCompiler(source, context).compile(body, new Scope());
  const call = (modifier: RuleModifier): void => {
    const rule = rules.find(({ declaration }) => declaration.modifiers.has(modifier));
    if (rule) members.find(MODULE, rule.name, rule.sourceNames.length)?.invoke([THIS_MODULE]);
  };
  return () => {
    for (const { name, context: owner, parameters } of context.machine.defersAttributes ? [] : program.helpers) {
      if (!owner && !parameters) members.find(MODULE, name, ATTRIBUTE)?.invoke([THIS_MODULE]);
    }
    if (query) return query({ variables: [], extent: context.world });
    call("entrypoint");
    applyRules(context, rules, patterns);
    call("endpoint");
    discardDisplaced(context);
    return null;
  };
}

function problemsOf({ program, problems }: Context): Diagnostic[] {
  const inFileOrder = (a: Diagnostic, b: Diagnostic): number =>
    (a.at?.file ?? "").localeCompare(b.at?.file ?? "") || byPosition(a, b);
  return [...program.warnings, ...problems.sort(inFileOrder)];
}

/** What a run would report before its first rule. A name that leads nowhere is an error here, reached or not. */
export function checkAtl(program: Program, metamodels: ReadonlyMap<string, Metamodel>): Diagnostic[] {
  const { main } = program;
  const inputs = new Map(main.inputs.map(({ name }) => [name, new Resource<EObject>("", name, null)]));
  // A library may count on the helpers of the module that uses it.
  const postponed = main.kind === "library" ? "warning" : "error";
  const context = new Context(program, createWorld(program, inputs, metamodels), () => {}, postponed);
  try {
    compile(context);
  } catch (thrown) {
    context.report(asFault(thrown, () => placeOf(main)).toDiagnostic());
  }
  return problemsOf(context);
}

export function runAtl(
  program: Program,
  inputs: Inputs,
  metamodels: ReadonlyMap<string, Metamodel>,
  { log, profile }: Observers,
): Outcome {
  const { main } = program;
  const world = createWorld(program, inputs, metamodels);
  const context = new Context(program, world, log, "warning");
  let answer: Outcome["answer"];
  try {
    const run = compile(context, profile);
    const value = context.problems.some(isError) ? null : run();
    if (main.body) answer = { value: toJavaScript(value), text: textOf(value, context) };
  } catch (thrown) {
    const failure = asFault(thrown, () => placeOf(main)).toDiagnostic();
    const isElsewhere = ({ at }: Diagnostic): boolean =>
      !at || !failure.at || formatPosition(at) !== formatPosition(failure.at);
    throw new MddError([...problemsOf(context).filter(isElsewhere), failure]);
  }
  if (context.problems.some(isError)) throw new MddError(problemsOf(context));

  const models = [...world.inputs, ...world.outputs].map(({ model }) => model);
  return {
    roots: new Map(world.outputs.map(({ name, model }) => [name, model.roots])),
    models: models.filter((model) => model instanceof TargetModel),
    answer,
    files: context.files,
    warnings: [...problemsOf(context), ...context.editor.warnings],
  };
}
