import { count, quote } from "../../../diagnostics/index.js";
import type { XmlNode } from "../tree.js";
import type { IdentityConstraint, NameTest, Path } from "./components.js";
import type { Definitions } from "./definitions.js";
import { childOf, childrenOf, tokenOf } from "./nodes.js";

const STEP = /^(@|attribute::|child::)?(?:([^:@*.[\]()][^:@*[\]()]*):)?(\*|[^:@*.[\]()][^:@*[\]()]*)$/;

function readPath(text: string, node: XmlNode): Path | undefined {
  const isDeep = text.startsWith(".//");
  const elements: NameTest[] = [];
  let attribute: NameTest | undefined;
  for (const step of text.slice(isDeep ? 3 : 0).split("/")) {
    if (step === ".") continue;
    const [, axis = "child::", prefix, name] = STEP.exec(step) ?? [];
    // XPath 1.0 knows no default namespace.
    const namespace = prefix ? node.scope(prefix) : name === "*" ? undefined : "";
    if (!name || attribute || (prefix && namespace === undefined)) return undefined;
    const test = { namespace, name: name === "*" ? undefined : name };
    if (axis === "child::") elements.push(test);
    else attribute = test;
  }
  return attribute && node.name === "selector" ? undefined : { isDeep, elements, attribute };
}

function readPaths(node: XmlNode, definitions: Definitions): Path[] {
  const text = tokenOf(node, "xpath");
  const paths = text?.split("|").map((branch) => readPath(branch.replace(/\s/g, ""), node)) ?? [];
  if (paths.includes(undefined)) {
    const hint =
      "A path is names with declared prefixes between '/'. It may start with './/', and a field's may end in '@name'.";
    definitions.fault(node, "xpath", `${quote(text ?? "")} is no path that a <${node.tag}> can have.`, hint);
  }
  return paths.filter((path) => path !== undefined);
}

export function identityConstraintOf(node: XmlNode, definitions: Definitions): IdentityConstraint | undefined {
  return definitions.build(node, () => {
    const name = tokenOf(node, "name") ?? "";
    const selector = childOf(node, "selector");
    const fields = childrenOf(node, "field").map((field) => ({
      text: tokenOf(field, "xpath") ?? "",
      paths: readPaths(field, definitions),
    }));
    if (!selector || fields.length === 0)
      return definitions.fault(node, undefined, `<${node.tag}> needs a <selector> and a <field>.`);
    const target = definitions.follow("key", node, "refer");
    const refersTo = target && identityConstraintOf(target, definitions);
    if (refersTo && (refersTo.kind === "keyref" || refersTo.fields.length !== fields.length)) {
      definitions.fault(
        node,
        "refer",
        `${quote(name)} must refer to a key or unique with ${count(fields.length, "field")}.`,
      );
    }
    const kind = node.name as IdentityConstraint["kind"];
    return { kind, name, selector: readPaths(selector, definitions), fields, refersTo };
  });
}
