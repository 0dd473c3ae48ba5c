// Checks and runs the OCL in a metamodel's annotations.
import type { Diagnostic } from "../../diagnostics/index.js";
import { type EClass, type EClassifier, type EObject, type EPackage, isA } from "../../ecore/index.js";
import { Context, type Variable } from "../check/context.js";
import { Definitions } from "../check/definitions.js";
import { typeOfElement } from "../check/model-types.js";
import { Namespace } from "../check/namespace.js";
import { classicDialect, pivotDialect } from "../compile/dialect.js";
import { parseExpression } from "../syntax/document-parser.js";
import { typeOfClassifier } from "../values/types.js";
import { type EmbeddedText, embeddedTexts, isInvariantOperation } from "./annotations.js";
import { expectResultOf, giveBody, type Member, withoutResult } from "./bodies.js";
import { type Constraint, constraintOf, expectVerdict } from "./invariant.js";
import { Program } from "./program.js";

const IMPORT_SOURCE = "http://www.eclipse.org/OCL/Import";
const namespaces = new WeakMap<EPackage, Namespace>();

function namespaceOfPackage(ePackage: EPackage | null): Namespace {
  if (!ePackage) return new Namespace([]);
  let namespace = namespaces.get(ePackage);
  if (!namespace) {
    let top = ePackage;
    while (top.eSuperPackage) top = top.eSuperPackage;
    const resource = top.$resource;
    const imports = top.eAnnotations.flatMap(({ source, details }) => (source === IMPORT_SOURCE ? [...details] : []));
    const aliases = new Map(
      imports.map(
        ({ key, value }) => [key ?? "", resource?.owner?.importPackages(value ?? "", resource.uri) ?? []] as const,
      ),
    );
    namespace = new Namespace(
      [ePackage, ...[...aliases.values()].flat()],
      new Map([...aliases].filter(([, found]) => found.length > 0)),
    );
    namespaces.set(ePackage, namespace);
  }
  return namespace;
}

function programOf(
  owner: EClassifier,
  member: Member | undefined,
  text: EmbeddedText,
  diagnostics: Diagnostic[],
): Program {
  const dialect = text.isClassic ? classicDialect() : pivotDialect();
  const environment = { namespace: namespaceOfPackage(owner.ePackage), definitions: new Definitions(), dialect };
  const isInvariant = isA(member, "EOperation") && isInvariantOperation(member);
  const parameters = isA(member, "EOperation") && !isInvariant ? member.eParameters : [];
  const variables: Variable[] = [
    { name: "self", type: typeOfClassifier(owner), isImplicit: true },
    ...parameters.map((parameter) => ({ name: parameter.name ?? "", type: typeOfElement(parameter) })),
  ];
  const context = new Context(environment, text.source, diagnostics, owner.ePackage, variables);
  if (text.role === "message") return new Program(context);
  if (!member || isInvariant || text.role === "pre") return new Program(context, undefined, expectVerdict);
  if (text.role !== "post") {
    const written = parseExpression(text.source).result;
    return new Program(context, written && withoutResult(written, member, context), expectResultOf(member));
  }
  return new Program(context.inPostcondition(typeOfElement(member)), undefined, expectVerdict);
}

export function giveEmbeddedBody(eClass: EClass, member: Member, text: EmbeddedText): void {
  giveBody(eClass, member, () => programOf(eClass, member, text, []));
}

/** The invariants that a class or a data type declares itself. One that has errors is reported and left out. */
export function embeddedConstraints(context: EClassifier, diagnostics: Diagnostic[]): Constraint[] {
  const operations = isA(context, "EClass") ? context.eOperations.filter(isInvariantOperation) : [];
  return [undefined, ...operations].flatMap((operation) => {
    const texts = embeddedTexts(operation ?? context);
    return texts.flatMap((text) => {
      if (text.role !== "inv" && text.role !== "body") return [];
      const message = texts.find(({ role, name }) => role === "message" && name === text.name);
      const head = {
        context: typeOfClassifier(context),
        name: operation?.name ?? text.name,
        at: text.source.positionAt(0),
      };
      const condition = programOf(context, operation, text, diagnostics);
      return constraintOf(head, condition, message && programOf(context, operation, message, diagnostics)) ?? [];
    });
  });
}

/** What is wrong with each OCL text on one element of a metamodel. */
export function checkEmbedded(element: EObject): (readonly Diagnostic[])[] {
  const member = isA(element, "EStructuralFeature") || isA(element, "EOperation") ? element : undefined;
  const owner = member ? member.eContainingClass : element;
  if (!isA(owner, "EClassifier")) return [];
  return embeddedTexts(member ?? owner).map((text) => programOf(owner, member, text, []).diagnostics);
}
