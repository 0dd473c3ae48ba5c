import {
  allPackages,
  type EClass,
  type EClassifier,
  type EObject,
  type EPackage,
  isA,
  resourceOf,
  topOf,
} from "../../ecore/index.js";

/** The packages of the file that `ePackage` lies in. */
export function packagesAround(ePackage: EPackage): EPackage[] {
  const top = topOf(ePackage);
  return allPackages(resourceOf(top)?.roots ?? [top]);
}

/** `shop::stock::Book`, `stock::Book` and `Book`. */
function namesOf(classifier: EClassifier): string[] {
  const names = [classifier.name ?? ""];
  for (let above = classifier.$container; isA(above, "EPackage"); above = above.$container) {
    names.push(`${above.name}::${names.at(-1)}`);
  }
  return names;
}

/** What `NAME!Class` can name: the classifiers of some packages, and then of those that they build on. */
export class Metamodel {
  readonly #classifiers = new Map<string, EClassifier>();
  readonly classes: EClass[] = [];

  constructor(readonly packages: readonly EPackage[]) {
    // Of two with one name, ATL finds the later.
    const reached = new Set(packages.toReversed());
    for (const ePackage of reached) {
      for (const classifier of ePackage.eClassifiers.toReversed()) {
        for (const name of namesOf(classifier))
          if (!this.#classifiers.has(name)) this.#classifiers.set(name, classifier);
        if (!isA(classifier, "EClass")) continue;
        this.classes.push(classifier);
        for (const type of [...classifier.eSuperTypes, ...classifier.eStructuralFeatures.map(({ eType }) => eType)]) {
          const other = isA(type, "EClass") ? type.ePackage : null;
          if (other && !reached.has(other)) for (const one of packagesAround(other)) reached.add(one);
        }
      }
    }
  }

  get names(): string[] {
    return [...this.#classifiers.keys()].filter((name) => !name.includes("::"));
  }

  find(name: string): EClassifier | undefined {
    return this.#classifiers.get(name);
  }

  has(type: EClass): boolean {
    return this.find(type.name ?? "") === type || this.classes.includes(type);
  }

  /** Whether the object's class, or one that it extends, is one of the metamodel's own. */
  describes(object: EObject): boolean {
    return [...object.$table.lineage].some(({ ePackage }) => ePackage && this.packages.includes(ePackage));
  }
}
