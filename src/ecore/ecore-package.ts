// Ecore describes itself. Its objects are made first, read through stand-in getters, and then describe their own tables.
import { type Body, setBody } from "./behaviour.js";
import { ecoreBehaviour } from "./ecore-behaviour.js";
import { ECORE_DEFINITION } from "./ecore-definition.js";
import { create, FeatureTable } from "./feature-table.js";
import type { EClass, EcoreClasses, EDataType, EPackage } from "./metaclasses.js";
import type { EObject } from "./object.js";
import {
  adoptContents,
  assemblePackage,
  type ClassDefinition,
  featureDefinitions,
  type MetaTables,
  type PackageDefinition,
  sharePackage,
} from "./package-definition.js";
import { NONE } from "./storage.js";

const classes: Readonly<Record<string, ClassDefinition>> = ECORE_DEFINITION.classes;
const tables = new Map<string, FeatureTable>();
const featureNames = new Map<FeatureTable, string[]>();

for (const name of Object.keys(classes)) {
  const names = [name];
  for (let above = classes[name]?.superType; above; above = classes[above]?.superType) names.unshift(above);
  const features = names.flatMap((type) => featureDefinitions(classes[type] as ClassDefinition));
  const table = new FeatureTable(name);
  table.width = features.length;
  table.ecoreKinds = new Set(names);
  features.forEach(({ name: featureName, values }, index) => {
    const fallback = values.upperBound === -1 ? NONE : JSON.parse((values.defaultValueLiteral as string) ?? "null");
    Object.defineProperty(table.Instance.prototype, featureName, {
      configurable: true,
      get(this: EObject) {
        return this.$values[index] ?? (fallback === null && features[index]?.type === "EBoolean" ? false : fallback);
      },
    });
  });
  tables.set(name, table);
  featureNames.set(
    table,
    features.map((feature) => feature.name),
  );
}

const metaTables: MetaTables = {
  table: (name) => tables.get(name) as FeatureTable,
  indexOf: (table, name) => featureNames.get(table)?.indexOf(name) ?? -1,
};

const ePackage = assemblePackage(ECORE_DEFINITION, metaTables);
const classifiers = Object.fromEntries(ePackage.eClassifiers.map((type) => [type.name, type]));

for (const [className, bodies] of Object.entries(ecoreBehaviour((name) => classifiers[name]))) {
  const eClass: EClass = classifiers[className];
  for (const member of [...eClass.eStructuralFeatures, ...eClass.eOperations]) {
    const body = bodies[member.name ?? ""];
    if (body) setBody(eClass, member, body as Body);
  }
}
for (const [name, table] of tables) table.bind(classifiers[name]);
for (const table of tables.values()) table.refresh();
adoptContents(ePackage);
sharePackage(ePackage);

Object.defineProperty(metaTables.table("EClass").Instance.prototype, "create", {
  value(this: EClass, values?: object) {
    return create(this, values);
  },
});

/** Ecore's classes and data types, for building a metamodel in code: `Ecore.EClass.create({ name: "Book" })`. */
export const Ecore = Object.freeze({ ...classifiers, ePackage }) as {
  readonly [Name in keyof EcoreClasses]: EClass<EcoreClasses[Name]>;
} & { readonly [Name in keyof typeof ECORE_DEFINITION.dataTypes]: EDataType } & { readonly ePackage: EPackage };

/** Builds another of the packages that every workspace has. */
export function builtInPackage(definition: PackageDefinition): EPackage {
  const built = assemblePackage(definition, metaTables, ePackage);
  adoptContents(built);
  return sharePackage(built);
}
