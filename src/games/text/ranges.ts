import { type Binary, type CollectionLiteral, childrenOf, type Expression } from "../../ocl/index.js";

function isBareRange(node: Expression): node is Binary {
  return node.kind === "binary" && node.operator === ".." && node.start === node.left.start;
}

/** `..` is parsed as an operator. In braces it is OCL's range, and elsewhere short for a sequence of one. */
export function spellOutRanges(root: Expression): Expression {
  const open = [root];
  for (let node = open.pop(); node; node = open.pop()) {
    if (node.kind === "binary" && node.operator === "..") {
      const { start, end, left, right } = node;
      const type = { path: ["Sequence"], arguments: [], parts: [], start, end };
      const range: CollectionLiteral = { kind: "collection", type, items: [{ first: left, last: right }], start, end };
      for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
      Object.assign(node, range);
    } else if (node.kind === "collection") {
      for (const item of node.items)
        if (isBareRange(item.first)) Object.assign(item, { first: item.first.left, last: item.first.right });
    }
    for (const child of childrenOf(node)) open.push(child);
  }
  return root;
}
