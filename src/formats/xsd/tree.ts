// Elements with their names resolved: the whole tree of a schema, or one after the other of a document to check.
import type { Position, SourceText } from "../../diagnostics/index.js";
import { XML_NAMESPACE } from "../../ecore/index.js";
import { attributesAt } from "../xml/origin.js";
import { declaredPrefix, type Namespaces } from "../xml/scan/namespaces.js";
import { scanXml } from "../xml/scan/scanner.js";
import type { PrefixScope } from "./values/primitives.js";

export interface XmlValue {
  /** As written, with its prefix. */
  readonly tag: string;
  /** "" for none. A prefix that is not declared stays part of `name`. */
  readonly namespace: string;
  readonly name: string;
  readonly value: string;
}

export interface XmlNode extends Omit<XmlValue, "value"> {
  readonly source: SourceText;
  /** How many elements start before it. */
  readonly index: number;
  readonly offset: number;
  /** The offset after its end tag. */
  end: number;
  readonly parent: XmlNode | undefined;
  /** Without the `xmlns` declarations. */
  readonly attributes: readonly XmlValue[];
  /** Filled by `parseTree` alone. */
  readonly children: XmlNode[];
  /** All the text that stands directly in it. */
  text: string;
  readonly scope: PrefixScope;
}

interface Bindings {
  readonly own: Map<string, string | undefined>;
  readonly outer: Bindings | undefined;
  readonly scope: PrefixScope;
}

function bind(own: Bindings["own"], outer: Bindings | undefined): Bindings {
  const scope: PrefixScope = (prefix) => {
    let holder = outer;
    if (own.has(prefix)) return own.get(prefix);
    while (holder && !holder.own.has(prefix)) holder = holder.outer;
    own.set(prefix, holder?.own.get(prefix));
    return own.get(prefix);
  };
  return { own, outer, scope };
}

function resolve(tag: string, namespaces: Namespaces): { namespace: string; name: string } {
  const { namespace, local } = namespaces.resolve(tag);
  return namespace === undefined ? { namespace: "", name: tag } : { namespace, name: local };
}

export interface NodeVisitor {
  enter(node: XmlNode): void;
  /** Its `text` and `end` are known only now. */
  leave?(node: XmlNode): void;
}

/** Broken XML is thrown as an MddError. */
export function scanNodes(source: SourceText, visitor: NodeVisitor): void {
  const bindings = [bind(new Map([["xml", XML_NAMESPACE]]), undefined)];
  let current: XmlNode | undefined;
  let count = 0;
  scanXml(source, {
    open({ name: tag, attributes: written, offset }, namespaces) {
      const outer = bindings.at(-1) as Bindings;
      const attributes: XmlValue[] = [];
      let declared: Bindings["own"] | undefined;
      for (const { name, value } of written) {
        const prefix = declaredPrefix(name);
        if (prefix !== undefined) declared = (declared ?? new Map()).set(prefix, value);
        else if (name.includes(":")) attributes.push({ tag: name, value, ...resolve(name, namespaces) });
        else attributes.push({ tag: name, value, namespace: "", name });
      }
      const inForce = declared ? bind(declared, outer) : outer;
      const { namespace, name } = resolve(tag, namespaces);
      const [index, parent, scope] = [count++, current, inForce.scope];
      current = {
        tag,
        namespace,
        name,
        source,
        index,
        offset,
        end: offset,
        parent,
        attributes,
        children: [],
        text: "",
        scope,
      };
      bindings.push(inForce);
      visitor.enter(current);
    },
    close(_, end) {
      const node = current as XmlNode;
      node.end = end;
      visitor.leave?.(node);
      current = node.parent;
      bindings.pop();
    },
    text(text) {
      (current as XmlNode).text += text;
    },
  });
}

export function parseTree(source: SourceText): XmlNode {
  const roots: XmlNode[] = [];
  scanNodes(source, { enter: (node) => (node.parent?.children ?? roots).push(node) });
  return roots[0] as XmlNode;
}

export function attributeOf(node: XmlNode, name: string, namespace = ""): string | undefined {
  return node.attributes.find((attribute) => attribute.name === name && attribute.namespace === namespace)?.value;
}

/** Where `node` stands, or its attribute that is written `tag`. */
export function placeOf({ source, offset }: XmlNode, tag?: string): Position {
  const attribute = tag === undefined ? undefined : attributesAt(source, offset).find(({ name }) => name === tag);
  return source.positionAt(attribute?.offset ?? offset);
}
