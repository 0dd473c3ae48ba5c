// `key`, `unique` and `keyref`.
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
import type { Fault } from "./fault.js";

/** Past this many keys, looking for a near one costs more than it helps. */
const MOST_SUGGESTED_FROM = 1000;

/** Undefined stands for a value that has been reported as wrong. */
export interface ElementValues {
  /** Null for an element that is nil or has no simple content. */
  text: SimpleValue | null | undefined;
  /** With those that the schema supplies by default. */
  readonly attributes: (Name & { readonly value: SimpleValue | undefined })[];
}

interface Scope {
  readonly node: XmlNode;
  readonly constraint: IdentityConstraint;
  readonly rows: Map<string, Row>;
}

interface Row {
  readonly node: XmlNode;
  readonly values: readonly SimpleValue[];
}

const passes = (test: NameTest, { namespace, name }: Name): boolean =>
  (test.name ?? name) === name && (test.namespace ?? namespace) === namespace;

const spelt = ({ values }: Row): string => values.map(({ text }) => text).join(", ");

function follow({ isDeep, elements }: Path, start: XmlNode): XmlNode[] {
  let nodes = [start];
  if (isDeep) for (const node of nodes) for (const child of node.children) nodes.push(child);
  for (const test of elements) nodes = nodes.flatMap(({ children }) => children.filter((child) => passes(test, child)));
  return nodes;
}

export class Identities {
  readonly values = new Map<XmlNode, ElementValues>();
  /** In document order. */
  readonly #scopes: Scope[] = [];
  #end = 0;

  constructor(readonly report: (fault: Fault) => void) {}

  /** Takes the elements in document order. Says whether the values of `node` may be asked for. */
  enter(node: XmlNode, constraints: readonly IdentityConstraint[]): boolean {
    const isReference = ({ kind }: IdentityConstraint): number => Number(kind === "keyref");
    if (constraints.length > 0) {
      // References come first, so that all the keys that they can see follow them.
      const ordered = constraints.toSorted((a, b) => isReference(b) - isReference(a));
      for (const constraint of ordered) this.#scopes.push({ node, constraint, rows: new Map() });
      this.#end = Math.max(this.#end, node.end);
    }
    return node.offset < this.#end;
  }

  check(): void {
    for (const scope of this.#scopes) if (scope.constraint.kind !== "keyref") this.#collectKeys(scope);
    this.#scopes.forEach((scope, index) => {
      if (scope.constraint.kind === "keyref") this.#checkReferences(scope, index);
    });
  }

  #collectKeys(scope: Scope): void {
    for (const [key, row] of this.#rowsOf(scope)) {
      if (!scope.rows.has(key)) scope.rows.set(key, row);
      else {
        const message = `${quote(spelt(row))} is taken: ${quote(scope.constraint.name)} must be unique in <${scope.node.tag}>.`;
        this.report({ code: "duplicate-key", node: row.node, message });
      }
    }
  }

  #checkReferences(scope: Scope, index: number): void {
    const { refersTo } = scope.constraint;
    const keys = new Map<string, Row>();
    for (
      let at = index, inner = scope;
      inner && inner.node.offset < scope.node.end;
      inner = this.#scopes[++at] as Scope
    ) {
      if (inner.constraint === refersTo) for (const [key, row] of inner.rows) keys.set(key, row);
    }
    for (const [key, row] of this.#rowsOf(scope)) {
      if (keys.has(key)) continue;
      const message = `<${row.node.tag}> refers to ${quote(spelt(row))}, but the key ${quote(refersTo?.name ?? "")} has no such value.`;
      const hint =
        keys.size <= MOST_SUGGESTED_FROM ? didYouMean(spelt(row), Array.from(keys.values(), spelt)) : undefined;
      this.report({ code: "dangling-keyref", node: row.node, message, hint });
    }
  }

  #rowsOf({ node: start, constraint }: Scope): [key: string, row: Row][] {
    const selected = [...new Set(constraint.selector.flatMap((path) => follow(path, start)))];
    const assessed = selected.filter((node) => this.values.has(node)).sort((a, b) => a.offset - b.offset);
    return assessed.flatMap((node): [string, Row][] => {
      const values = constraint.fields.map((field) => this.#fieldValue(node, field, constraint));
      return values.every((value) => value !== undefined)
        ? [[values.map(identityOf).join("\0"), { node, values }]]
        : [];
    });
  }

  #fieldValue(
    node: XmlNode,
    field: IdentityConstraint["fields"][number],
    { kind, name }: IdentityConstraint,
  ): SimpleValue | undefined {
    const found = new Map<object, SimpleValue | null | undefined>();
    for (const { attribute: test, ...path } of field.paths) {
      for (const element of follow(path, node)) {
        const values = this.values.get(element);
        if (values && !test) found.set(element, values.text);
        for (const attribute of values?.attributes ?? [])
          if (test && passes(test, attribute)) found.set(attribute, attribute.value);
      }
    }
    const [value = found.size > 0 ? undefined : null] = found.values();
    if (found.size > 1 || (kind === "key" && value === null)) {
      const message = `<${node.tag}> must have one value at ${quote(field.text)}, for ${quote(name)}.`;
      this.report({ code: "missing-key", node, message });
      return undefined;
    }
    return value ?? undefined;
  }
}
