// A module for each package. They import only types from each other, so they load in any order.
import { Members } from "./members.js";
import {
  claim,
  identifier,
  KEYWORDS,
  listOf,
  propertyKey,
  quoted,
  TYPE_KEYWORDS,
  unionOf,
  upperCamel,
} from "./syntax.js";

const ECORE = "http://www.eclipse.org/emf/2002/Ecore";

/** The names that a module may use for something else than a package. */
const MODULE_NAMES =
  `Classifiers Date DynamicObject EAnnotation EAttribute EClass EClassifier EDataType EEnum EEnumLiteral
  EGenericType EModelElement ENamedElement EObject EOperation EPackage EParameter EReference EStringToStringMapEntry
  EStructuralFeature ETypedElement ETypeParameter FeatureMapEntry Hiding Object Promise Symbol Uint8Array`.split(/\s+/);

/** File names that Windows keeps for devices. */
const DEVICES = ["aux", "con", "nul", "prn"];

const VALUE_TYPES = {
  string: "string",
  decimal: "string",
  boolean: "boolean",
  integer: "number",
  real: "number",
  bigint: "bigint",
  any: "unknown",
};

const pathOf = (ePackage) => (ePackage ? [...pathOf(ePackage.eSuperPackage), ePackage.name || "model"] : []);

/** Names all packages and their types, before any module refers to one. */
function nameAll(ecore, kebabCase) {
  const [names, stems] = [new Set(MODULE_NAMES), new Set(DEVICES)];
  const modules = new Map();
  const typeNames = new Map();
  for (const ePackage of ecore.packages()) {
    const path = pathOf(ePackage);
    const short = upperCamel(path.at(-1));
    const name = claim(names, names.has(short) ? upperCamel(path.join(" ")) : short, "Package");
    modules.set(ePackage, { name, stem: claim(stems, kebabCase(path.join(" ")) || "model", "-package") });
    const taken = new Set([...KEYWORDS, ...TYPE_KEYWORDS]);
    for (const type of ePackage.eClassifiers) typeNames.set(type, claim(taken, identifier(type.name)));
  }
  return { modules, typeNames };
}

/** Spells types as one module must, and remembers what it has to import for them. */
class Scope {
  #fromMdd = new Map();
  #others = new Set();

  constructor(ecore, names, ePackage) {
    Object.assign(this, names, { ecore, ePackage });
    this.own = new Set(ePackage.eClassifiers.map((type) => names.typeNames.get(type)));
  }

  fromMdd(name) {
    if (!this.#fromMdd.has(name)) this.#fromMdd.set(name, this.own.has(name) ? claim(this.own, `Mdd${name}`) : name);
    return this.#fromMdd.get(name);
  }

  /** The module's name for the type of a feature that hides a method. */
  hiding() {
    this.hidingName ??= claim(this.own, "Hiding");
    return this.hidingName;
  }

  #global(name) {
    return this.own.has(name) ? `globalThis.${name}` : name;
  }

  #declared(type) {
    if (type.ePackage === this.ePackage) return this.typeNames.get(type);
    this.#others.add(type.ePackage);
    return `${this.modules.get(type.ePackage).name}.${this.typeNames.get(type)}`;
  }

  classType(eClass) {
    if (this.typeNames.has(eClass)) return this.#declared(eClass);
    if (!eClass || eClass.eIsProxy() || eClass.ePackage?.nsURI !== ECORE) return this.fromMdd("DynamicObject");
    return this.fromMdd(eClass.name === "EFactory" ? "EModelElement" : eClass.name);
  }

  /** What holds an EClass must take generated ones too, whose instances are no `DynamicObject`. */
  objectType(eClass) {
    const isMetaclass = eClass?.name === "EClass" && !this.typeNames.has(eClass) && eClass.ePackage?.nsURI === ECORE;
    return this.classType(eClass) + (isMetaclass ? `<${this.fromMdd("EObject")}>` : "");
  }

  valueType(type) {
    const kind = this.ecore.valueKind(type);
    const eEnum = this.ecore.enumOf(type);
    if (eEnum) return this.typeNames.has(eEnum) ? this.#declared(eEnum) : "string";
    if (kind === "entry") return this.fromMdd("FeatureMapEntry");
    return VALUE_TYPES[kind] ?? this.#global(kind === "date" ? "Date" : "Uint8Array");
  }

  imports(from) {
    const named = [...this.#fromMdd].map(([name, local]) => (name === local ? name : `${name} as ${local}`));
    const [main] = this.modules.values();
    const local = [...this.#others]
      .map((ePackage) => this.modules.get(ePackage))
      .map(({ name, stem }) => [stem, `import type { ${name} } from "./${stem}.js";`]);
    local.push([`${main.stem}.metamodel`, `import { metamodel } from "./${main.stem}.metamodel.js";`]);
    return [
      listOf("import type {", named.sort(new Intl.Collator("en").compare), `} from ${quoted(from)};`),
      ...local.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, line]) => line),
    ];
  }
}

function enumType(eEnum, scope) {
  const { documentation } = scope.ecore;
  const nameOf = (literal) => literal.name ?? literal.literal ?? "";
  const notes = eEnum.eLiterals.filter(documentation).map((one) => `- \`${nameOf(one)}\`: ${documentation(one)}`);
  const values = [...new Set(eEnum.eLiterals.map((literal) => quoted(nameOf(literal))))];
  return {
    comment: [documentation(eEnum), ...notes].filter(Boolean).join("\n"),
    declaration: unionOf(`type ${scope.typeNames.get(eEnum)}`, values, "  "),
  };
}

function classType(eClass, scope, members) {
  const superTypes = eClass.eSuperTypes.filter((type) => !type.eAllSuperTypes.includes(eClass));
  const bases = [...new Set(superTypes.map((type) => scope.classType(type)))].join(", ");
  return {
    comment: scope.ecore.documentation(eClass),
    declaration: `interface ${scope.typeNames.get(eClass)} extends ${bases || scope.fromMdd("EObject")}`,
    members: members.of(eClass, scope),
  };
}

function moduleOf(ePackage, scope, members, from) {
  const { ecore, modules, typeNames } = scope;
  const { name, stem } = modules.get(ePackage);
  const ofKind = (kind) => ePackage.eClassifiers.filter((type) => ecore.is(type, kind));
  const types = [
    ...ofKind("EEnum").map((eEnum) => enumType(eEnum, scope)),
    ...ofKind("EClass").map((eClass) => classType(eClass, scope, members)),
  ];
  const named = ePackage.eClassifiers.filter(
    (type) => type.name && type.name !== "ePackage" && ePackage.getEClassifier(type.name) === type,
  );
  const metaclassOf = (type) =>
    ecore.is(type, "EClass")
      ? `${scope.fromMdd("EClass")}<${name}.${typeNames.get(type)}>`
      : scope.fromMdd(ecore.is(type, "EEnum") ? "EEnum" : "EDataType");
  const values = [
    { key: "ePackage", type: scope.fromMdd("EPackage") },
    ...named.map((type) => ({ key: propertyKey(type.name), type: metaclassOf(type) })),
  ];
  const nsURI = ePackage.nsURI === null ? "" : `, nsURI: ${quoted(ePackage.nsURI)}`;
  return {
    name,
    stem,
    types,
    values,
    names: named.map((type) => quoted(type.name)),
    identity: `{ name: ${quoted(ePackage.name ?? "")}${nsURI} }`,
    comment:
      ecore.documentation(ePackage) || `The classes of the package ${ePackage.name}, which is read on first use.`,
    imports: scope.imports(from),
    hiding: scope.hidingName,
  };
}

export function modulesOf(ecore, { kebabCase, from, trustsBounds }) {
  const names = nameAll(ecore, kebabCase);
  const members = new Members(ecore, trustsBounds);
  return ecore.packages().map((ePackage) => moduleOf(ePackage, new Scope(ecore, names, ePackage), members, from));
}
