import { quote } from "../../../diagnostics/index.js";
import { attributeOf, type XmlNode } from "../tree.js";
import { builtInType } from "../values/built-in-types.js";
import { FACET_NAMES, type Facet, restrict } from "../values/facets.js";
import { listOf, type SimpleType, unionOf, words } from "../values/simple-type.js";
import type { Compiler } from "./compiler.js";
import { childOf, childrenOf, tokenOf } from "./nodes.js";

/** The facets in a `<restriction>`. */
export function facetsOf(restriction: XmlNode | undefined): (Facet & { node: XmlNode })[] {
  return childrenOf(restriction, ...FACET_NAMES).flatMap((node) => {
    const value = attributeOf(node, "value");
    return value === undefined ? [] : [{ name: node.name, value, scope: node.scope, node }];
  });
}

export function applyFacets(base: SimpleType, restriction: XmlNode, { definitions }: Compiler): SimpleType {
  return restrict(base, facetsOf(restriction), ({ node, name, value }, why) =>
    definitions.fault(node, "value", `${quote(value)} is no ${name} for this type: ${why}.`),
  );
}

export function readSimpleType(node: XmlNode, compiler: Compiler): SimpleType {
  const { definitions } = compiler;
  const body = childOf(node, "restriction", "list", "union");
  if (!body) {
    definitions.fault(node, undefined, `<${node.tag}> needs a <restriction>, a <list> or a <union>.`);
    return { ...builtInType("anySimpleType") };
  }
  const attribute = { restriction: "base", list: "itemType" }[body.name] ?? "memberTypes";
  const named = words(tokenOf(body, attribute) ?? "").map((text) => compiler.simpleTypeNamed(body, attribute, text));
  const parts = [
    ...named,
    ...childrenOf(body, "simpleType").map((inner) => compiler.typeOf(inner) as SimpleType | undefined),
  ];
  if (parts.length === 0 || (parts.length > 1 && body.name !== "union")) {
    definitions.fault(
      body,
      undefined,
      `<${body.tag}> needs either the attribute ${quote(attribute)} or a <simpleType>.`,
    );
  }
  if (body.name === "union") return unionOf(parts.map((part) => part ?? builtInType("anySimpleType")));
  const [part] = parts;
  // The facets of a base that is not known would only add false reports.
  if (!part) return { ...builtInType("anySimpleType") };
  return body.name === "list" ? listOf(part) : applyFacets(part, body, compiler);
}
