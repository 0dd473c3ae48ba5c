// Follows includes, imports and redefines to all the files of a schema.
import { error, quote, SourceText, warning } from "../../../diagnostics/index.js";
import { ECORE_NAMESPACE, XML_NAMESPACE, XML_SCHEMA_NAMESPACE } from "../../../ecore/index.js";
import type { ReadContext } from "../../format.js";
import { parseTree, placeOf, type XmlNode } from "../tree.js";
import { checkGrammar, type Report } from "./grammar.js";
import { childrenOf, tokenOf } from "./nodes.js";

export interface SchemaFile {
  readonly uri: string;
  readonly root: XmlNode;
  /** Its target namespace, or that of the file that includes it. */
  readonly namespace: string;
}

const NEED_NO_FILE = [XML_NAMESPACE, XML_SCHEMA_NAMESPACE, ECORE_NAMESPACE];
const REMOTE = /^(https?|ftp):/i;

const XML_ATTRIBUTES = `<schema xmlns="${XML_SCHEMA_NAMESPACE}" targetNamespace="${XML_NAMESPACE}">
  <attribute name="base" type="anyURI"/>
  <attribute name="id" type="ID"/>
  <attribute name="lang"><simpleType><union memberTypes="language">
    <simpleType><restriction base="string"><length value="0"/></restriction></simpleType>
  </union></simpleType></attribute>
  <attribute name="space"><simpleType><restriction base="NCName">
    <enumeration value="default"/><enumeration value="preserve"/>
  </restriction></simpleType></attribute>
  <attributeGroup name="specialAttrs">
    <attribute ref="xml:base"/><attribute ref="xml:id"/><attribute ref="xml:lang"/><attribute ref="xml:space"/>
  </attributeGroup>
</schema>`;

/** Declares `xml:lang` and its like, for the schemas that have no copy of W3C's file at hand. */
export function xmlAttributesFile(): SchemaFile {
  return {
    uri: XML_NAMESPACE,
    root: parseTree(new SourceText(XML_NAMESPACE, XML_ATTRIBUTES)),
    namespace: XML_NAMESPACE,
  };
}

function parseSchema(source: SourceText, report: Report): XmlNode | undefined {
  const root = parseTree(source);
  if (root.name === "schema" && root.namespace === XML_SCHEMA_NAMESPACE) {
    checkGrammar(root, report);
    return root;
  }
  const hint = `A schema starts with <xs:schema xmlns:xs="${XML_SCHEMA_NAMESPACE}">.`;
  report(error("not-a-schema", `<${root.tag}> is not the root of an XML Schema.`, placeOf(root), hint));
  return undefined;
}

/** An import's location is only a hint. What is missed for want of it is reported where it is used. */
const problemWith = (link: XmlNode): typeof error => (link.name === "import" ? warning : error);

/** Nothing is fetched: for an address on the web, a file of the same name beside the schema stands in. */
function locate(link: XmlNode, location: string, from: SchemaFile, context: ReadContext, report: Report) {
  const isRemote = REMOTE.test(location);
  const fileName = location.slice(location.lastIndexOf("/") + 1);
  const beside = isRemote && fileName ? context.readSource(fileName, from.uri) : undefined;
  const found = context.readSource(location, from.uri) ?? (beside?.uri === from.uri ? undefined : beside);
  if (found || NEED_NO_FILE.includes(tokenOf(link, "namespace") ?? "")) return found;
  const hint = isRemote ? `mdd fetches nothing. Save a copy as ${quote(fileName)} beside this schema.` : undefined;
  report(
    problemWith(link)(
      "missing-schema",
      `There is no schema at ${quote(location)}.`,
      placeOf(link, "schemaLocation"),
      hint,
    ),
  );
  return undefined;
}

const describe = (namespace: string): string => (namespace ? `the namespace ${quote(namespace)}` : "no namespace");

/** The main file first. A file without a target namespace comes once for each namespace that includes it. */
export function readSchemaFiles(source: SourceText, context: ReadContext, report: Report): SchemaFile[] {
  const root = parseSchema(source, report);
  if (!root) return [];
  const main = { uri: context.resource.uri, root, namespace: tokenOf(root, "targetNamespace") ?? "" };
  const files = [main];
  const seen = new Set([`${main.namespace} ${main.uri}`]);
  for (const file of files) {
    for (const link of childrenOf(file.root, "include", "import", "redefine")) {
      const location = tokenOf(link, "schemaLocation");
      const found = location ? locate(link, location, file, context, report) : undefined;
      const wanted = link.name === "import" ? (tokenOf(link, "namespace") ?? "") : file.namespace;
      if (!found || seen.has(`${wanted} ${found.uri}`)) continue;
      seen.add(`${wanted} ${found.uri}`);
      const other = parseSchema(found.source, report);
      if (!other) continue;
      const namespace = tokenOf(other, "targetNamespace") ?? (link.name === "import" ? "" : wanted);
      const isNew = namespace === wanted || !seen.has(`${namespace} ${found.uri}`);
      seen.add(`${namespace} ${found.uri}`);
      if (isNew) files.push({ uri: found.uri, root: other, namespace });
      if (namespace === wanted) continue;
      const message = `${quote(location ?? "")} is a schema for ${describe(namespace)}, not for ${describe(wanted)}.`;
      const hint = link.name === "import" ? undefined : "A schema for another namespace is named by <import>.";
      report(problemWith(link)("wrong-namespace", message, placeOf(link, "schemaLocation"), hint));
    }
  }
  return files;
}
