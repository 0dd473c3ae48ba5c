import { count, formatNumber, formatPosition, tabulated } from "../../diagnostics/index.js";
import { EObject, type FeatureTable, positionOf } from "../../ecore/index.js";
import type { Value } from "../../ocl/index.js";
import type { Applicable } from "./matching.js";
import type { Model } from "./models.js";

interface Tally {
  readonly name: string;
  matches: number;
  milliseconds: number;
}

function table(rows: readonly (readonly string[])[]): string[] {
  return tabulated(rows, (column) => column === 0).map((line) => `  ${line}`);
}

/** How often each rule of a run was applied, how long it took, and which sources none took. */
export class Profile {
  readonly #tallies: Tally[] = [];
  readonly #taken = new Set<Value>();
  #running: Tally | undefined;
  #since = 0;
  #sources: readonly EObject[] = [];

  /** To be called before the run, since in refining mode an input grows. */
  start(inputs: readonly Model[]): void {
    this.#sources = inputs.flatMap(({ objects }) => objects);
  }

  /** Wraps the rule's steps, so that a run without a profile pays nothing. */
  watch(rule: Applicable, name = rule.name): void {
    const tally = { name, matches: 0, milliseconds: 0 };
    this.#tallies.push(tally);
    const timed = <Argument, Result>(step: (argument: Argument) => Result) => {
      return (argument: Argument): Result => {
        const caller = this.#switchTo(tally);
        const result = step.call(rule, argument);
        this.#switchTo(caller);
        return result;
      };
    };
    const create = timed(rule.create);
    rule.allows = timed(rule.allows);
    rule.bind = timed(rule.bind);
    rule.act = timed(rule.act);
    rule.create = (sources) => {
      tally.matches++;
      for (const source of sources) if (source instanceof EObject) this.#taken.add(source);
      return create(sources);
    };
  }

  /** The time of a rule that another calls is its own, and not the caller's. */
  #switchTo(tally: Tally | undefined): Tally | undefined {
    const [earlier, now] = [this.#running, performance.now()];
    if (earlier) earlier.milliseconds += now - this.#since;
    this.#running = tally;
    this.#since = now;
    return earlier;
  }

  /** As lines of text. */
  report(): string[] {
    if (this.#tallies.length === 0) return ["  It has no rules."];
    const rules = this.#tallies.map(({ name, matches, milliseconds }) => [
      name,
      formatNumber(matches),
      `${milliseconds.toFixed(1)} ms`,
    ]);
    return [...table([["rule", "matches", "time"], ...rules]), "", ...this.#untaken()];
  }

  #untaken(): string[] {
    const classes = new Map<FeatureTable, { all: number; left: EObject[] }>();
    for (const source of this.#sources) {
      const entry = classes.get(source.$table) ?? { all: 0, left: [] };
      classes.set(source.$table, entry);
      entry.all++;
      if (!this.#taken.has(source)) entry.left.push(source);
    }
    const rows = [...classes].flatMap(([{ name }, { all, left }]) => {
      const at = left[0] && positionOf(left[0]);
      const share = `${formatNumber(left.length)} of ${count(all, "object")}`;
      return left[0] ? [[name, share, at ? formatPosition(at) : ""]] : [];
    });
    return rows.length > 0
      ? table([["no rule took", "", "the first"], ...rows])
      : ["  Rules took every source object."];
  }
}
