// What the declarations of elements and of attributes have in common.
import { quote } from "../../../diagnostics/index.js";
import { attributeOf, type XmlNode } from "../tree.js";
import { Refusal, readValue, words } from "../values/simple-type.js";
import type { Name, Preset, Type } from "./components.js";
import type { Definitions } from "./definitions.js";
import { childOf, isGlobal, rootOf, tokenOf } from "./nodes.js";

export function isWellDeclared(node: XmlNode, definitions: Definitions): boolean {
  const has = (name: string): boolean => attributeOf(node, name) !== undefined;
  const sources = [has("ref"), has("type"), childOf(node, "simpleType", "complexType")].filter(Boolean);
  if (has("name") === has("ref")) {
    if (!isGlobal(node)) definitions.fault(node, undefined, `<${node.tag}> needs either a 'name' or a 'ref'.`);
    return false;
  }
  if (sources.length > 1) {
    definitions.fault(node, "type", `<${node.tag}> can have only one of a 'ref', a 'type' and a type of its own.`);
  }
  return true;
}

/** The name that documents use. */
export function declaredName(node: XmlNode, definitions: Definitions): Name {
  const form = tokenOf(node, "form") ?? tokenOf(rootOf(node), `${node.name}FormDefault`);
  const { namespace, name } = definitions.nameOf(node);
  return { namespace: isGlobal(node) || form === "qualified" ? namespace : "", name };
}

export function presetOf(node: XmlNode, definitions: Definitions): Preset | undefined {
  const [usual, fixed] = [attributeOf(node, "default"), attributeOf(node, "fixed")];
  if (usual !== undefined && fixed !== undefined) {
    definitions.fault(node, "fixed", `<${node.tag}> cannot have both a 'default' and a 'fixed' value.`);
  }
  const text = fixed ?? usual;
  return text === undefined ? undefined : { text, isFixed: fixed !== undefined, node };
}

export function checkPreset(preset: Preset | undefined, type: Type, definitions: Definitions): void {
  const simple = type.kind === "simple" ? type : type.simpleContent;
  const value = preset && simple && readValue(simple, preset.text, preset.node.scope);
  if (!preset || !(value instanceof Refusal)) return;
  const attribute = preset.isFixed ? "fixed" : "default";
  definitions.fault(
    preset.node,
    attribute,
    `The ${attribute} value ${quote(preset.text)} is not of its type: expected ${value.expected}.`,
  );
}

export function blockedOf(node: XmlNode): string[] {
  const text = tokenOf(node, "block") ?? tokenOf(rootOf(node), "blockDefault") ?? "";
  return words(text === "#all" ? "extension restriction substitution" : text);
}
