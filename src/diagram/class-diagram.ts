// A metamodel as UML draws it.
import {
  documentRootOf,
  type EClass,
  type EClassifier,
  type EGenericType,
  type EOperation,
  type EPackage,
  type EReference,
  type EStructuralFeature,
  type ETypedElement,
  type ETypeParameter,
  isA,
} from "../ecore/index.js";
import { type Box, type End, type Graph, groupBy, type Line } from "./graph.js";

/** Type arguments below this depth are left out. */
const DEEPEST_TYPE = 4;

function nameOfType(type: EClassifier | null): string {
  return (type?.$proxy ? type.$proxy.written.replace(/^.*[/#]/, "") : type?.name) ?? "?";
}

function genericType(type: EGenericType, depth = 0): string {
  const inner = (part: EGenericType): string => (depth < DEEPEST_TYPE ? genericType(part, depth + 1) : "…");
  if (type.eTypeParameter) return type.eTypeParameter.name ?? "?";
  if (type.eUpperBound) return `? extends ${inner(type.eUpperBound)}`;
  if (type.eLowerBound) return `? super ${inner(type.eLowerBound)}`;
  return nameOfType(type.eClassifier) + angled(type.eTypeArguments.map(inner));
}

const angled = (names: readonly string[]): string => (names.length > 0 ? `<${names.join(", ")}>` : "");
const typeParameters = (all: readonly ETypeParameter[]): string => angled(all.map(({ name }) => name ?? "?"));

function bounds({ lowerBound, upperBound }: ETypedElement): string {
  return lowerBound === upperBound ? `${lowerBound}` : `${lowerBound}..${upperBound < 0 ? "*" : upperBound}`;
}

/** ` : Type [1..*]`, where the commonest bounds, 0..1, go without saying. */
function typing(element: ETypedElement): string {
  const { eGenericType, eType, lowerBound, upperBound } = element;
  if (!eGenericType && !eType) return "";
  const type = eGenericType ? genericType(eGenericType) : nameOfType(eType);
  return ` : ${type}${lowerBound === 0 && upperBound === 1 ? "" : ` [${bounds(element)}]`}`;
}

const featureName = ({ name, derived }: EStructuralFeature): string => `${derived ? "/" : ""}${name ?? "?"}`;

function featureText(feature: EStructuralFeature): string {
  const initial = feature.defaultValueLiteral ? ` = ${feature.defaultValueLiteral}` : "";
  return `${featureName(feature)}${typing(feature)}${initial}${isA(feature, "EAttribute") && feature.iD ? " {id}" : ""}`;
}

function operationText(operation: EOperation): string {
  const parameters = operation.eParameters.map((parameter) => `${parameter.name ?? "?"}${typing(parameter)}`);
  const typed = `${operation.name ?? "?"}(${parameters.join(", ")})${typing(operation)}`;
  // One long signature would make the whole box wide.
  if (typed.length <= 60) return typed;
  return `${operation.name ?? "?"}(${operation.eParameters.map(({ name }) => name).join(", ")})${typing(operation)}`;
}

const isDrawnAsLine = (feature: EStructuralFeature, drawn: ReadonlySet<unknown>): feature is EReference =>
  isA(feature, "EReference") && isA(feature.eType, "EClass") && drawn.has(feature.eType);

function qualifiedName(type: EClassifier): string {
  return type.$proxy || !type.ePackage?.name ? nameOfType(type) : `${type.ePackage.name}::${type.name}`;
}

function boxOf(type: EClassifier, name: string, drawn: ReadonlySet<EClassifier>): Box {
  const qualified = qualifiedName(type);
  const common = {
    subject: type,
    title: name + typeParameters(type.eTypeParameters),
    names: [nameOfType(type), qualified, qualified.replace("::", "."), type.ePackage?.name ?? ""],
  };
  if (isA(type, "EEnum")) {
    const literals = type.eLiterals.map((literal) => literal.name ?? literal.literal ?? "?");
    return { ...common, kind: "type", stereotype: "enumeration", compartments: [literals] };
  }
  if (!isA(type, "EClass")) {
    const compartments = type.instanceTypeName ? [[type.instanceTypeName]] : [];
    return { ...common, kind: "type", stereotype: "datatype", compartments };
  }
  const listed = type.eStructuralFeatures.filter((feature) => !isDrawnAsLine(feature, drawn));
  return {
    ...common,
    kind: "class",
    stereotype: type.interface ? "interface" : undefined,
    isAbstract: type.abstract || type.interface,
    compartments: [listed.map(featureText), type.eOperations.map(operationText)],
    uses: listed.flatMap(({ eType }) => eType ?? []),
  };
}

/** A schema's document root only repeats its global elements, with a line to nearly every class. */
function classifiersOf(ePackage: EPackage): EClassifier[] {
  const documentRoot = documentRootOf(ePackage);
  return ePackage.eClassifiers.filter((type) => type !== documentRoot || ePackage.eClassifiers.length === 1);
}

export function classDiagram(packages: readonly EPackage[]): Graph {
  const types = packages.flatMap(classifiersOf);
  const drawn = new Set(types);
  const namesakes = groupBy(types, nameOfType);
  const boxes = new Map<EClassifier | string, Box>();
  for (const type of types) {
    const isAmbiguous = namesakes.get(nameOfType(type))?.length !== 1;
    boxes.set(type, boxOf(type, isAmbiguous ? qualifiedName(type) : nameOfType(type), drawn));
  }
  const boxFor = (type: EClassifier): Box => {
    const key = type.$proxy?.written ?? type;
    const [title, names] = [qualifiedName(type), [nameOfType(type)]];
    const box = boxes.get(key) ?? { subject: type, kind: "foreign", title, names, compartments: [] };
    boxes.set(key, box);
    return box;
  };
  const endOf = (reference: EReference, type: EClassifier): End => ({
    box: boxFor(type),
    role: featureName(reference),
    bounds: bounds(reference),
    asText: featureText(reference),
  });

  const lines: Line[] = [];
  const joined = new Set<EReference>();
  for (const eClass of types.filter((type): type is EClass => isA(type, "EClass"))) {
    for (const supertype of new Set(eClass.eSuperTypes)) {
      lines.push({ kind: "inheritance", from: { box: boxFor(supertype) }, to: { box: boxFor(eClass) } });
    }
    for (const reference of eClass.eStructuralFeatures) {
      if (!isDrawnAsLine(reference, drawn) || joined.has(reference)) continue;
      const { eOpposite, eType } = reference;
      const isMutual =
        eOpposite?.eOpposite === reference && eOpposite.$container === eType && eOpposite.eType === eClass;
      const back = isMutual && eOpposite !== reference ? eOpposite : undefined;
      if (back?.containment && !reference.containment) continue;
      if (back) joined.add(back);
      lines.push({
        kind: reference.containment ? "containment" : "link",
        from: back ? endOf(back, eClass) : { box: boxFor(eClass) },
        to: endOf(reference, eType as EClassifier),
      });
    }
  }
  return { title: packages[0]?.name ?? "metamodel", direction: "down", boxes: [...boxes.values()], lines };
}
