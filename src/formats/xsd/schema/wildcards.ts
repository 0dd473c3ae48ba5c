import type { XmlNode } from "../tree.js";
import { words } from "../values/simple-type.js";
import { admits, type Wildcard } from "./components.js";
import { tokenOf } from "./nodes.js";

export function readWildcard(node: XmlNode, targetNamespace: string): Wildcard {
  const listed = words(tokenOf(node, "namespace") ?? "##any");
  const processing = (tokenOf(node, "processContents") ?? "strict") as Wildcard["processing"];
  const wildcard = { kind: "wildcard", node, processing, isExcluding: true } as const;
  if (listed.includes("##any")) return { ...wildcard, namespaces: [] };
  if (listed.includes("##other")) return { ...wildcard, namespaces: [...new Set([targetNamespace, ""])] };
  const namespaces = listed.map((word) =>
    word === "##local" ? "" : word === "##targetNamespace" ? targetNamespace : word,
  );
  return { ...wildcard, isExcluding: false, namespaces };
}

function combine(a: Wildcard | undefined, b: Wildcard | undefined, rule: (a: boolean, b: boolean) => boolean) {
  if (!a || !b) return a ?? b;
  const isExcluding = rule(a.isExcluding, b.isExcluding);
  const mentioned = [...new Set([...a.namespaces, ...b.namespaces])];
  const namespaces = mentioned.filter((namespace) => rule(admits(a, namespace), admits(b, namespace)) !== isExcluding);
  return { ...a, isExcluding, namespaces };
}

/** Takes what either takes, and processes it as `a` does. */
export function eitherWildcard(a: Wildcard | undefined, b: Wildcard | undefined): Wildcard | undefined {
  return combine(a, b, (inA, inB) => inA || inB);
}

/** Takes what both take, and processes it as `a` does. */
export function bothWildcards(a: Wildcard | undefined, b: Wildcard | undefined): Wildcard | undefined {
  return combine(a, b, (inA, inB) => inA && inB);
}

export function takesMoreThan(a: Wildcard, b: Wildcard): boolean {
  const surplus = combine(a, b, (inA, inB) => inA && !inB) as Wildcard;
  return surplus.isExcluding || surplus.namespaces.length > 0;
}
