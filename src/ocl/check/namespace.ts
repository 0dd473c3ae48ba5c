import { allPackages, classesOf, type EClass, type EClassifier, Ecore, type EPackage, isA } from "../../ecore/index.js";

function outermost(ePackage: EPackage): EPackage {
  let top = ePackage;
  while (top.eSuperPackage) top = top.eSuperPackage;
  return top;
}

/** `packages`, their whole families, and the packages whose classes they use; Ecore comes last. */
function reachableFrom(packages: readonly EPackage[]): EPackage[] {
  const reached = new Set(packages);
  const reach = (ePackage: EPackage | null | undefined): void => {
    if (!ePackage || ePackage === Ecore.ePackage) return;
    const top = outermost(ePackage);
    const roots = top.$resource?.roots ?? [top];
    if (!families.has(top)) for (const relative of allPackages([ePackage, ...roots])) reached.add(relative);
    families.add(top);
  };
  const families = new Set<EPackage>();
  for (const ePackage of reached) {
    reach(ePackage);
    for (const { eSuperTypes, eStructuralFeatures, eOperations } of classesOf([ePackage])) {
      const typed = [
        ...eStructuralFeatures,
        ...eOperations.flatMap((operation) => [operation, ...operation.eParameters]),
      ];
      for (const type of [...eSuperTypes, ...typed.map(({ eType }) => eType)]) reach(type?.ePackage);
    }
  }
  return [...reached.add(Ecore.ePackage)];
}

/** The packages and classifiers that a text can name. */
export class Namespace {
  readonly #given: readonly EPackage[];
  readonly #aliases: ReadonlyMap<string, readonly EPackage[]>;
  #packages: readonly EPackage[] | undefined;
  #byName: Map<string, EClassifier> | undefined;

  /** Of two classifiers with one name, that of the earlier package is meant. */
  constructor(packages: readonly EPackage[], aliases: ReadonlyMap<string, readonly EPackage[]> = new Map()) {
    this.#given = packages;
    this.#aliases = aliases;
  }

  get packages(): readonly EPackage[] {
    this.#packages ??= reachableFrom(this.#given);
    return this.#packages;
  }

  get classes(): EClass[] {
    return classesOf(this.packages);
  }

  /** The packages that a path may mean, best first. */
  packagesAt([first, ...rest]: readonly string[]): readonly EPackage[] {
    const aliased = this.#aliases.get(first ?? "");
    let found = aliased ?? [
      ...this.packages.filter(({ name }) => name === first),
      ...this.packages.filter(({ name, nsPrefix }) => name !== first && nsPrefix === first),
    ];
    for (const [index, name] of rest.entries()) {
      // An alias may stand for the file, so that the name of its package follows.
      const candidates = [
        ...found.flatMap(({ eSubpackages }) => [...eSubpackages]),
        ...(index === 0 ? (aliased ?? []) : []),
      ];
      found = candidates.filter((candidate) => candidate.name === name);
    }
    return found;
  }

  /** A simple name is looked for in `near` and the packages around it first. */
  classifierAt(path: readonly string[], near?: EPackage | null): EClassifier | undefined {
    const name = path.at(-1) as string;
    const ownedBy = (ePackage: EPackage): EClassifier | undefined =>
      ePackage.eClassifiers.find((type) => type.name === name);
    if (path.length > 1) {
      const owners = this.packagesAt(path.slice(0, -1));
      return [...owners.filter((owner) => owner === near), ...owners].map(ownedBy).find(Boolean);
    }
    for (let around = near; around; around = around.eSuperPackage) {
      const found = ownedBy(around);
      if (found) return found;
    }
    this.#byName ??= new Map(this.classifiers.toReversed().map((type) => [type.name ?? "", type]));
    return this.#byName.get(name);
  }

  get classifiers(): EClassifier[] {
    return this.packages.flatMap(({ eClassifiers }) => [...eClassifiers]);
  }

  get packageNames(): string[] {
    return [...this.#aliases.keys(), ...this.packages.map(({ name }) => name ?? "")];
  }

  /** `Colour::red` for `red`. */
  qualifiedLiteral(name: string): string | undefined {
    const owner = this.classifiers.find(
      (type) => isA(type, "EEnum") && type.eLiterals.some((one) => one.name === name),
    );
    return owner && `${owner.name}::${name}`;
  }
}
