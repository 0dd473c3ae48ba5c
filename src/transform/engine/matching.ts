import { stepCounter } from "../../diagnostics/index.js";
import type { EObject } from "../../ecore/index.js";
import type { Value } from "../../ocl/index.js";
import type { Link, Links, Rule } from "./links.js";

/** A rule is applied in three steps, so that every target exists before any binding asks for it. */
export interface Applicable extends Rule {
  /** False where other rules may match the same source, and bindings do not lead to this one's targets. */
  readonly isDefault: boolean;
  /** Asks its own guard. */
  allows(sources: readonly Value[]): boolean;
  /** Makes the targets, empty. */
  create(sources: readonly Value[]): Link;
  bind(link: Link): void;
  /** Runs what the rule does besides binding. */
  act(link: Link): Value;
}

/** A rule with those that extend it. */
export interface Pattern {
  /** For each source, the objects that may take its place. */
  candidates(): (readonly EObject[])[];
  /** The rule of the family that takes these sources, if any does. It must not keep the list. */
  choose(sources: readonly Value[]): Applicable | undefined;
}

/** Tries each way to take one object from every list, until `suffices` says so. It is given the same array each time. */
export function someCombination(
  lists: readonly (readonly Value[])[],
  suffices: (sources: readonly Value[]) => boolean,
): boolean {
  const chosen: Value[] = [];
  const fill = (place: number): boolean => {
    const list = lists[place] ?? [];
    const isLast = place === lists.length - 1;
    for (let index = 0; index < list.length; index++) {
      chosen[place] = list[index] as Value;
      if (isLast ? suffices(chosen) : fill(place + 1)) return true;
    }
    return false;
  };
  return fill(0);
}

/** Finds all matches and makes their targets. Gives the links of each rule, in the order of their sources. */
export function match(patterns: readonly Pattern[], links: Links): Map<Applicable, Link[]> {
  const matches = new Map<Applicable, Link[]>();
  // Taken first: in refining mode, new targets join the model that is being matched.
  const candidates = patterns.map((pattern) => pattern.candidates());
  const step = stepCounter("Matching rules");
  for (const [index, { choose }] of patterns.entries()) {
    const take = (sources: readonly Value[]): boolean => {
      step();
      const rule = choose(sources);
      if (!rule) return false;
      const link = rule.create(sources);
      if (rule.isDefault) links.add(link);
      const earlier = matches.get(rule);
      if (earlier) earlier.push(link);
      else matches.set(rule, [link]);
      return false;
    };
    someCombination(candidates[index] ?? [], take);
  }
  return matches;
}
