// A rule together with what it inherits.
import { type Diagnostic, didYouMean, error, quote, type SourceText } from "../../diagnostics/index.js";
import type { Declaration, Expression } from "../../ocl/index.js";
import type { Program } from "./program.js";
import {
  type Binding,
  type Named,
  placeOf,
  type RuleDeclaration,
  type SourceElement,
  type TargetElement,
} from "./syntax/ast.js";
import { annotations } from "./syntax/header.js";

/** A part of a rule, with the text that it stands in. */
export type Placed<Part> = Part & { readonly source: SourceText };

export interface MergedTarget extends Omit<Placed<TargetElement>, "bindings" | "reverseBindings"> {
  /** The source that it succeeds in refining mode, if any. */
  readonly successorOf: string | undefined;
  readonly bindings: readonly Placed<Binding>[];
  readonly reverseBindings: readonly Placed<{ place: Expression }>[];
}

export interface MergedRule {
  readonly declaration: RuleDeclaration;
  /** The rules that it extends, the most general first, and then itself. */
  readonly lineage: readonly RuleDeclaration[];
  readonly parents: readonly RuleDeclaration[];
  readonly sources: readonly Placed<SourceElement>[];
  readonly variables: readonly Placed<Declaration>[];
  readonly targets: readonly MergedTarget[];
}

/** One for each name, where the first of that name stood, as the last of that name has it. */
function overriding<Part extends { name: string }>(parts: readonly Part[]): Part[] {
  return [...new Map(parts.map((part) => [part.name, part])).values()];
}

function placed<Part>(rule: RuleDeclaration, parts: readonly Part[]): Placed<Part>[] {
  return parts.map((part) => ({ ...part, source: rule.source }));
}

/** A rule's own targets come before the inherited ones. So do its bindings, if `ownFirst`. */
function mergeTargets(lineage: readonly RuleDeclaration[], ownFirst: boolean): MergedTarget[] {
  let merged: MergedTarget[] = [];
  for (const rule of lineage) {
    const own = placed(rule, rule.targets).map((target, index): MergedTarget => {
      const parent = merged.find(({ name }) => name === target.name);
      const bindings = placed(rule, target.bindings);
      const kept = (parent?.bindings ?? []).filter(({ name }) => !bindings.some((binding) => binding.name === name));
      const places = target.reverseBindings.map((place) => ({ place }));
      return {
        ...target,
        successorOf:
          target.mapsTo[0]?.name ??
          (index === 0 && rule.sources.length === 1 ? rule.sources[0]?.name : parent?.successorOf),
        mapsTo: target.mapsTo.length > 0 ? target.mapsTo : (parent?.mapsTo ?? []),
        bindings: ownFirst ? [...bindings, ...kept] : [...kept, ...bindings],
        reverseBindings: [...(parent?.reverseBindings ?? []), ...placed(rule, places)],
      };
    });
    merged = overriding([...own, ...merged, ...own]);
  }
  return merged;
}

export function mergeRules({ rules, machine }: Program, report: (problem: Diagnostic) => void): MergedRule[] {
  const byName = new Map(rules.map((rule) => [rule.name, rule]));
  const parentNames = (rule: RuleDeclaration): Named[] => {
    const annotated = machine.honoursRuleComments
      ? annotations(rule.comments, "extends").flatMap((one) => one.split(","))
      : [];
    return overriding([...annotated.map((name) => ({ name: name.trim(), start: rule.start })), ...rule.parents]);
  };
  const parentsOf = (rule: RuleDeclaration): RuleDeclaration[] =>
    parentNames(rule).flatMap(({ name, start }) => {
      const parent = byName.get(name);
      if (parent) return [parent];
      const hint = didYouMean(name, byName.keys());
      report(error("unknown-rule", `There is no rule ${quote(name)}.`, rule.source.positionAt(start), hint));
      return [];
    });

  return rules.map((declaration) => {
    const lineage = new Set<RuleDeclaration>();
    const entered = new Set<RuleDeclaration>();
    const climb = (rule: RuleDeclaration): void => {
      entered.add(rule);
      for (const parent of parentsOf(rule)) {
        if (!entered.has(parent)) climb(parent);
        if (parent !== declaration) continue;
        report(error("inheritance-cycle", `Rule ${quote(declaration.name)} extends itself.`, placeOf(declaration)));
      }
      lineage.add(rule);
    };
    climb(declaration);
    const family = [...lineage];
    return {
      declaration,
      lineage: family,
      parents: parentsOf(declaration),
      sources: overriding(family.flatMap((rule) => placed(rule, rule.sources))),
      variables: overriding(family.flatMap((rule) => placed(rule, rule.variables))),
      targets: mergeTargets(family, !machine.parentBindingsFirst),
    };
  });
}
