// The built-in packages are written as tables, because no reader can run before Ecore exists.
import { EXTENDED_METADATA } from "./annotations.js";
import type { FeatureTable } from "./feature-table.js";
import type { EClassifier, EPackage } from "./metaclasses.js";
import type { EObject } from "./object.js";
import { Resource } from "./resource.js";

export type XmlDetails = Readonly<Record<string, string>>;

export interface ClassDefinition {
  readonly superType?: string;
  readonly isAbstract?: boolean;
  readonly javaClass?: string;
  readonly xml?: XmlDetails;
  /**
   * `name: Type flags…`. The flags are `*` (many), `?` (unspecified), `!` (required), `=default`, `#opposite`, the name of a boolean
   * property of the feature or `-name` for its negation, and `computed` for all that a derived feature has.
   */
  readonly features?: readonly (string | readonly [string, XmlDetails])[];
  /** `name(parameter: Type, …): Type` */
  readonly operations?: readonly string[];
}

export interface DataTypeDefinition {
  readonly javaClass: string;
  readonly isTransient?: boolean;
  readonly typeParameters?: readonly string[];
  readonly xml?: XmlDetails;
}

export interface PackageDefinition {
  readonly name: string;
  readonly nsURI: string;
  readonly nsPrefix: string;
  readonly classes: Readonly<Record<string, ClassDefinition>>;
  readonly dataTypes: Readonly<Record<string, DataTypeDefinition>>;
}

export interface FeatureDefinition {
  readonly name: string;
  readonly type: string;
  readonly opposite: string | undefined;
  readonly xml: XmlDetails | undefined;
  readonly values: Record<string, unknown>;
}

export function featureDefinitions({ features = [] }: ClassDefinition): FeatureDefinition[] {
  return features.map((feature) => {
    const [text, xml] = typeof feature === "string" ? [feature] : feature;
    const [name = "", type = "", ...flags] = text.split(/:? /);
    const values: Record<string, unknown> = { name };
    for (const flag of flags) {
      if (flag === "*") values.upperBound = -1;
      else if (flag === "?") values.upperBound = -2;
      else if (flag === "!") values.lowerBound = 1;
      else if (flag === "computed") Object.assign(values, COMPUTED);
      else if (flag.startsWith("=")) values.defaultValueLiteral = flag.slice(1);
      else if (!flag.startsWith("#")) values[flag.replace("-", "")] = !flag.startsWith("-");
    }
    return { name, type, xml, values, opposite: flags.find((flag) => flag.startsWith("#"))?.slice(1) };
  });
}

const COMPUTED = { changeable: false, volatile: true, transient: true, derived: true };

/** Ecore's tables, and where each keeps a feature. */
export interface MetaTables {
  table(className: string): FeatureTable;
  indexOf(table: FeatureTable, featureName: string): number;
}

/** Stores the values directly; `adoptContents` then tells the children their containers. */
export function assemblePackage(definition: PackageDefinition, meta: MetaTables, imported?: EPackage): EPackage {
  const put = (object: EObject, values: Record<string, unknown>): EObject => {
    for (const [name, value] of Object.entries(values)) object.$values[meta.indexOf(object.$table, name)] = value;
    return object;
  };
  const make = (className: string, values: Record<string, unknown>): EObject =>
    put(new (meta.table(className).Instance)(), values);
  const annotations = (xml: XmlDetails | undefined): EObject[] | undefined => {
    const details = Object.entries(xml ?? {}).map(([key, value]) => make("EStringToStringMapEntry", { key, value }));
    return xml && [make("EAnnotation", { source: EXTENDED_METADATA, details })];
  };

  const classifiers = new Map<string, EObject>();
  const classifier = (name: string): EObject | undefined =>
    classifiers.get(name) ?? imported?.eClassifiers.find((other: EClassifier) => other.name === name);
  for (const [name, { isAbstract, javaClass, xml }] of Object.entries(definition.classes)) {
    const values = { name, abstract: isAbstract, instanceClassName: javaClass, eAnnotations: annotations(xml) };
    classifiers.set(name, make("EClass", values));
  }
  for (const [name, { javaClass, isTransient, typeParameters, xml }] of Object.entries(definition.dataTypes)) {
    const eTypeParameters = typeParameters?.map((parameter) => make("ETypeParameter", { name: parameter }));
    const values = { name, instanceClassName: javaClass, serializable: !isTransient, eTypeParameters };
    classifiers.set(name, make("EDataType", { ...values, eAnnotations: annotations(xml) }));
  }

  const makeOperation = (text: string): EObject => {
    const [, name, parameters = "", type = ""] = /^(\w+)\((.*)\)(?:: (\w+))?$/.exec(text) ?? [];
    const eParameters = Array.from(parameters.matchAll(/(\w+): (\w+)/g), ([, parameter, parameterType = ""]) =>
      make("EParameter", { name: parameter, eType: classifier(parameterType) }),
    );
    return make("EOperation", { name, eParameters, eType: classifier(type) });
  };
  const features = new Map<string, { feature: EObject; opposite: string | undefined }>();
  for (const [className, eClass] of Object.entries(definition.classes)) {
    const eStructuralFeatures = featureDefinitions(eClass).map(({ name, type, opposite, xml, values }) => {
      const eType = classifier(type);
      const kind = eType?.$table === meta.table("EClass") ? "EReference" : "EAttribute";
      const feature = make(kind, { ...values, eType, eAnnotations: annotations(xml) });
      features.set(`${className}.${name}`, { feature, opposite: opposite && `${type}.${opposite}` });
      return feature;
    });
    const eSuperTypes = eClass.superType ? [classifier(eClass.superType)] : undefined;
    const eOperations = eClass.operations?.map(makeOperation);
    put(classifiers.get(className) as EObject, { eStructuralFeatures, eSuperTypes, eOperations });
  }
  for (const { feature, opposite } of features.values()) {
    if (opposite) put(feature, { eOpposite: features.get(opposite)?.feature });
  }
  const { name, nsURI, nsPrefix } = definition;
  return make("EPackage", { name, nsURI, nsPrefix, eClassifiers: [...classifiers.values()] }) as EPackage;
}

export function adoptContents(root: EObject): void {
  const objects = [root];
  for (const parent of objects) {
    for (const slot of parent.$table.contentSlots) {
      for (const child of [parent.$values[slot.index] ?? []].flat() as EObject[]) {
        [child.$container, child.$containment] = [parent, slot];
        objects.push(child);
      }
    }
  }
}

/** Gives a package a read-only resource of its own, so that links name it by its namespace. */
export function sharePackage(ePackage: EPackage, name = ePackage.nsURI ?? ""): EPackage {
  const resource = new Resource<EObject>(ePackage.nsURI ?? "", name, null);
  resource.add(ePackage);
  resource.isShared = true;
  return ePackage;
}
