// The first pass of reading: declarations become objects. What needs other declarations is put off until `link`.
import { quote } from "../../diagnostics/index.js";
import {
  type EClass,
  type EClassifier,
  Ecore,
  type EDataType,
  type EEnum,
  type ENamedElement,
  type EOperation,
  type EPackage,
  type EStructuralFeature,
  type ETypedElement,
  type ETypeParameter,
  isA,
  MAP_ENTRY_CLASS,
  storeValue,
} from "../../ecore/index.js";
import { AnnotationReader } from "./annotation-reader.js";
import type { Layout } from "./layout.js";
import type { Linker, Scope } from "./linker.js";
import { MODIFIER_EFFECTS } from "./modifiers.js";
import { fill, type Places } from "./places.js";
import type * as Syntax from "./syntax.js";

const LARGEST_INT = 2 ** 31 - 1;
const SHORT_BOUNDS: Readonly<Record<string, readonly [number, number]>> = { "?": [0, 1], "*": [0, -1], "+": [1, -1] };

function javaTypeText({ name, typeArguments, bound }: Syntax.TypeSyntax): string {
  if (bound) return `? ${bound.keyword} ${javaTypeText(bound.type)}`;
  const rest = typeArguments.length > 0 ? `<${typeArguments.map(javaTypeText).join(", ")}>` : "";
  return name.text.replaceAll("~", "") + rest;
}

export class Builder {
  readonly #annotations: AnnotationReader;
  readonly #places: Places;
  readonly #problems: Syntax.Problems;
  readonly #typeLinks: (() => void)[] = [];
  readonly #oppositeLinks: (() => void)[] = [];

  constructor(
    readonly linker: Linker,
    readonly layout: Layout,
  ) {
    this.#places = linker.places;
    this.#problems = linker.problems;
    this.#annotations = new AnnotationReader(this.#places, layout, this.#problems);
  }

  buildPackage(syntax: Syntax.PackageSyntax): EPackage {
    const ePackage = this.#declare(Ecore.EPackage, syntax);
    fill(ePackage, { nsURI: ePackage.nsURI ?? syntax.name.text, nsPrefix: ePackage.nsPrefix ?? "" });
    for (const item of this.#withoutRepeats(syntax.items, `Package ${quote(ePackage.name)}`)) {
      if (item.kind === "package") fill(ePackage, { eSubpackages: [this.buildPackage(item)] });
      else fill(ePackage, { eClassifiers: [this.#classifier(item, { ePackage, typeParameters: [] })] });
    }
    return ePackage;
  }

  link(): void {
    for (const link of [...this.#typeLinks, ...this.#oppositeLinks]) link();
  }

  #declare<T extends ENamedElement>(eClass: EClass<T>, syntax: Syntax.Named & { end?: number }): T {
    const element = this.#places.create(eClass, syntax.name.offset);
    fill<ENamedElement>(element, { name: syntax.name.text });
    this.#annotations.annotate(element, syntax.annotations);
    if (!isA(element, "EParameter")) this.layout.anchor(element, "head", syntax.start);
    if (syntax.end !== undefined) this.layout.anchor(element, "end", syntax.end);
    return element;
  }

  /** Operations may share a name. */
  #withoutRepeats<Item extends { name: Syntax.Word; kind?: string }>(items: readonly Item[], owner: string): Item[] {
    const firsts = new Map<string, number>();
    return items.filter(({ name, kind }) => {
      if (kind === "op") return true;
      const first = firsts.get(name.text);
      if (first === undefined) return firsts.set(name.text, name.offset);
      const message = `${owner} already declares ${quote(name.text)}, on line ${this.#places.locate(first).line}.`;
      this.#problems.error("duplicate-name", message, name.offset, "Rename or remove one of the two.");
      return false;
    });
  }

  #classifier(syntax: Exclude<Syntax.DeclarationSyntax, Syntax.PackageSyntax>, scope: Scope): EClassifier {
    if (syntax.kind === "enum") return this.#enum(syntax);
    if (syntax.kind === "datatype") return this.#dataType(syntax);
    return syntax.kind === "mapentry" ? this.#mapEntry(syntax, scope) : this.#class(syntax, scope);
  }

  #setJavaType(classifier: EClassifier, text: string, offset: number): void {
    // Eclipse writes "" for a data type without a Java class.
    if (text !== "") fill(classifier, text.includes("<") ? { instanceTypeName: text } : { instanceClassName: text });
    this.#places.mark(classifier, ["instanceClassName", "instanceTypeName"], offset);
  }

  #dataType(syntax: Syntax.DataTypeSyntax): EDataType {
    const dataType = this.#declare(Ecore.EDataType, syntax);
    fill(dataType, { serializable: !syntax.isTransient });
    this.#setJavaType(dataType, syntax.javaType.text, syntax.javaType.offset);
    return dataType;
  }

  #enum(syntax: Syntax.EnumSyntax): EEnum {
    const eEnum = this.#declare(Ecore.EEnum, syntax);
    let next = 0;
    for (const item of syntax.items) {
      const literal = this.#declare(Ecore.EEnumLiteral, item);
      fill(literal, { value: this.#integer(item.value ?? { text: String(next), offset: item.name.offset }) });
      next = literal.value + 1;
      fill(eEnum, { eLiterals: [literal] });
    }
    return eEnum;
  }

  #mapEntry(syntax: Syntax.MapEntrySyntax, scope: Scope): EClass {
    const eClass = this.#declare(Ecore.EClass, syntax);
    fill(eClass, { instanceClassName: MAP_ENTRY_CLASS });
    for (const name of ["key", "value"] as const) {
      this.#typeLinks.push(() => {
        const type = this.linker.genericType(syntax[name].type, scope);
        if (!type) return;
        const kind: EClass<EStructuralFeature> = isA(type.eClassifier, "EDataType")
          ? Ecore.EAttribute
          : Ecore.EReference;
        const feature = this.#places.create(kind, type.$offset, { name });
        this.linker.assignType(feature, type);
        this.#setBounds(feature, syntax[name].multiplicity);
        fill(eClass, { eStructuralFeatures: [feature] });
      });
    }
    return eClass;
  }

  #class(syntax: Syntax.ClassSyntax, outer: Scope): EClass {
    const eClass = this.#declare(Ecore.EClass, syntax);
    fill(eClass, { abstract: syntax.isAbstract, interface: syntax.kind === "interface" });
    if (syntax.javaType) this.#setJavaType(eClass, javaTypeText(syntax.javaType), syntax.javaType.name.offset);
    const scope = this.#addTypeParameters(eClass, syntax.typeParameters, outer);
    this.#typeLinks.push(() => this.linker.setSuperTypes(eClass, syntax.superTypes, scope));
    for (const member of this.#withoutRepeats(syntax.items, `Class ${quote(eClass.name)}`)) {
      if (member.kind === "op") fill(eClass, { eOperations: [this.#operation(member, scope)] });
      else fill(eClass, { eStructuralFeatures: [this.#feature(member, scope)] });
    }
    return eClass;
  }

  #addTypeParameters(owner: EClass | EOperation, syntax: readonly Syntax.TypeParameterSyntax[], outer: Scope): Scope {
    if (syntax.length === 0) return outer;
    const inherited = outer.typeParameters.map(({ name, $offset }) => ({
      name: { text: name ?? "", offset: $offset },
    }));
    this.#withoutRepeats([...inherited, ...syntax], "The class");
    const typeParameters: ETypeParameter[] = [...outer.typeParameters];
    const scope = { ePackage: outer.ePackage, typeParameters };
    for (const { name, bounds } of syntax) {
      const parameter = this.#places.create(Ecore.ETypeParameter, name.offset, { name: name.text });
      fill(owner, { eTypeParameters: [parameter] });
      typeParameters.push(parameter);
      this.#typeLinks.push(() => fill(parameter, { eBounds: this.linker.genericTypes(bounds, scope) }));
    }
    return scope;
  }

  #feature(syntax: Syntax.FeatureSyntax, scope: Scope): EStructuralFeature {
    const { kind, defaultValue, opposite } = syntax;
    const feature = this.#declare<EStructuralFeature>(kind === "attr" ? Ecore.EAttribute : Ecore.EReference, syntax);
    this.#setTyping(feature, syntax, scope);
    fill(feature, { defaultValueLiteral: defaultValue?.text });
    this.#places.mark(feature, ["defaultValueLiteral"], defaultValue?.offset);
    if (!isA(feature, "EReference")) return feature;
    fill(feature, { containment: kind === "val" });
    if (opposite) this.#oppositeLinks.push(() => this.linker.setOpposite(feature, opposite));
    return feature;
  }

  #operation(syntax: Syntax.OperationSyntax, outer: Scope): EOperation {
    const operation = this.#declare(Ecore.EOperation, syntax);
    const scope = this.#addTypeParameters(operation, syntax.typeParameters, outer);
    this.#setTyping(operation, syntax, scope);
    for (const item of syntax.parameters) {
      const parameter = this.#declare(Ecore.EParameter, item);
      this.#setTyping(parameter, item, scope);
      fill(operation, { eParameters: [parameter] });
    }
    this.#typeLinks.push(() => this.linker.setExceptions(operation, syntax.exceptions, scope));
    return operation;
  }

  #setTyping(element: ETypedElement, { modifiers, multiplicity, type }: Syntax.TypedSyntax, scope: Scope): void {
    for (const { text, offset, isNegated } of modifiers) {
      const [feature, value] = MODIFIER_EFFECTS[text as keyof typeof MODIFIER_EFFECTS];
      const slot = element.$table.slotNamed(feature);
      if (slot) storeValue(element, slot, value !== isNegated);
      else this.#problems.warning("useless-modifier", `${quote(text)} means nothing here, and is ignored.`, offset);
      this.#places.mark(element, [feature], offset);
    }
    this.#setBounds(element, multiplicity);
    if (type) this.#typeLinks.push(() => this.linker.setType(element, type, scope));
  }

  #setBounds(element: ETypedElement, multiplicity: Syntax.Multiplicity | undefined): void {
    if (!multiplicity) return;
    const { offset, lower = { text: "*", offset }, upper } = multiplicity;
    const short = SHORT_BOUNDS[lower.text];
    if (short && upper) {
      const message = `[${lower.text}] is a whole multiplicity, so the upper bound after it is ignored.`;
      this.#problems.warning("useless-bound", message, upper.offset, "Write a number before '..'.");
    }
    const upperBound = (bound: Syntax.Word): number =>
      bound.text === "?" ? -2 : bound.text in SHORT_BOUNDS ? -1 : this.#integer(bound);
    fill(element, { lowerBound: short?.[0] ?? this.#integer(lower) });
    fill(element, { upperBound: short?.[1] ?? (upper ? upperBound(upper) : element.lowerBound) });
    this.#places.mark(element, ["lowerBound", "upperBound"], offset);
  }

  #integer({ text, offset }: Syntax.Word): number {
    if (Number(text) <= LARGEST_INT) return Number(text);
    this.#problems.error("invalid-value", `${quote(text)} is too large: the limit is ${LARGEST_INT}.`, offset);
    return 0;
  }
}
