// The order in which matched rules run.
import { count, error, quote, stepCounter } from "../../diagnostics/index.js";
import type { EReference } from "../../ecore/index.js";
import { type Applicable, Fault, type Link, match, someCombination, TargetModel } from "../engine/index.js";
import type { Context } from "./context.js";
import type { RulePattern } from "./dispatch.js";
import type { AtlRule } from "./rule.js";

/** Besides one for each object that the inputs have. */
const MOST_RECURSIVE_MATCHES = 5000;

function apply({ editor, refinement, machine }: Context, matches: readonly (readonly [Applicable, Link[]])[]): void {
  const step = stepCounter(
    "Applying rules",
    matches.reduce((sum, [, links]) => sum + links.length, 0),
  );
  const bindAll = (): void => {
    for (const [rule, links] of matches) {
      for (let index = 0; index < links.length; index++) {
        const link = links[index] as Link;
        step();
        rule.bind(link);
        if (!machine.defersActions) rule.act(link);
      }
    }
  };
  // In refining mode, all expressions see the model as it was.
  if (refinement) editor.deferring(bindAll);
  else bindAll();
  for (const [rule, links] of machine.defersActions ? matches : []) for (const link of links) rule.act(link);
  refinement?.settle();
}

/** Applies one match at a time, and looks at the changed model for the next. */
function applyRecursively(context: Context, patterns: readonly RulePattern[]): void {
  const most = context.world.inputs.reduce((sum, { model }) => sum + model.objects.length, MOST_RECURSIVE_MATCHES);
  let applied = 0;
  const applyFirst = ({ candidates, choose }: RulePattern): boolean =>
    someCombination(candidates(), (sources) => {
      const rule = choose(sources);
      if (!rule) return false;
      if (applied++ === most) {
        const message = `Rule ${quote(rule.name)} still matches after ${count(most, "match", "matches")}.`;
        throw new Fault(error("runaway", message, rule.locate(), "It must make its own guard false."));
      }
      apply(context, [[rule, [rule.create(sources)]]]);
      return true;
    });
  while (patterns.some(applyFirst));
}

export function applyRules(context: Context, rules: readonly AtlRule[], patterns: readonly RulePattern[]): void {
  const recursive = patterns.filter(({ root }) => root.isRecursive);
  const single = patterns.filter(({ root }) => !root.isRecursive);
  const matches = match(single, context.links);
  apply(
    context,
    rules.map((rule) => [rule, matches.get(rule) ?? []]),
  );
  if (recursive.length > 0) applyRecursively(context, recursive);
}

/** A displaced child becomes a root, save where EMF would have taken it out of its file for good. */
export function discardDisplaced({ editor, machine }: Context): void {
  for (const [child, slot] of machine.keepsDisplaced ? [] : editor.displaced) {
    if (!child.$container && !(slot.feature as EReference).resolveProxies) TargetModel.of(child)?.discard([child]);
  }
}
