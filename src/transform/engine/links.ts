import { error, formatPosition, type Position, quote } from "../../diagnostics/index.js";
import { EObject } from "../../ecore/index.js";
import { Collection, type Key, keyOf, Tuple, type Value } from "../../ocl/index.js";
import { describePlaced, Fault } from "./fault.js";

export interface Rule {
  readonly name: string;
  readonly sourceNames: readonly string[];
  readonly targetNames: readonly string[];
  /** For each source, the index of the target that stands for it in bindings, or -1. */
  readonly standIns: readonly number[];
  locate(): Position;
}

/** One application of a rule. */
export class Link {
  constructor(
    readonly rule: Rule,
    /** The sources, then the targets, then whatever else the rule keeps from matching until binding. */
    readonly values: Value[],
  ) {}

  get sources(): Value[] {
    return this.values.slice(0, this.rule.sourceNames.length);
  }

  target(index: number): Value {
    return index < 0 ? null : (this.values[this.rule.sourceNames.length + index] ?? null);
  }
}

/** Finds the link that a source, or a combination of sources, was matched by. */
export class Links {
  /** Each at the index in its `$mark`, where `#links` has its link. */
  readonly #sources: EObject[] = [];
  readonly #links: Link[] = [];
  readonly #byCombination = new Map<Key, Link>();
  readonly #unfiled: Link[] = [];

  add(link: Link): void {
    const { rule, values } = link;
    if (rule.sourceNames.length === 1) this.#claim(values[0] as EObject, link);
    else {
      this.#unfiled.push(link);
      for (const [index, source] of link.sources.entries()) {
        if ((rule.standIns[index] as number) >= 0) this.#claim(source as EObject, link);
      }
    }
  }

  /** Several sources are given as a Tuple by their names, or as a Sequence. */
  find(source: Value): Link | undefined {
    if (source instanceof EObject) return this.#linkOf(source);
    // Spelling their keys is slow, and few transformations ask for one.
    for (const link of this.#unfiled.splice(0)) {
      const parts = link.rule.sourceNames.map((name, index) => [name, link.values[index] as Value] as const);
      this.#byCombination.set(keyOf(new Tuple(new Map(parts))), link);
      this.#byCombination.set(keyOf(new Collection("Sequence", link.sources)), link);
    }
    return this.#byCombination.get(keyOf(source));
  }

  /** `value` with each matched source replaced by the target that stands for it. Collections come out flat. */
  resolve(value: Value): Value {
    if (typeof value !== "object" || value === null) return value;
    if (!(value instanceof Collection)) return this.#standIn(value);
    const items: Value[] = [];
    for (let index = 0; index < value.size; index++) {
      const resolved = this.resolve(value.at(index) as Value);
      if (resolved instanceof Collection) for (const inner of resolved.items) items.push(inner);
      else items.push(resolved);
    }
    return new Collection("Sequence", items);
  }

  #standIn(source: Value): Value {
    if (source instanceof Tuple) {
      const link = this.find(source);
      return link ? link.target(0) : source;
    }
    const link = source instanceof EObject ? this.#linkOf(source) : undefined;
    if (!link) return source;
    const { rule, values } = link;
    return link.target(rule.standIns[values[0] === source ? 0 : values.indexOf(source)] as number);
  }

  #linkOf(source: EObject): Link | undefined {
    const mark = source.$mark;
    return mark < this.#sources.length && this.#sources[mark] === source ? this.#links[mark] : undefined;
  }

  #claim(source: EObject, link: Link): void {
    const rival = this.#linkOf(source);
    if (rival && rival !== link) throw conflict(source, rival.rule, link.rule);
    source.$mark = this.#sources.push(source) - 1;
    this.#links.push(link);
  }
}

function conflict(source: Value, first: Rule, second: Rule): Fault {
  const message = `Rules ${quote(first.name)} and ${quote(second.name)} both match ${describePlaced(source)}.`;
  const hint = "Give them guards that exclude each other, or let one extend the other, or make one 'nodefault'.";
  const details = [`rule ${quote(first.name)} is at ${formatPosition(first.locate())}`];
  return new Fault({ ...error("rule-conflict", message, second.locate(), hint), details });
}
