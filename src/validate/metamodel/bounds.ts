// Whether one generic type may stand for another, by EMF's rules, which are looser than Java's.
import {
  type AnyClass,
  asList,
  type EClassifier,
  Ecore,
  type EGenericType,
  type EObject,
  type ETypeParameter,
  isA,
  readStored,
  resolveAll,
} from "../../ecore/index.js";

/** A generic type, with what its type parameters stand for. */
export interface Instance {
  readonly type: EGenericType;
  readonly bindings?: ReadonlyMap<ETypeParameter, Instance>;
}

/** Types that take more steps than this to compare are circular or absurd, and get the benefit of the doubt. */
const MOST_STEPS = 500;

const KNOWN_JAVA_CLASS = /^(java|org\.eclipse\.emf\.ecore)\./;
const FINAL_JAVA_CLASS = /^java\.lang\.(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double)$/;
const JAVA_NUMBER = /^java\.(lang\.(Byte|Short|Integer|Long|Float|Double)|math\.Big(Integer|Decimal))$/;

/** False only where the JDK's value classes rule it out: mdd cannot look at others. */
function mayExtend(own: string, bound: string): boolean {
  if (own === bound || !own.startsWith("java.")) return true;
  if (FINAL_JAVA_CLASS.test(bound)) return false;
  if (bound === "java.lang.Number") return JAVA_NUMBER.test(own) || own.startsWith("java.util.concurrent.");
  if (!FINAL_JAVA_CLASS.test(own) && !JAVA_NUMBER.test(own)) return true;
  if (bound === "java.lang.CharSequence") return own === "java.lang.String";
  return !KNOWN_JAVA_CLASS.test(bound) || /^java\.(lang\.(Object|Comparable)|io\.Serializable)$/.test(bound);
}

function javaClassOf({ instanceClassName, ePackage, name }: EClassifier): string | null {
  return instanceClassName ?? (ePackage === Ecore.ePackage ? `org.eclipse.emf.ecore.${name}` : null);
}

function resolved(instance: Instance): Instance {
  let current = instance;
  for (;;) {
    const next = current.type.eTypeParameter && current.bindings?.get(current.type.eTypeParameter);
    if (!next) return current;
    current = next;
  }
}

function partOf({ bindings }: Instance, type: EGenericType): Instance {
  return { type, bindings };
}

export function argumentsOf(instance: Instance): Instance[] {
  return instance.type.eTypeArguments.map((type) => partOf(instance, type));
}

/** What the type parameters of the instance's classifier stand for. */
export function bindingsOf(instance: Instance): Map<ETypeParameter, Instance> {
  const parameters = instance.type.eClassifier?.eTypeParameters ?? [];
  const values = argumentsOf(instance);
  return new Map(
    values.length === parameters.length ? values.map((value, at) => [parameters[at] as ETypeParameter, value]) : [],
  );
}

export type PlainTypeFeature = "eType" | "eSuperTypes" | "eExceptions";

/** The links that `user` stores in `feature`, as against those that it reads off its generic types. */
export function plainTypes(user: EObject, feature: PlainTypeFeature): readonly EClassifier[] {
  const slot = user.$table.requireSlot(feature);
  resolveAll(user);
  return asList(slot, readStored(user, slot)) as EClassifier[];
}

export function isWildcard(type: EGenericType): boolean {
  return !type.eClassifier && !type.eTypeParameter;
}

function sameClassifier(a: EClassifier | null, b: EClassifier | null): boolean {
  return a === b || (typeof a?.instanceTypeName === "string" && a.instanceTypeName === b?.instanceTypeName);
}

function pairwise(a: Instance, b: Instance, test: (a: Instance, b: Instance) => boolean): boolean {
  const [left, right] = [argumentsOf(a), argumentsOf(b)];
  return left.length === right.length && left.every((argument, at) => test(argument, right[at] as Instance));
}

/** Answers one question, within a budget of steps. */
export class Comparison {
  #stepsLeft = MOST_STEPS;

  /** Raw types and wildcards are told apart no further than EMF does. */
  isSame(first: Instance, second: Instance): boolean {
    if (this.#stepsLeft-- <= 0) return true;
    const [a, b] = [resolved(first), resolved(second)];
    if (a.type.eTypeParameter !== b.type.eTypeParameter || !sameClassifier(a.type.eClassifier, b.type.eClassifier))
      return false;
    return a.type.eTypeArguments.length !== b.type.eTypeArguments.length || pairwise(a, b, (x, y) => this.isSame(x, y));
  }

  isWithin(argument: Instance, limit: Instance): boolean {
    if (this.#stepsLeft-- <= 0) return true;
    const [own, bound] = [resolved(argument), resolved(limit)];
    const { eClassifier, eTypeParameter, eUpperBound, eLowerBound } = own.type;
    if (own.type === bound.type || eClassifier?.$proxy || bound.type.eClassifier?.$proxy) return true;
    if (isWildcard(bound.type)) return !isWildcard(own.type) && this.#fitsWildcard(own, bound, false);
    if (eClassifier)
      return bound.type.eClassifier !== null && this.#extends(own, eClassifier, bound, bound.type.eClassifier);
    if (eTypeParameter) {
      if (eTypeParameter === bound.type.eTypeParameter) return true;
      const limits = [bound, ...(bound.type.eTypeParameter?.eBounds ?? []).map((type) => partOf(bound, type))];
      return eTypeParameter.eBounds.some((type) => limits.some((wider) => this.isWithin(partOf(own, type), wider)));
    }
    const edge = eUpperBound ?? (bound.type.eClassifier && eLowerBound);
    return edge !== null && this.isWithin(partOf(own, edge), bound);
  }

  #fitsWildcard(own: Instance, wildcard: Instance, ifUnbounded: boolean): boolean {
    const { eUpperBound, eLowerBound } = wildcard.type;
    if (eUpperBound) return this.isWithin(own, partOf(wildcard, eUpperBound));
    return eLowerBound ? this.isWithin(partOf(wildcard, eLowerBound), own) : ifUnbounded;
  }

  #extends(own: Instance, classifier: EClassifier, bound: Instance, wanted: EClassifier): boolean {
    if (classifier !== wanted) {
      if (isA(classifier, "EClass") && isA(wanted, "EClass")) return this.#inherits(own, classifier, bound, wanted);
      const [ownClass, boundClass] = [classifier, wanted].map(javaClassOf);
      if (ownClass && boundClass && !mayExtend(ownClass, boundClass)) return false;
      if (KNOWN_JAVA_CLASS.test(boundClass ?? "") && classifier.eTypeParameters.length === 0) return true;
    }
    return this.#argumentsMatch(own, bound);
  }

  #inherits(own: Instance, eClass: AnyClass, bound: Instance, wanted: AnyClass): boolean {
    const ways = ancestry(eClass, bindingsOf(own)).get(wanted);
    if (!ways) return false;
    return ways.some((way) => (way ? this.#argumentsMatch(way, bound) : bound.type.eTypeArguments.length === 0));
  }

  #argumentsMatch(own: Instance, bound: Instance): boolean {
    return pairwise(own, bound, (argument, limit) => {
      const [a, b] = [resolved(argument), resolved(limit)];
      return isWildcard(b.type) && !isWildcard(a.type) ? this.#fitsWildcard(a, b, true) : this.isSame(a, b);
    });
  }
}

/** Each supertype of a class, and the type arguments with which each `extends` names it: null for none. */
export function ancestry(eClass: AnyClass, own?: Instance["bindings"]): Map<AnyClass, (Instance | null)[]> {
  const ways = new Map<AnyClass, (Instance | null)[]>();
  const open = new Map([[eClass, own]]);
  for (const [heir, bindings] of open) {
    const generic = heir.eGenericSuperTypes.map((type) => [type.eClassifier, { type, bindings }] as const);
    const plain = plainTypes(heir, "eSuperTypes").map((type) => [type, null] as const);
    for (const [superType, way] of [...plain, ...generic]) {
      if (!isA(superType, "EClass")) continue;
      if (!ways.get(superType)?.push(way)) ways.set(superType, [way]);
      if (!open.has(superType)) open.set(superType, way ? bindingsOf(way) : undefined);
    }
  }
  return ways;
}
