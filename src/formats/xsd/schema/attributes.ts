import { quote } from "../../../diagnostics/index.js";
import type { XmlNode } from "../tree.js";
import { builtInType } from "../values/built-in-types.js";
import type { SimpleType } from "../values/simple-type.js";
import type { Compiler } from "./compiler.js";
import { type AttributeDeclaration, type AttributeUse, keyOf, type Wildcard } from "./components.js";
import { checkPreset, declaredName, isWellDeclared, presetOf } from "./declarations.js";
import { childOf, childrenOf, tokenOf } from "./nodes.js";
import { bothWildcards, readWildcard } from "./wildcards.js";

interface AttributeSet {
  /** By `keyOf`. Null stands for one that is prohibited. */
  readonly uses: ReadonlyMap<string, AttributeUse | null>;
  readonly wildcard: Wildcard | undefined;
}

export function attributeDeclarationOf(node: XmlNode, compiler: Compiler): AttributeDeclaration | undefined {
  const { definitions } = compiler;
  return definitions.build(node, () => {
    const [typeName, inner] = [tokenOf(node, "type"), childOf(node, "simpleType")];
    const declared =
      typeName === undefined ? inner && compiler.typeOf(inner) : compiler.simpleTypeNamed(node, "type", typeName);
    const type = (declared as SimpleType | undefined) ?? builtInType("anySimpleType");
    const preset = presetOf(node, definitions);
    checkPreset(preset, type, definitions);
    return { ...declaredName(node, definitions), node, type, preset };
  });
}

function readUse(node: XmlNode, compiler: Compiler): AttributeUse | undefined {
  const { definitions } = compiler;
  if (!isWellDeclared(node, definitions)) return undefined;
  const target = tokenOf(node, "ref") === undefined ? node : definitions.follow("attribute", node, "ref");
  const declaration = target && attributeDeclarationOf(target, compiler);
  if (!declaration) return undefined;
  const own = target === node ? undefined : presetOf(node, definitions);
  checkPreset(own, declaration.type, definitions);
  return { node, declaration, isRequired: tokenOf(node, "use") === "required", preset: own ?? declaration.preset };
}

export function attributeGroupOf(node: XmlNode, compiler: Compiler): AttributeSet | undefined {
  return compiler.definitions.build(node, () => readAttributes(node, compiler));
}

/** The attributes that `parent` declares, itself or through attribute groups. */
export function readAttributes(parent: XmlNode, compiler: Compiler): AttributeSet {
  const { definitions } = compiler;
  const uses = new Map<string, AttributeUse | null>();
  const add = (key: string, use: AttributeUse | null, node: XmlNode): void => {
    const first = uses.get(key);
    if (!first) uses.set(key, use);
    else if (use && use.declaration !== first.declaration) {
      definitions.fault(node, undefined, `There is an attribute ${quote(use.declaration.name)} here already.`);
    }
  };
  const any = childOf(parent, "anyAttribute");
  let wildcard = any && readWildcard(any, definitions.namespaceOf(any));
  for (const node of childrenOf(parent, "attribute", "attributeGroup")) {
    if (node.name === "attribute") {
      const use = readUse(node, compiler);
      if (use) add(keyOf(use.declaration), tokenOf(node, "use") === "prohibited" ? null : use, node);
      continue;
    }
    const target = definitions.follow("attribute group", node, "ref");
    const group = target && attributeGroupOf(target, compiler);
    for (const [key, use] of group?.uses ?? []) if (use) add(key, use, node);
    wildcard = bothWildcards(wildcard, group?.wildcard);
  }
  return { uses, wildcard };
}
