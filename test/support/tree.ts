import { workspaceWith } from "./workspace.js";

/** A metamodel with a feature of each kind. */
export const TREE = `
@namespace(uri="urn:tree", prefix="t")
package tree;

class Node {
  attr String s;
  id attr String code;
  attr int n;
  attr int five = 5;
  unsettable attr int optional;
  attr Integer boxed;
  attr long big;
  attr EBigDecimal exact;
  attr double real;
  attr float single;
  attr boolean flag;
  attr Date date;
  attr ecore.EByteArray bytes;
  attr char letter;
  attr Colour colour;
  attr String constructor;
  !unique attr String[*] tags;
  attr int[*] numbers;
  transient attr String note;
  ref Node ~ref;
  ref Node[*] refs;
  !unique ref Node[*] twice;
  ref Leaf leaf;
  ref Node#previous next;
  ref Node#next previous;
  ref Node[*]#fans idols;
  ref Node[*]#idols fans;
  val Node one;
  val Node[*]#parent kids;
  ref Node#kids parent;
  val Shape[*] shapes;
  val Entry[*] map;
  val Keyed[*] keyed;
}

class Leaf extends Node {}
abstract class Shape {}
class Circle extends Shape { attr int radius; }
class Square extends Shape { attr int side; }
class Keyed { attr String name; }
mapentry Entry : String -> Integer;

enum Colour {
  red = 0;
  green = 1;
}
`;

export const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
export const XMI = 'xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI"';

/** A document whose root is a Node, with its children on line 2. */
export const treeXml = (attributes = "", children = "") =>
  `<t:Node ${XMI} ${XSI} xmlns:t="urn:tree" ${attributes}>\n${children}\n</t:Node>`;

export async function treeWorkspace(files = {}, options = {}) {
  const workspace = workspaceWith({ "tree.emf": TREE, ...files }, options);
  const ePackage = (await workspace.loadMetamodel("tree.emf")).root;
  const type = (name: string): any => ePackage.getEClassifier(name);
  type("Colour").getEEnumLiteral("green").literal = "GREEN";
  return {
    workspace,
    type,
    node: (values = {}): any => type("Node").create(values),
    parse: (attributes = "", children = "", name = "a.xmi"): any =>
      workspace.parse(treeXml(attributes, children), { name }),
  };
}
