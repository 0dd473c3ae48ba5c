// How Emfatic finds the type that a name stands for.
import { type EClassifier, Ecore, type EPackage } from "../../ecore/index.js";

/** The types of Ecore that go by a Java name too. */
// biome-ignore format: a table
const JAVA_NAMES: Readonly<Record<string, string>> = {
  boolean: "EBoolean", byte: "EByte", char: "EChar", double: "EDouble", float: "EFloat", int: "EInt", long: "ELong",
  short: "EShort", Boolean: "EBooleanObject", Byte: "EByteObject", Character: "ECharacterObject",
  Double: "EDoubleObject", Float: "EFloatObject", Integer: "EIntegerObject", Long: "ELongObject", Short: "EShortObject",
  Date: "EDate", String: "EString", Object: "EJavaObject", Class: "EJavaClass",
};

// biome-ignore format: a table
const OTHER_BASIC_TYPES = [
  "EObject", "EClass", "EBigInteger", "EBigDecimal", "EResource", "EResourceSet", "EEnumerator", "EEList", "ETreeIterator",
];

let basicTypesByName: Map<string, EClassifier> | undefined;

/** The types of Ecore that need no `ecore.` before them. Each has its usual name first. */
export function basicTypes(): ReadonlyMap<string, EClassifier> {
  const ownNames = (): string[][] => [...Object.values(JAVA_NAMES), ...OTHER_BASIC_TYPES].map((name) => [name, name]);
  basicTypesByName ??= new Map(
    [...Object.entries(JAVA_NAMES), ...ownNames()].map(([name = "", type]) => [name, Ecore[type as "EString"]]),
  );
  return basicTypesByName;
}

/** The names that a file can use. Packages must be complete before they are looked into. */
export class Names {
  readonly #imports: { prefix: string; ePackage: EPackage }[] = [{ prefix: "ecore", ePackage: Ecore.ePackage }];
  readonly #members = new Map<EPackage, Map<string, EClassifier>>();

  addImport(prefix: string, ePackage: EPackage): void {
    this.#imports.push({ prefix, ePackage });
  }

  /** `written` has its `~`, which makes it pass over the basic types. */
  find(written: string, from: EPackage): EClassifier | undefined {
    const near = this.#membersOf(from).get(written) ?? basicTypes().get(written);
    if (near) return near;
    const name = written.replaceAll("~", "");
    for (let around: EPackage | null = from; around; around = around.eSuperPackage) {
      const found = this.#membersOf(around).get(name);
      if (found) return found;
    }
    for (const { prefix, ePackage } of this.#imports) {
      const found = name.startsWith(`${prefix}.`) && this.#membersOf(ePackage).get(name.slice(prefix.length + 1));
      if (found) return found;
    }
    return undefined;
  }

  /** All that `find` would accept, nearest first. */
  visibleFrom(from: EPackage): string[] {
    const names: string[][] = [];
    for (let around: EPackage | null = from; around; around = around.eSuperPackage) {
      names.push([...this.#membersOf(around).keys()]);
    }
    const imported = this.#imports.map(({ prefix, ePackage }) =>
      Array.from(this.#membersOf(ePackage).keys(), (name) => `${prefix}.${name}`),
    );
    return [...names, [...basicTypes().keys()], ...imported].flat();
  }

  /** The types in and below a package, by their dotted paths. */
  #membersOf(top: EPackage): Map<string, EClassifier> {
    let members = this.#members.get(top);
    if (members) return members;
    members = new Map();
    const packages = new Map([[top, ""]]);
    for (const [ePackage, path] of packages) {
      for (const type of ePackage.eClassifiers) if (!members.has(path + type.name)) members.set(path + type.name, type);
      for (const nested of ePackage.eSubpackages) packages.set(nested, `${path}${nested.name}.`);
    }
    this.#members.set(top, members);
    return members;
  }
}
