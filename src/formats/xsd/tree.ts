// A whole XML file in memory, with its names resolved: a schema, or a document to check against one.
import type { Position, SourceText } from "../../diagnostics/index.js";
import { XML_NAMESPACE } from "../../ecore/index.js";
import { attributesAt } from "../xml/origin.js";
import { declaredPrefix, scanXml, type XmlAttribute } from "../xml/scanner.js";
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

function declarationsIn(attributes: readonly XmlAttribute[]): [string, string][] {
  return attributes.flatMap(({ name, value }): [string, string][] => {
    const prefix = declaredPrefix(name);
    return prefix === undefined ? [] : [[prefix, value]];
  });
}

/** Broken XML is thrown as an MddError. */
export function parseTree(source: SourceText): XmlNode {
  const open: XmlNode[] = [];
  const bindings = [bind(new Map([["xml", XML_NAMESPACE]]), undefined)];
  let root: XmlNode | undefined;
  let count = 0;
  scanXml(source, {
    open({ name: tag, attributes: written, offset }, namespaces) {
      const named = (text: string): { namespace: string; name: string } => {
        const { namespace, local } = namespaces.resolve(text);
        return namespace === undefined ? { namespace: "", name: text } : { namespace, name: local };
      };
      const [declared, outer] = [declarationsIn(written), bindings.at(-1) as Bindings];
      const inForce = declared.length > 0 ? bind(new Map(declared), outer) : outer;
      const attributes = written
        .filter(({ name }) => declaredPrefix(name) === undefined)
        .map(({ name, value }) => ({
          tag: name,
          value,
          ...(name.includes(":") ? named(name) : { namespace: "", name }),
        }));
      const [{ namespace, name }, parent, { scope }] = [named(tag), open.at(-1), inForce];
      const node: XmlNode = {
        tag,
        namespace,
        name,
        source,
        index: count++,
        offset,
        end: offset,
        parent,
        attributes,
        children: [],
        text: "",
        scope,
      };
      parent?.children.push(node);
      root ??= node;
      open.push(node);
      bindings.push(inForce);
    },
    close(_, end) {
      (open.pop() as XmlNode).end = end;
      bindings.pop();
    },
    text(text) {
      (open.at(-1) as XmlNode).text += text;
    },
  });
  return root as XmlNode;
}

export function attributeOf(node: XmlNode, name: string, namespace = ""): string | undefined {
  return node.attributes.find((attribute) => attribute.name === name && attribute.namespace === namespace)?.value;
}

/** Where `node` stands, or its attribute that is written `tag`. */
export function placeOf({ source, offset }: XmlNode, tag?: string): Position {
  const attribute = tag === undefined ? undefined : attributesAt(source.text, offset).find(({ name }) => name === tag);
  return source.positionAt(attribute?.offset ?? offset);
}
