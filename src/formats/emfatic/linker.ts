// The second pass of reading: names become links.
import { closest, didYouMean, quote } from "../../diagnostics/index.js";
import {
  allFeatures,
  type EClass,
  type EClassifier,
  Ecore,
  type EGenericType,
  type EObject,
  type EOperation,
  type EPackage,
  type EReference,
  type ETypedElement,
  type ETypeParameter,
  isA,
  isSet,
} from "../../ecore/index.js";
import type { Imports } from "./imports.js";
import type { Names } from "./names.js";
import { fill, type Places } from "./places.js";
import { spellName } from "./spelling.js";
import type { Problems, TypeSyntax, Word } from "./syntax.js";

/** Where a type's name is used. */
export interface Scope {
  readonly ePackage: EPackage;
  readonly typeParameters: readonly ETypeParameter[];
}

/** Each suggestion compares a name with all others, so a file full of unknown names gets only so many. */
const MOST_SUGGESTIONS = 100;

/** Whether a generic type does no more than name a classifier. */
export function isPlain(type: EGenericType): boolean {
  return type.$table.slots.every((slot) => isSet(type, slot) === (slot.name === "eClassifier"));
}

/** As in EMF, a generic type is kept only where a plain link cannot say the same. */
function plainClassifiers(types: readonly EGenericType[]): EClassifier[] | undefined {
  const classifiers = new Set(types.map((type) => (isPlain(type) ? type.eClassifier : null)));
  return classifiers.has(null) || classifiers.size < types.length ? undefined : ([...classifiers] as EClassifier[]);
}

export class Linker {
  #suggestionsLeft = MOST_SUGGESTIONS;

  constructor(
    readonly names: Names,
    readonly imports: Imports,
    readonly places: Places,
    readonly problems: Problems,
  ) {}

  /** `kind` is what a type in a missing file is taken to be. */
  genericType(syntax: TypeSyntax, scope: Scope, kind: EClass<EClassifier> = Ecore.EClass): EGenericType | undefined {
    const { name, bound, typeArguments } = syntax;
    const type = this.places.create(Ecore.EGenericType, name.offset);
    if (name.text === "?") {
      const limit = bound && this.genericType(bound.type, scope);
      fill(type, bound?.keyword === "super" ? { eLowerBound: limit } : { eUpperBound: limit });
      return type;
    }
    const parameter = scope.typeParameters.find((candidate) => spellName(candidate.name) === name.text);
    if (parameter && typeArguments.length === 0) {
      fill(type, { eTypeParameter: parameter });
      return type;
    }
    const classifier = this.#classifier(name, scope, kind);
    const linkedArguments = this.genericTypes(typeArguments, scope);
    if (!classifier) return undefined;
    fill(type, { eClassifier: classifier, eTypeArguments: linkedArguments });
    return type;
  }

  genericTypes(types: readonly TypeSyntax[], scope: Scope): EGenericType[] {
    return types.flatMap((type) => this.genericType(type, scope) ?? []);
  }

  setType(element: ETypedElement, syntax: TypeSyntax, scope: Scope): void {
    const isAttribute = isA(element, "EAttribute");
    const type = this.genericType(syntax, scope, isAttribute ? Ecore.EDataType : Ecore.EClass);
    if (!type) return;
    if (isAttribute && isA(type.eClassifier, "EClass")) {
      const message = `${quote(syntax.name.text)} is a class, and an attribute holds only values of a data type.`;
      const hint = "Write 'ref' for a link to such an object, or 'val' to contain it.";
      this.problems.error("wrong-type", message, syntax.name.offset, hint);
    } else this.assignType(element, type);
  }

  assignType(element: ETypedElement, type: EGenericType): void {
    const [plain] = plainClassifiers([type]) ?? [];
    if (plain) fill(element, { eType: plain });
    else fill(element, { eGenericType: type });
    this.places.mark(element, ["eType", "eGenericType"], type.$offset);
  }

  setSuperTypes(eClass: EClass, syntax: readonly TypeSyntax[], scope: Scope): void {
    const types = this.genericTypes(syntax, scope).filter((type) => {
      if (!isA(type.eClassifier, "EDataType")) return true;
      const message = `${quote(type.eClassifier.name)} is a data type, and a class extends only classes.`;
      this.problems.error("wrong-type", message, type.$offset);
      return false;
    });
    if (types.length === 0) return;
    const plain = plainClassifiers(types);
    if (plain) fill(eClass, { eSuperTypes: plain as EClass<EObject>[] });
    else fill(eClass, { eGenericSuperTypes: types });
    this.places.mark(eClass, ["eSuperTypes", "eGenericSuperTypes"], types[0]?.$offset);
  }

  setExceptions(operation: EOperation, syntax: readonly TypeSyntax[], scope: Scope): void {
    const types = this.genericTypes(syntax, scope);
    if (types.length === 0) return;
    const plain = plainClassifiers(types);
    if (plain) fill(operation, { eExceptions: plain });
    else fill(operation, { eGenericExceptions: types });
  }

  /** Needs the supertypes of all classes, as the opposite may be inherited. */
  setOpposite(reference: EReference, name: Word): void {
    const type = reference.eType;
    this.places.mark(reference, ["eOpposite"], name.offset);
    if (type?.$proxy)
      fill(reference, { eOpposite: this.imports.proxy(Ecore.EReference, `${type.$proxy.written}/${name.text}`) });
    if (!type || type.$proxy) return;
    const references = isA(type, "EClass") ? allFeatures(type).filter((feature) => isA(feature, "EReference")) : [];
    const opposite = references.findLast((candidate) => candidate.name === name.text);
    if (opposite) fill(reference, { eOpposite: opposite });
    else {
      const message = `${quote(type.name)} has no reference ${quote(name.text)} to be the opposite of ${quote(reference.name)}.`;
      const declaration = `ref ${reference.eContainingClass?.name}#${reference.name} ${name.text};`;
      const hint = didYouMean(
        name.text,
        references.map((candidate) => candidate.name),
      );
      this.problems.error("unknown-feature", message, name.offset, hint ?? `Declare it there: ${declaration}`);
    }
  }

  #classifier({ text, offset }: Word, scope: Scope, kind: EClass<EClassifier>): EClassifier | undefined {
    const found = this.names.find(text, scope.ePackage);
    if (found) return found;
    const name = text.replaceAll("~", "");
    const link = this.imports.linkFor(name);
    if (link) return this.imports.proxy(kind, link);
    const hint = this.#suggestionsLeft-- > 0 ? this.#suggestion(name, scope) : undefined;
    this.problems.error("unknown-type", `There is no type ${quote(name)}.`, offset, hint);
    return undefined;
  }

  #suggestion(name: string, scope: Scope): string | undefined {
    const visible = [
      ...scope.typeParameters.map((parameter) => parameter.name ?? ""),
      ...this.names.visibleFrom(scope.ePackage),
    ];
    const lastPart = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);
    const nearest = visible.find((other) => lastPart(other) === lastPart(name)) ?? closest(name, visible);
    if (nearest) return `Did you mean '${nearest}'?`;
    return name.includes(".") ? 'A type of another file needs a line such as: import "other.emf";' : undefined;
  }
}
