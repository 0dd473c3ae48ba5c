// The `ecore:` attributes and annotations by which a schema says what XML Schema itself cannot.
import { type Diagnostic, didYouMean, quote, warning } from "../../../diagnostics/index.js";
import {
  allFeatures,
  type EClass,
  type EClassifier,
  ECORE_NAMESPACE,
  Ecore,
  type EReference,
  type EStructuralFeature,
  type ETypedElement,
  GEN_MODEL,
  isA,
  lineage,
  xmlName,
} from "../../../ecore/index.js";
import { keyOf, type Schema, type Type } from "../schema/components.js";
import { attributeOf, placeOf, type XmlNode } from "../tree.js";
import { words } from "../values/simple-type.js";
import { annotate, hintOf, locate, notesOf } from "./annotations.js";

const FLAGS = ["unsettable", "ordered", "unique", "changeable", "derived", "transient", "volatile", "resolveProxies"];

type Nodes = readonly (XmlNode | undefined)[];

/** `List{T}` is taken as `List`. */
const withoutArguments = (text: string): string => text.replace(/\s*\{.*\}/s, "").trim();

function applySettings(element: ETypedElement, setting: (name: string) => string | undefined): void {
  for (const name of [...FLAGS, "iD"]) {
    const text = setting(name === "iD" ? "id" : name);
    if (text !== undefined && name in element) Object.assign(element, { [name]: text === "true" });
  }
  for (const name of ["lowerBound", "upperBound"] as const) {
    const text = setting(name);
    if (text !== undefined && /^-?\d{1,9}$/.test(text)) element[name] = Number(text);
  }
}

export class Hints {
  readonly #noted: { feature: EStructuralFeature; nodes: Nodes }[] = [];

  constructor(
    readonly schema: Schema,
    readonly classifierOf: (type: Type) => EClassifier,
    readonly report: (diagnostic: Diagnostic) => void,
  ) {}

  /** The class that `ecore:NAME` names on the first of `nodes` that has it. */
  classNamed(name: string, ...nodes: Nodes): EClass | undefined {
    const classifier = this.#hintedType(name, nodes);
    return isA(classifier, "EClass") ? classifier : undefined;
  }

  /** Keeps a feature for `applyToFeatures`. */
  note(feature: EStructuralFeature, ...nodes: Nodes): void {
    const hasHints = nodes.some((node) => node?.attributes.some(({ namespace }) => namespace === ECORE_NAMESPACE));
    if (hasHints) this.#noted.push({ feature, nodes });
  }

  applyToClass(eClass: EClass, node: XmlNode): void {
    if (hintOf("interface", node) === "true") Object.assign(eClass, { interface: true, abstract: true });
    const javaClass = hintOf("instanceClass", node);
    if (javaClass) eClass.instanceClassName = withoutArguments(javaClass);
    for (const text of words(hintOf("implements", node)?.replace(/\{[^}]*\}+/g, "") ?? "")) {
      const type = this.#typeNamed(text, node);
      if (isA(type, "EClass") && type !== Ecore.EObject && !lineage(type).includes(eClass))
        eClass.eSuperTypes.push(type);
    }
    for (const note of notesOf(node).filter((one) => hintOf("key", one) === "operations")) {
      for (const operation of note.children.filter(({ name }) => name === "operation"))
        this.#addOperation(eClass, operation);
    }
  }

  /** For when all features exist, since some hints name others. */
  applyToFeatures(): void {
    for (const { feature, nodes } of this.#noted) {
      const type = this.#hintedType("type", nodes);
      if (type && isA(type, "EClass") === isA(feature, "EReference")) feature.eType = type;
      applySettings(feature, (name) => hintOf(name, ...nodes));
      const literal = hintOf("default", ...nodes);
      if (literal !== undefined) Object.assign(feature, { defaultValueLiteral: literal, unsettable: !feature.many });
    }
    for (const { feature, nodes } of this.#noted) {
      const [node] = nodes;
      const isGlobal = node?.parent?.name === "schema";
      if (node && !isGlobal && isA(feature, "EReference")) this.#link(feature, node);
    }
  }

  #link(reference: EReference, node: XmlNode): void {
    const target = reference.eType as EClass;
    const features = allFeatures(target);
    const named = (name: string): EStructuralFeature | undefined =>
      features.find((feature) => feature.name === name) ?? features.find((feature) => xmlName(feature) === name);
    reference.eKeys = words(hintOf("keys", node) ?? "")
      .map(named)
      .filter((key) => isA(key, "EAttribute"));
    const name = hintOf("opposite", node);
    if (name === undefined || reference.eOpposite) return;
    let opposite = named(name);
    // Only a built-in class, which cannot be changed, is in a package as yet.
    if (!opposite && reference.containment && !target.ePackage) {
      opposite = locate(Ecore.EReference.create({ name, eType: reference.eContainingClass, transient: true }), node);
      target.eStructuralFeatures.push(opposite);
    }
    if (isA(opposite, "EReference") && !opposite.eContainingClass?.ePackage)
      [reference.eOpposite, opposite.eOpposite] = [opposite, reference];
    else
      this.#ignore(
        node,
        name,
        `reference of ${quote(target.name)}`,
        features.map((feature) => feature.name),
      );
  }

  #addOperation(eClass: EClass, node: XmlNode): void {
    const typed = <T extends ETypedElement>(element: T, from: XmlNode): T => {
      const type = attributeOf(from, "type");
      element.name = attributeOf(from, "name") ?? null;
      if (type) element.eType = this.#typeNamed(withoutArguments(type), from) ?? Ecore.EJavaObject;
      applySettings(element, (name) => attributeOf(from, name));
      return locate(element, from);
    };
    const operation = typed(Ecore.EOperation.create(), node);
    for (const child of node.children) {
      if (child.name === "parameter") operation.eParameters.push(typed(Ecore.EParameter.create(), child));
      else if (child.name === "body") annotate(operation, GEN_MODEL, { body: child.text });
    }
    eClass.eOperations.push(operation);
  }

  #hintedType(name: string, nodes: Nodes): EClassifier | undefined {
    const node = nodes.find((one) => hintOf(name, one) !== undefined);
    return node && this.#typeNamed(withoutArguments(hintOf(name, node) ?? ""), node);
  }

  #typeNamed(text: string, node: XmlNode): EClassifier | undefined {
    const colon = text.indexOf(":");
    const [namespace = "", name] = [node.scope(text.slice(0, Math.max(colon, 0))), text.slice(colon + 1)];
    const type = this.schema.types.get(keyOf({ namespace, name }));
    const found = type ? this.classifierOf(type) : namespace === ECORE_NAMESPACE && Ecore.ePackage.getEClassifier(name);
    return (
      found ||
      this.#ignore(
        node,
        name,
        "type",
        Array.from(this.schema.names.values(), (other) => other.name),
      )
    );
  }

  #ignore(node: XmlNode, name: string, what: string, known: readonly (string | null)[]): undefined {
    const message = `${quote(name)} is no ${what}, so this hint for Ecore is ignored.`;
    this.report(warning("xsd-unknown-name", message, placeOf(node), didYouMean(name, known)));
  }
}
