import type { EObject } from "../../ecore/index.js";
import type { Value } from "../../ocl/index.js";
import type { Link, Links, Rule } from "./links.js";

/** A rule is applied in three steps, so that every target exists before any binding asks for it. */
export interface Applicable extends Rule {
  /** False where other rules may match the same source, and bindings do not lead to this one's targets. */
  readonly isDefault: boolean;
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

function forEachCombination(lists: readonly (readonly EObject[])[], visit: (sources: readonly Value[]) => void): void {
  const chosen: Value[] = [];
  const fill = (place: number): void => {
    const isLast = place === lists.length - 1;
    for (const object of lists[place] ?? []) {
      chosen[place] = object;
      if (isLast) visit(chosen);
      else fill(place + 1);
    }
  };
  fill(0);
}

/** Finds all matches and makes their targets. Gives the links of each rule, in the order of their sources. */
export function match(patterns: readonly Pattern[], links: Links): Map<Applicable, Link[]> {
  const matches = new Map<Applicable, Link[]>();
  for (const pattern of patterns) {
    forEachCombination(pattern.candidates(), (sources) => {
      const rule = pattern.choose(sources);
      if (!rule) return;
      const link = rule.create(sources);
      if (rule.isDefault) links.add(link);
      const earlier = matches.get(rule);
      if (earlier) earlier.push(link);
      else matches.set(rule, [link]);
    });
  }
  return matches;
}
