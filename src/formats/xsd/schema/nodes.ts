// Reading the elements of a schema file.
import { XML_SCHEMA_NAMESPACE } from "../../../ecore/index.js";
import { attributeOf, type XmlNode } from "../tree.js";

/** An attribute whose white space means nothing. */
export function tokenOf(node: XmlNode | undefined, name: string): string | undefined {
  return node && attributeOf(node, name)?.trim();
}

export function flagOf(node: XmlNode | undefined, name: string): boolean | undefined {
  const text = tokenOf(node, name);
  return text === undefined ? undefined : text === "true" || text === "1";
}

export function childrenOf(node: XmlNode | undefined, ...names: readonly string[]): XmlNode[] {
  return node?.children.filter((child) => child.namespace === XML_SCHEMA_NAMESPACE && names.includes(child.name)) ?? [];
}

export function childOf(node: XmlNode | undefined, ...names: readonly string[]): XmlNode | undefined {
  return childrenOf(node, ...names)[0];
}

/** The `<schema>` that holds `node`. */
export function rootOf(node: XmlNode): XmlNode {
  let root = node;
  while (root.parent) root = root.parent;
  return root;
}

export function isGlobal(node: XmlNode): boolean {
  return node.parent?.name === "schema" || node.parent?.name === "redefine";
}
