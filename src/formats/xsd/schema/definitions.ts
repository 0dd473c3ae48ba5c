// The named definitions in a schema's files, and the references between them.
import { type Diagnostic, didYouMean, error, formatPosition, quote, warning } from "../../../diagnostics/index.js";
import { XML_NAMESPACE } from "../../../ecore/index.js";
import { placeOf, type XmlNode } from "../tree.js";
import { keyOf, type Name } from "./components.js";
import { type SchemaFile, xmlAttributesFile } from "./files.js";
import { DEEPEST_DEFINITION } from "./grammar.js";
import { childrenOf, isGlobal, rootOf, tokenOf } from "./nodes.js";

/** Names need to differ only within one of these. */
export type Space = "type" | "element" | "attribute" | "group" | "attribute group" | "key";

const SPACES: Readonly<Record<string, Space>> = {
  simpleType: "type",
  complexType: "type",
  element: "element",
  attribute: "attribute",
  group: "group",
  attributeGroup: "attribute group",
};
const KEYS = ["key", "unique", "keyref"];

export class Definitions {
  readonly #namespaces = new Map<XmlNode, string>();
  readonly #tables = new Map<Space, Map<string, XmlNode>>();
  /** What each child of a `<redefine>` replaces. */
  readonly #originals = new Map<XmlNode, XmlNode>();
  readonly #built = new Map<XmlNode, { result: unknown; height: number }>();
  readonly #building = new Set<XmlNode>();
  /** How far the definitions that the current one builds on reach down. */
  #height = 0;

  constructor(
    files: readonly SchemaFile[],
    readonly report: (diagnostic: Diagnostic) => void,
  ) {
    for (const file of [...files, xmlAttributesFile()]) {
      this.#namespaces.set(file.root, file.namespace);
      for (const node of childrenOf(file.root, ...Object.keys(SPACES))) this.#define(SPACES[node.name] as Space, node);
      this.#defineKeys(file.root);
    }
    // A file comes before those that it redefines, and their own redefinitions are in force when its are made.
    for (const { root } of files.toReversed()) {
      for (const redefine of childrenOf(root, "redefine")) {
        for (const node of childrenOf(redefine, ...Object.keys(SPACES))) this.#redefine(node);
      }
    }
  }

  table(space: Space): Map<string, XmlNode> {
    if (!this.#tables.has(space)) this.#tables.set(space, new Map());
    return this.#tables.get(space) as Map<string, XmlNode>;
  }

  namespaceOf(node: XmlNode): string {
    return this.#namespaces.get(rootOf(node)) ?? "";
  }

  nameOf(node: XmlNode): Name {
    return { namespace: this.namespaceOf(node), name: tokenOf(node, "name") ?? "" };
  }

  fault(node: XmlNode, attribute: string | undefined, message: string, hint?: string): undefined {
    this.report(error("xsd-invalid", message, placeOf(node, attribute), hint));
  }

  /** What `text`, in an attribute of `node`, names. */
  resolveName(node: XmlNode, attribute: string, text: string): Name | undefined {
    const colon = text.indexOf(":");
    const prefix = text.slice(0, Math.max(colon, 0));
    const namespace = node.scope(prefix) ?? (prefix ? undefined : "");
    if (namespace === undefined) {
      return this.fault(
        node,
        attribute,
        `The prefix ${quote(prefix)} is not declared.`,
        `Add xmlns:${prefix}="…" to the schema's root.`,
      );
    }
    // A file without a target namespace takes on that of the file which includes it.
    const adopted = tokenOf(rootOf(node), "targetNamespace") === undefined ? this.namespaceOf(node) : "";
    return { namespace: namespace || adopted, name: text.slice(colon + 1) };
  }

  /** The definition that an attribute of `node` refers to. Reports that there is none. */
  follow(space: Space, node: XmlNode, attribute: string): XmlNode | undefined {
    const text = tokenOf(node, attribute);
    const name = text === undefined ? undefined : this.resolveName(node, attribute, text);
    return name && (this.find(space, name, node) ?? this.reportUnknown(space, name, node, attribute));
  }

  /** Within a redefinition, its own name means the original, except as the type of an element or attribute. */
  find(space: Space, name: Name, from: XmlNode): XmlNode | undefined {
    let owner = from;
    let isNested = false;
    for (; owner.parent && !isGlobal(owner); owner = owner.parent)
      isNested ||= owner.name === "element" || owner.name === "attribute";
    const isOwnName = SPACES[owner.name] === space && !isNested && keyOf(this.nameOf(owner)) === keyOf(name);
    return (isOwnName ? this.#originals.get(owner) : undefined) ?? this.table(space).get(keyOf(name));
  }

  reportUnknown(
    space: Space,
    wanted: Name,
    node: XmlNode,
    attribute: string,
    builtIn: readonly Name[] = [],
  ): undefined {
    const known = [...Array.from(this.table(space).values(), (other) => this.nameOf(other)), ...builtIn];
    const neighbours = known.filter(({ namespace }) => namespace === wanted.namespace).map(({ name }) => name);
    const elsewhere = known.find(({ name }) => name === wanted.name);
    const place = (namespace: string): string =>
      namespace ? `in the namespace ${quote(namespace)}` : "without a namespace";
    let hint = didYouMean(wanted.name, neighbours);
    if (elsewhere) hint = `There is one ${place(elsewhere.namespace)}: check the prefix.`;
    else if (
      wanted.namespace &&
      neighbours.length === 0 &&
      ![...this.#namespaces.values()].includes(wanted.namespace)
    ) {
      hint = "Add an <import> for that namespace, whose schemaLocation is a local file.";
    }
    const message = `There is no ${space} ${quote(wanted.name)} ${place(wanted.namespace)}.`;
    this.report(error("xsd-unknown-name", message, placeOf(node, attribute), hint));
  }

  /** Builds the component of `node` once. Gives undefined for one that rests on itself, or on too long a chain. */
  build<T>(node: XmlNode, make: () => T): T | undefined {
    if (this.#building.has(node)) {
      return this.fault(node, "name", `${quote(tokenOf(node, "name") ?? node.tag)} is defined in terms of itself.`);
    }
    const heightSoFar = this.#height;
    let built = this.#built.get(node);
    if (this.#building.size + (built?.height ?? 1) > DEEPEST_DEFINITION) {
      const message = `Definitions build on each other more than ${DEEPEST_DEFINITION} levels deep.`;
      this.report(error("too-deep", message, placeOf(node)));
      return undefined;
    }
    if (!built) {
      this.#height = 0;
      this.#building.add(node);
      built = { result: make(), height: this.#height + 1 };
      this.#building.delete(node);
      this.#built.set(node, built);
    }
    this.#height = Math.max(heightSoFar, built.height);
    return built.result as T;
  }

  #define(space: Space, node: XmlNode): void {
    const name = this.nameOf(node);
    if (!name.name) return;
    const first = this.table(space).get(keyOf(name));
    if (!first) this.table(space).set(keyOf(name), node);
    else if (name.namespace !== XML_NAMESPACE) {
      // Sets of schemas often reach two copies of one file.
      const problem = first.source === node.source ? error : warning;
      const message = `The ${space} ${quote(name.name)} is defined already, at ${formatPosition(placeOf(first))}.`;
      this.report(problem("xsd-duplicate", message, placeOf(node, "name")));
    }
  }

  #defineKeys(root: XmlNode): void {
    const nodes = [root];
    for (const node of nodes) {
      if (KEYS.includes(node.name)) this.#define("key", node);
      else if (node.name !== "annotation") for (const child of node.children) nodes.push(child);
    }
  }

  #redefine(node: XmlNode): void {
    const [space, name] = [SPACES[node.name] as Space, this.nameOf(node)];
    const original = this.table(space).get(keyOf(name));
    if (original) this.#originals.set(node, original);
    else this.reportUnknown(space, name, node, "name");
    this.table(space).set(keyOf(name), node);
  }
}
