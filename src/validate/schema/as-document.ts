// A schema speaks of XML, so a model is checked as the document that it was read from, or would be saved as.
import { type Diagnostic, diagnosticsOf, error, type Position, SourceText } from "../../diagnostics/index.js";
import { type EObject, type EPackage, isA, positionOf, type Resource } from "../../ecore/index.js";
import {
  isDocumentRoot,
  placeOfNode,
  type Schema,
  scanNodes,
  schemaOf,
  uneditedSource,
  type WrittenElement,
  writeXml,
  type XmlNode,
  type XmlValue,
} from "../../formats/index.js";
import { workspaceOf } from "../../workspace/index.js";
import { DocumentChecker } from "./document.js";
import { SchemaSet } from "./schema-set.js";

interface Document {
  readonly source: SourceText;
  locate(node: XmlNode, attribute: XmlValue | undefined): Position | undefined;
}

function asRead(source: SourceText): Document {
  return { source, locate: (node, attribute) => placeOfNode(node, attribute?.tag) };
}

/** Undefined, with the reasons reported, for a model that cannot be saved. */
function asSaved(model: Resource<EObject>, report: (diagnostic: Diagnostic) => void): Document | undefined {
  const written: WrittenElement[] = [];
  let isWhole = true;
  const refuse = (problem: Diagnostic): void => {
    isWhole = false;
    report(problem);
  };
  try {
    const pieces = writeXml(model, { uri: model.uri, defaults: false, report: refuse }, written);
    if (!isWhole) return undefined;
    const locate = (node: XmlNode): Position | undefined => {
      const { object = model.root, feature } = written[node.index] ?? {};
      return positionOf(object, feature);
    };
    return { source: new SourceText(model.name, pieces.join("")), locate };
  } catch (problem) {
    diagnosticsOf(problem).forEach(report);
    return undefined;
  }
}

/** Beside a schema that the user named, only named ones count. */
function schemasBeside(main: Schema, model: Resource<EObject>): SchemaSet {
  const schemasOf = (objects: readonly (EObject | undefined)[] = []): Set<Schema> =>
    new Set(objects.flatMap((one) => (isA(one, "EPackage") ? (schemaOf(one) ?? []) : [])));
  const named = schemasOf(workspaceOf(model)?.registered);
  const all = named.has(main) ? named : schemasOf(model.owner?.resources.map(({ roots }) => roots[0]));
  return new SchemaSet([main, ...[...all].filter((other) => other !== main)]);
}

/** Says whether the model is a document of a schema at all. */
export function checkAsDocument(model: Resource<EObject>, report: (diagnostic: Diagnostic) => void): boolean {
  const [root, second] = model.roots;
  const schema = root && !second && schemaOf(root.$table.eClass.ePackage as EPackage);
  if (!schema || !isDocumentRoot(root.$table)) return false;
  const source = uneditedSource(model);
  const document = source ? asRead(source) : asSaved(model, report);
  if (!document) return true;
  const schemas = schemasBeside(schema, model);
  const checker = new DocumentChecker(schemas, (code, node, message, { attribute, hint } = {}) => {
    report(error(code, message, document.locate(node, attribute), hint));
  });
  scanNodes(document.source, checker);
  return true;
}
