// `key`, `unique` and `keyref`. Paths are matched from an element upwards, so that no tree has to be kept.
import { didYouMean, quote } from "../../diagnostics/index.js";
import {
  type IdentityConstraint,
  identityOf,
  type Name,
  type NameTest,
  type Path,
  type SimpleValue,
  type XmlNode,
} from "../../formats/index.js";
import type { Report } from "./report.js";
import type { AttributeValue } from "./values.js";

/** Past this many keys, looking for a near one costs more than it helps. */
const MOST_SUGGESTED_FROM = 1000;

/** Null for an element without a value, and undefined for a value that has been reported as wrong. */
type FieldValue = SimpleValue | null | undefined;

/** An element that declares the constraint. */
interface Scope {
  readonly keys: Set<string>;
  /** The references to keys that have not been met yet. */
  readonly waiting: { readonly node: XmlNode; readonly key: string; readonly text: string }[];
}

/** An element that the selector picks, and what each field has found in it so far. */
interface Row {
  readonly scopes: readonly [XmlNode, Scope][];
  readonly fields: FieldValue[][];
}

/** Of the open elements only. */
interface Tracker {
  readonly constraint: IdentityConstraint;
  readonly scopes: Map<XmlNode, Scope>;
  readonly rows: Map<XmlNode, Row>;
}

const passes = (test: NameTest, { namespace, name }: Name): boolean =>
  (test.name ?? name) === name && (test.namespace ?? namespace) === namespace;

/** The entries of `open` from which one of the paths leads to `node`. */
function startsOf<T>(paths: readonly Path[], node: XmlNode, open: ReadonlyMap<XmlNode, T>): [XmlNode, T][] {
  const found: [XmlNode, T][] = [];
  for (const { isDeep, elements } of paths) {
    let start: XmlNode | undefined = node;
    for (let at = elements.length - 1; at >= 0 && start; at--)
      start = passes(elements[at] as NameTest, start) ? start.parent : undefined;
    if (!start) continue;
    for (const from of isDeep ? open.keys() : [start]) {
      const entry = from.index <= start.index ? open.get(from) : undefined;
      if (entry && !(paths.length > 1 && found.some(([other]) => other === from))) found.push([from, entry]);
    }
  }
  return found;
}

export class Identities {
  readonly #trackers = new Map<IdentityConstraint, Tracker>();
  /** By constraint and key, the last element in whose scope the key is. A reference sees those within its own. */
  readonly #known = new Map<IdentityConstraint | undefined, Map<string, number>>();
  /** The first keys of each constraint as they are written, for suggestions. */
  readonly #spellings = new Map<IdentityConstraint | undefined, string[]>();

  constructor(readonly report: Report) {}

  get isActive(): boolean {
    return this.#trackers.size > 0;
  }

  enter(node: XmlNode, constraints: readonly IdentityConstraint[], attributes: readonly AttributeValue[]): void {
    for (const constraint of constraints) {
      const tracker = this.#trackers.get(constraint) ?? { constraint, scopes: new Map(), rows: new Map() };
      this.#trackers.set(constraint, tracker);
      tracker.scopes.set(node, { keys: new Set(), waiting: [] });
    }
    for (const tracker of this.#trackers.values()) {
      const { selector, fields } = tracker.constraint;
      const scopes = startsOf(selector, node, tracker.scopes);
      if (scopes.length > 0) tracker.rows.set(node, { scopes, fields: fields.map(() => []) });
      for (const { name, value } of attributes) {
        this.#offer(tracker, node, value, ({ attribute }) => attribute !== undefined && passes(attribute, name));
      }
    }
  }

  leave(node: XmlNode, text: FieldValue): void {
    for (const tracker of this.#trackers.values()) {
      this.#offer(tracker, node, text, ({ attribute }) => attribute === undefined);
      const row = tracker.rows.get(node);
      if (row) this.#complete(tracker.constraint, node, row);
      tracker.rows.delete(node);
    }
    for (const { constraint, scopes } of this.#trackers.values()) {
      for (const reference of scopes.get(node)?.waiting ?? []) this.#checkReference(constraint, node, reference);
      if (scopes.delete(node) && scopes.size === 0) this.#trackers.delete(constraint);
    }
  }

  #offer({ constraint, rows }: Tracker, node: XmlNode, value: FieldValue, isFor: (path: Path) => boolean): void {
    if (rows.size === 0) return;
    constraint.fields.forEach(({ paths }, index) => {
      for (const [, row] of startsOf(paths.filter(isFor), node, rows)) row.fields[index]?.push(value);
    });
  }

  #complete(constraint: IdentityConstraint, node: XmlNode, { scopes, fields }: Row): void {
    const { kind, name } = constraint;
    const values = fields.map((found, index) => {
      const [value] = found.length > 0 ? found : [null];
      if (found.length <= 1 && (kind !== "key" || value !== null)) return value;
      const path = quote(constraint.fields[index]?.text ?? "");
      return this.report("missing-key", node, `<${node.tag}> must have one value at ${path}, for ${quote(name)}.`);
    });
    if (!values.every((value) => value !== undefined && value !== null)) return;
    const [key, text] = [values.map(identityOf).join("\0"), values.map((value) => value.text).join(", ")];
    for (const [owner, { keys, waiting }] of scopes) {
      if (kind === "keyref") {
        if (!this.#isKnown(constraint.refersTo, key, owner)) waiting.push({ node, key, text });
      } else if (keys.has(key)) {
        this.report("duplicate-key", node, `${quote(text)} is taken: ${quote(name)} must be unique in <${owner.tag}>.`);
      } else this.#learn(constraint, key, text, owner, keys);
    }
  }

  #learn(constraint: IdentityConstraint, key: string, text: string, owner: XmlNode, keys: Set<string>): void {
    const known = this.#known.get(constraint) ?? new Map<string, number>();
    const spellings = this.#spellings.get(constraint) ?? [];
    keys.add(key);
    this.#known.set(constraint, known.set(key, Math.max(known.get(key) ?? 0, owner.index)));
    this.#spellings.set(constraint, spellings);
    if (spellings.length < MOST_SUGGESTED_FROM) spellings.push(text);
  }

  #isKnown(constraint: IdentityConstraint | undefined, key: string, owner: XmlNode): boolean {
    return (this.#known.get(constraint)?.get(key) ?? -1) >= owner.index;
  }

  #checkReference(
    { refersTo }: IdentityConstraint,
    owner: XmlNode,
    { node, key, text }: Scope["waiting"][number],
  ): void {
    if (this.#isKnown(refersTo, key, owner)) return;
    const spellings = this.#spellings.get(refersTo) ?? [];
    const hint = spellings.length < MOST_SUGGESTED_FROM ? didYouMean(text, spellings) : undefined;
    const name = quote(refersTo?.name ?? "");
    const message = `<${node.tag}> refers to ${quote(text)}, but the key ${name} has no such value.`;
    this.report("dangling-keyref", node, message, { hint });
  }
}
