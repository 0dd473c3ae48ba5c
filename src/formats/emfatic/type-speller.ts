import {
  allPackages,
  type EClassifier,
  Ecore,
  type EGenericType,
  type EObject,
  type EPackage,
  type ETypeParameter,
  isA,
  type Resource,
  resourceOf,
  tableOf,
} from "../../ecore/index.js";
import type { LinkSpeller } from "../link-speller.js";
import { resolveUri, splitFragment } from "../uris.js";
import { guessPackageName, type Import } from "./imports.js";
import type { Scope } from "./linker.js";
import { basicTypes, Names } from "./names.js";
import { spellDotted, spellName } from "./spelling.js";
import { DEEPEST_NESTING } from "./tokens.js";

/** Stands for a type that no name leads to. */
export const UNNAMEABLE = "ecore.EJavaObject";

/** Gives each type the shortest name that leads back to it, and collects the imports that those names need. */
export class TypeSpeller {
  readonly #names = new Names();
  readonly imports: Import[] = [];

  constructor(readonly links: LinkSpeller) {}

  addImport(imported: Import): Import {
    // Eclipse's Emfatic sees only the first package of an imported file.
    const root = imported.resource?.roots[0];
    if (isA(root, "EPackage")) this.#names.addImport(root.name ?? "", root);
    this.imports.push(imported);
    return imported;
  }

  generic(type: EGenericType, scope: Scope, depth = 0): string {
    const { eClassifier, eTypeParameter, eUpperBound, eLowerBound } = type;
    if (depth >= DEEPEST_NESTING) return UNNAMEABLE;
    if (eTypeParameter)
      return scope.typeParameters.includes(eTypeParameter) ? spellName(eTypeParameter.name) : UNNAMEABLE;
    const inner = (part: EGenericType): string => this.generic(part, scope, depth + 1);
    if (eClassifier) {
      const typeArguments = type.eTypeArguments.length > 0 ? `<${type.eTypeArguments.map(inner).join(", ")}>` : "";
      return this.classifier(eClassifier, type, scope) + typeArguments;
    }
    if (type.$containment?.name !== "eTypeArguments") return UNNAMEABLE;
    return eUpperBound ? `? extends ${inner(eUpperBound)}` : eLowerBound ? `? super ${inner(eLowerBound)}` : "?";
  }

  parameters(parameters: readonly ETypeParameter[], scope: Scope): string {
    const spelt = parameters.map(({ name, eBounds }) => {
      const bounds = eBounds.map((bound) => this.generic(bound, scope)).join(" & ");
      return spellName(name) + (bounds && ` extends ${bounds}`);
    });
    return spelt.length > 0 ? `<${spelt.join(", ")}>` : "";
  }

  classifier(type: EClassifier, user: EObject, scope: Scope): string {
    if (type.$proxy) return this.#missing(type, user);
    const home = resourceOf(type);
    const needsImport = home && home !== this.links.resource && type.ePackage !== Ecore.ePackage;
    if (needsImport && !this.imports.some(({ resource }) => resource === home)) {
      this.addImport({ uri: splitFragment(this.#link(type, user)).location, resource: home });
    }
    const leadsThere = (name: string): boolean =>
      this.#names.find(name, scope.ePackage) === type &&
      !scope.typeParameters.some((other) => spellName(other.name) === name);
    return candidateNames(type).find(leadsThere) ?? UNNAMEABLE;
  }

  #link(type: EClassifier, user: EObject): string {
    return this.links.spell(user, tableOf(Ecore.ETypedElement).requireSlot("eType"), type);
  }

  /** The package's name is unknown, so an alias says which import is meant. */
  #missing(type: EClassifier, user: EObject): string {
    const { location: uri, fragment } = splitFragment(this.#link(type, user));
    if (!uri || !fragment.startsWith("//")) return UNNAMEABLE;
    const imported = this.imports.find((one) => one.uri === uri) ?? this.addImport(this.#missingImport(uri));
    imported.prefix ??= imported.alias ?? guessPackageName(uri);
    return [imported.prefix, ...fragment.slice(2).split("/")].map(spellName).join(".");
  }

  #missingImport(uri: string): Import {
    const { resource: own, context } = this.links;
    const taken = new Set([
      "ecore",
      ...allPackages(own.roots)
        .slice(1)
        .map(({ name }) => name),
      ...this.imports.flatMap(({ alias, prefix, resource }) => [
        alias,
        prefix,
        (resource?.roots[0] as EPackage | undefined)?.name,
      ]),
    ]);
    let alias = guessPackageName(uri);
    for (let number = 2; taken.has(alias); number++) alias = guessPackageName(uri) + number;
    // The file may be there and only lack the type, which a reader would refuse.
    const isThere = (other: Resource<EObject>): boolean => other.uri === resolveUri(uri, context.uri);
    return { uri, alias, resource: own.owner?.resources.find(isThere) };
  }
}

/** From the shortest to the fully qualified. */
function candidateNames(type: EClassifier): string[] {
  const names =
    type.ePackage === Ecore.ePackage
      ? [...basicTypes()].filter(([, basic]) => basic === type).map(([name]) => name)
      : [];
  let path = spellName(type.name);
  names.push(path, path.replace(/^~?/, "~"));
  for (let ePackage = type.ePackage; ePackage; ePackage = ePackage.eSuperPackage) {
    path = `${spellDotted(ePackage.name)}.${path}`;
    names.push(path);
  }
  return names;
}
