// Which Java types a metamodel gives, and what they are called.
import { DEVICE } from "../../lib/java.js";
import { capitalised, claim, freeName, identifier } from "./names.js";

const GEN_MODEL = "http://www.eclipse.org/emf/2002/GenModel";
export const SUPPORT_TYPES = ["ModelObject", "AbstractModelObject", "Reference"];

const folded = (name) => name.toLowerCase();

const segment = (name) => freeName(folded(identifier(name)), (one) => one === "java" || DEVICE.test(one));

export class Catalogue {
  /** By classifier: `{ javaPackage, name, qualified }`, and for an interface with instances `implementation`. */
  types = new Map();
  /** By Java package, the simple names in it. */
  neighbours = new Map();
  #packages = new Map();
  #interfaces = new Set();
  #lineages = new Map();

  constructor(ecore, basePackage) {
    this.ecore = ecore;
    this.basePackage = basePackage;
    [this.main] = ecore.packages();
    const classifiers = this.#needed();
    this.classes = classifiers.filter((type) => ecore.is(type, "EClass"));
    this.enums = classifiers.filter((type) => ecore.is(type, "EEnum"));
    this.#findInterfaces();
    const taken = new Set();
    const place = (javaPackage, wanted) => {
      const name = claim(taken, DEVICE.test(wanted) ? `${wanted}_` : wanted, (one) => folded(`${javaPackage}.${one}`));
      this.neighbours.set(javaPackage, [...(this.neighbours.get(javaPackage) ?? []), name]);
      return { javaPackage, name, qualified: `${javaPackage}.${name}` };
    };
    for (const type of classifiers)
      this.types.set(type, place(this.#javaPackage(type.ePackage), capitalised(type.name)));
    for (const eClass of this.classes.filter((type) => this.isInterface(type) && !type.abstract && !type.interface)) {
      const type = this.types.get(eClass);
      type.implementation = place(type.javaPackage, `${type.name}Impl`);
    }
    this.support = this.#unusedPackage(this.#javaPackage(this.main), "support");
  }

  isInterface(eClass) {
    return this.#interfaces.has(eClass);
  }

  /** Those that Java needs to name: not EObject, and none that another of them already has. */
  superTypesOf(eClass) {
    const known = eClass.eSuperTypes.filter((type) => this.#isGenerated(type) && !type.eAllSuperTypes.includes(eClass));
    return known.filter((type) => !known.some((other) => other.eAllSuperTypes.includes(type)));
  }

  /** The supertypes, each after its own, and then the class. */
  lineageOf(eClass) {
    if (!this.#lineages.has(eClass)) {
      const inherited = this.superTypesOf(eClass).flatMap((type) => this.lineageOf(type));
      this.#lineages.set(eClass, [...new Set([...inherited, eClass])]);
    }
    return this.#lineages.get(eClass);
  }

  superClassOf(eClass) {
    return this.superTypesOf(eClass).find((type) => !this.isInterface(type));
  }

  /** Groups of a schema are left out, since their members are stored on their own. So is all that only mdd computes. */
  featuresOf(eClass) {
    const { isBuiltIn, isComputed, valueKind } = this.ecore;
    return eClass.eStructuralFeatures.filter((feature) => {
      const isGroup = valueKind(feature.eType) === "entry" && this.#xmlKind(feature) === "group";
      return !isGroup && !(isBuiltIn(eClass) && (isComputed(feature) || feature.eType?.name === "EFactory"));
    });
  }

  operationsOf(eClass) {
    return this.ecore.isBuiltIn(eClass) ? [] : [...eClass.eOperations];
  }

  inheritedOperations(eClass) {
    return this.lineageOf(eClass).flatMap((type) => (type === eClass ? [] : this.operationsOf(type)));
  }

  #xmlKind(feature) {
    const details = feature.getEAnnotation("http:///org/eclipse/emf/ecore/util/ExtendedMetaData")?.details;
    return details?.find(({ key }) => key === "kind")?.value;
  }

  #isGenerated(type) {
    const { is, isBuiltIn } = this.ecore;
    if (!type?.ePackage || type.eIsProxy()) return false;
    return is(type, "EEnum") || (is(type, "EClass") && !(isBuiltIn(type) && type.name === "EObject"));
  }

  /** The metamodel's classes and enums, and those of Ecore that they use. */
  #needed() {
    const all = this.ecore.packages().flatMap(({ eClassifiers }) => [...eClassifiers]);
    const needed = new Set(all.filter((type) => this.#isGenerated(type)));
    for (const type of needed) {
      if (!this.ecore.is(type, "EClass")) continue;
      const typed = [...this.featuresOf(type), ...this.operationsOf(type).flatMap((one) => [one, ...one.eParameters])];
      for (const used of [...type.eSuperTypes, ...typed.map(({ eType }) => eType)]) {
        if (this.#isGenerated(used)) needed.add(used);
      }
    }
    return [...needed];
  }

  /** A Java class extends one other at most, so further supertypes, and theirs, become interfaces. */
  #findInterfaces() {
    const demote = (eClass) => {
      for (const type of this.lineageOf(eClass)) this.#interfaces.add(type);
    };
    for (const eClass of this.classes.filter((type) => type.interface)) demote(eClass);
    for (const eClass of this.classes) {
      const classes = this.superTypesOf(eClass).filter((type) => !this.isInterface(type));
      for (const type of classes.slice(1)) demote(type);
    }
  }

  #javaPackage(ePackage) {
    if (!this.#packages.has(ePackage)) this.#packages.set(ePackage, this.#newPackage(ePackage));
    return this.#packages.get(ePackage);
  }

  /** Other files' packages lie beside the main one. Ecore's lies in it, so that two metamodels can each have theirs. */
  #newPackage(ePackage) {
    if (ePackage === this.main && this.basePackage) return this.basePackage;
    const isBuiltIn = !this.ecore.packages().includes(ePackage);
    const parent = ePackage.eSuperPackage ?? (isBuiltIn ? this.main : null);
    const declared = ePackage.getEAnnotation(GEN_MODEL)?.details.find(({ key }) => key === "basePackage")?.value;
    const base = this.basePackage?.replace(/\.?\w+$/, "") ?? declared?.split(".").map(segment).join(".");
    return this.#unusedPackage(parent ? this.#javaPackage(parent) : base, ePackage.name);
  }

  #unusedPackage(parent, name) {
    const prefix = parent ? `${parent}.` : "";
    const used = [...this.#packages.values(), this.basePackage];
    return prefix + freeName(segment(name), (one) => used.includes(prefix + one));
  }
}
