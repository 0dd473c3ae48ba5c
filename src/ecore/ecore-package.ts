// Ecore describes itself. Its objects are made first, read through stand-in getters, and then describe their own tables.
import { type Body, setBody } from "./behaviour.js";
import { ecoreBehaviour } from "./ecore-behaviour.js";
import { ECORE_DEFINITION } from "./ecore-definition.js";
import { create, FeatureTable, tableOf } from "./feature-table.js";
import type { EClass, EcoreClasses, EDataType, EPackage } from "./metaclasses.js";
import type { EObject } from "./object.js";
import {
  adoptContents,
  assemblePackage,
  type ClassDefinition,
  type FeatureDefinition,
  featureDefinitions,
  type MetaTables,
  type PackageDefinition,
  sharePackage,
} from "./package-definition.js";
import { NONE } from "./storage.js";

const classes: Readonly<Record<string, ClassDefinition>> = ECORE_DEFINITION.classes;
const tables = new Map<string, FeatureTable>();
const features = new Map<FeatureTable, FeatureDefinition[]>();
const ownFeatures = new Map(
  Object.entries(classes).map(([name, definition]) => [name, featureDefinitions(definition)]),
);

for (const name of Object.keys(classes)) {
  const names = [name];
  for (let above = classes[name]?.superType; above; above = classes[above]?.superType) names.unshift(above);
  const all = names.flatMap((type) => ownFeatures.get(type) ?? []);
  const table = new FeatureTable(name);
  table.width = all.length;
  table.ecoreKinds = new Set(names);
  tables.set(name, table);
  features.set(table, all);
}

/** The tables of the objects that Ecore is made of. Like any others, the rest are read when they are first used. */
const firstTables = new Set<FeatureTable>();

function withStandIns(name: string): FeatureTable {
  const table = tables.get(name) as FeatureTable;
  if (firstTables.has(table)) return table;
  firstTables.add(table);
  features.get(table)?.forEach(({ name: featureName, type, values }, index) => {
    const literal = (values.defaultValueLiteral as string | undefined) ?? (type === "EBoolean" ? "false" : "null");
    const fallback = values.upperBound === -1 ? NONE : JSON.parse(literal);
    Object.defineProperty(table.Instance.prototype, featureName, {
      configurable: true,
      get(this: EObject) {
        return this.$values[index] ?? fallback;
      },
    });
  });
  return table;
}

const indexOf: MetaTables["indexOf"] = (table, wanted) =>
  features.get(table)?.findIndex(({ name }) => name === wanted) ?? -1;

const ePackage = assemblePackage(ECORE_DEFINITION, { table: withStandIns, indexOf });
const classifiers = Object.fromEntries(ePackage.eClassifiers.map((type) => [type.name, type]));

for (const [className, bodies] of Object.entries(ecoreBehaviour((name) => classifiers[name]))) {
  const eClass: EClass = classifiers[className];
  for (const member of [...eClass.eStructuralFeatures, ...eClass.eOperations]) {
    const body = bodies[member.name ?? ""];
    if (body) setBody(eClass, member, body as Body);
  }
}
for (const [name, table] of tables) table.bind(classifiers[name]);
for (const table of firstTables) table.refresh();
adoptContents(ePackage);
sharePackage(ePackage);

Object.defineProperty(tableOf(classifiers.EClass).Instance.prototype, "create", {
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
  const built = assemblePackage(definition, { table: (name) => tableOf(classifiers[name]), indexOf }, ePackage);
  adoptContents(built);
  return sharePackage(built);
}
