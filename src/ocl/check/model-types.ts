// The static types of a metamodel's parts.
import {
  Ecore,
  type EGenericType,
  type ETypedElement,
  erasure,
  type FeatureTable,
  isA,
  tableOf,
} from "../../ecore/index.js";
import { COLLECTION_NAMES } from "../values/collection.js";
import { collectionKindOf } from "../values/model-values.js";
import { ANY, collectionType, ELEMENT, type Type, typeOfClassifier, UNKNOWN } from "../values/types.js";

/** OCLinEcore writes a collection that a multiplicity cannot express as a class of this package. */
const OCL_LIBRARY = "http://www.eclipse.org/ocl/2015/Library";
const JAVA_LIST = /\.(?:E?List|TreeIterator|Collection)$/;
const FEATURE_MAP_ENTRY: Type = {
  kind: "tuple",
  parts: new Map<string, Type>([
    ["feature", { kind: "model", classifier: Ecore.EStructuralFeature }],
    ["value", ANY],
  ]),
};

function itemType({ eType, eGenericType }: Pick<ETypedElement, "eType" | "eGenericType">): Type {
  // What a type parameter stands for is not tracked, so its uses are checked at run time.
  if (eGenericType?.eTypeParameter) return UNKNOWN;
  if (eType === Ecore.EFeatureMapEntry) return FEATURE_MAP_ENTRY;
  const collection = eType?.ePackage?.nsURI === OCL_LIBRARY && COLLECTION_NAMES.find((name) => name === eType.name);
  const argument: EGenericType | undefined = eGenericType?.eTypeArguments[0];
  if (collection)
    return collectionType(
      collection,
      argument ? itemType({ eType: erasure(argument), eGenericType: argument }) : UNKNOWN,
    );
  if (!isA(eType, "EDataType") || !JAVA_LIST.test(eType.instanceClassName ?? "")) return typeOfClassifier(eType);
  return collectionType("Sequence", argument ? typeOfClassifier(erasure(argument)) : UNKNOWN);
}

/** The type of a feature, a parameter or an operation's result. */
export function typeOfElement(element: ETypedElement, isMany = element.many): Type {
  const item = itemType(element);
  return isMany ? collectionType(collectionKindOf(element), item) : item;
}

/** The table of the objects that are the values of `type`, if they are objects. */
export function tableOfType(type: Type): FeatureTable | undefined {
  if (type === ELEMENT) return tableOf(Ecore.EObject);
  if (type.kind === "meta") {
    return type.instance.kind === "model"
      ? type.instance.classifier.$table
      : type.instance === ELEMENT
        ? tableOf(Ecore.EClass)
        : undefined;
  }
  if (type.kind !== "model") return undefined;
  if (isA(type.classifier, "EEnum")) return tableOf(Ecore.EEnumLiteral);
  return isA(type.classifier, "EClass") ? tableOf(type.classifier) : undefined;
}
