// Prints all that Emfatic has words for. What that leaves out is found by reading the text back.
import {
  type EAnnotation,
  type EClass,
  type EClassifier,
  type EDataType,
  type EEnum,
  type EGenericType,
  type EModelElement,
  type EObject,
  type EOperation,
  type EPackage,
  type EStructuralFeature,
  type ETypedElement,
  isA,
  MAP_ENTRY_CLASS,
  readStored,
} from "../../ecore/index.js";
import { splitFragment } from "../uris.js";
import { LABEL_SOURCE, Labels } from "./labels.js";
import type { Lines } from "./lines.js";
import type { Scope } from "./linker.js";
import { MODIFIER_EFFECTS } from "./modifiers.js";
import * as spell from "./spelling.js";
import { DEEPEST_NESTING } from "./tokens.js";
import { type TypeSpeller, UNNAMEABLE } from "./type-speller.js";

const LINE_WIDTH = 120;

/** Each with a space after it. */
function modifiersOf(element: ETypedElement): string {
  const words = Object.entries(MODIFIER_EFFECTS).map(([keyword, [feature, meaning]]) => {
    const slot = element.$table.slotNamed(feature);
    const value = slot && readStored(element, slot);
    return value === slot?.defaultValue ? "" : `${value === meaning ? "" : "!"}${keyword} `;
  });
  return words.join("");
}

/** Whether `mapentry` says all that there is to say about the class. */
function isPlainMapEntry(eClass: EClass): boolean {
  const isPlain = (feature: EStructuralFeature): boolean =>
    feature.eAnnotations.length === 0 &&
    feature.defaultValueLiteral === null &&
    modifiersOf(feature) === "" &&
    (isA(feature, "EReference")
      ? !feature.containment && !feature.eOpposite && isA(feature.eType, "EClass")
      : isA(feature.eType, "EDataType") && !feature.eType.$proxy);
  return (
    eClass.instanceTypeName === MAP_ENTRY_CLASS &&
    eClass.eStructuralFeatures.map(({ name }) => name).join() === "key,value" &&
    eClass.eStructuralFeatures.every(isPlain) &&
    !eClass.abstract &&
    !eClass.interface &&
    [eClass.eOperations, eClass.eSuperTypes, eClass.eTypeParameters].every((list) => list.length === 0)
  );
}

export class Printer {
  readonly #labels = new Labels();

  constructor(
    readonly lines: Lines,
    readonly types: TypeSpeller,
  ) {}

  /** Everything up to `package name;`. */
  header(root: EPackage): void {
    this.#packageAnnotations(root);
    this.lines.add(root, "head", `package ${spell.spellDotted(root.name)};`);
  }

  contents(ePackage: EPackage): void {
    for (const item of this.#asRead<EClassifier | EPackage>(ePackage.eClassifiers, ePackage.eSubpackages)) {
      this.lines.gap();
      if (isA(item, "EPackage")) this.#nestedPackage(item);
      else {
        this.#annotations(item.eAnnotations);
        if (isA(item, "EClass")) this.#class(item, { ePackage, typeParameters: item.eTypeParameters });
        else if (isA(item, "EEnum")) this.#enum(item);
        else this.#dataType(item as EDataType);
      }
    }
  }

  /** The first list and then the second, unless the file that was read had them mixed. */
  #asRead<Item extends EObject>(first: readonly Item[], second: readonly Item[]): Item[] {
    const offsetOf = (item: Item | undefined): number =>
      (item && this.lines.layout?.anchorOf(item, "head")?.offset) ?? Number.NaN;
    const merged: Item[] = [];
    let next = 0;
    for (const item of first) {
      while (offsetOf(second[next]) < offsetOf(item)) merged.push(second[next++] as Item);
      merged.push(item);
    }
    return [...merged, ...second.slice(next)];
  }

  #nestedPackage(ePackage: EPackage): void {
    if (this.lines.depth >= DEEPEST_NESTING) return;
    this.#packageAnnotations(ePackage);
    const isEmpty = ePackage.eClassifiers.length + ePackage.eSubpackages.length === 0;
    this.lines.block(ePackage, `package ${spell.spellName(ePackage.name)}`, isEmpty, () => this.contents(ePackage));
  }

  #packageAnnotations(ePackage: EPackage): void {
    const { name, nsURI, nsPrefix, eAnnotations } = ePackage;
    const { layout } = this.lines;
    const anchor = layout?.anchorOf(ePackage, "namespace");
    const isEarlier = (one: EAnnotation): boolean =>
      (layout?.anchorOf(one, "head")?.offset ?? Number.NaN) < (anchor?.offset ?? 0);
    const place = eAnnotations.findLastIndex(isEarlier) + 1;
    this.#annotations(eAnnotations.slice(0, place));
    if (anchor || nsPrefix || (nsURI ?? name) !== name) {
      const [uri, prefix] = [nsURI ?? name, nsPrefix ?? ""].map(spell.spellString);
      this.lines.add(ePackage, "namespace", `@namespace(uri=${uri}, prefix=${prefix})`);
    }
    this.#annotations(eAnnotations.slice(place));
  }

  #annotations(annotations: readonly EAnnotation[]): void {
    for (const annotation of annotations) this.lines.add(annotation, "head", this.#annotation(annotation));
  }

  #annotation({ source, details }: EAnnotation): string {
    const head = `@${spell.spellWord(source && this.#labels.labelOf(source))}`;
    const pairs = details.map(({ key, value }) => `${spell.spellWord(key)}=${spell.spellDetailValue(value)}`);
    if (source === LABEL_SOURCE) for (const { key, value } of details) this.#labels.declare(key ?? "", value ?? "");
    const { indent, unit } = this.lines;
    const oneLine = pairs.length > 0 ? `${head}(${pairs.join(", ")})` : head;
    if (pairs.length < 2 || indent.length + oneLine.length <= LINE_WIDTH) return oneLine;
    return `${head}(${pairs.map((pair) => `\n${indent}${unit}${pair}`).join(",")})`;
  }

  #dataType(type: EDataType): void {
    const head = `${type.serializable ? "" : "transient "}datatype ${spell.spellName(type.name)}`;
    this.lines.add(type, "head", `${head} : ${spell.spellWord(type.instanceTypeName)};`);
  }

  #enum(eEnum: EEnum): void {
    const { eLiterals } = eEnum;
    const isNumbered = eLiterals.some(({ value }, at) => value !== at);
    this.lines.block(eEnum, `enum ${spell.spellName(eEnum.name)}`, eLiterals.length === 0, () => {
      this.#members(
        eLiterals,
        ({ name, value }) => `${spell.spellName(name)}${isNumbered ? ` = ${Math.max(0, value)}` : ""}`,
      );
    });
  }

  #class(eClass: EClass, scope: Scope): void {
    const { eStructuralFeatures, eOperations, instanceTypeName } = eClass;
    const name = spell.spellName(eClass.name);
    if (!this.lines.layout?.anchorOf(eClass, "end") && isPlainMapEntry(eClass)) {
      const [key, value] = eStructuralFeatures.map((feature) => this.#countedType(feature, scope));
      this.lines.add(eClass, "head", `mapentry ${name} : ${key} -> ${value};`);
      return;
    }
    const superTypes = this.#typeList(eClass, eClass.eGenericSuperTypes, eClass.eSuperTypes, scope);
    const head = [
      eClass.abstract ? "abstract " : "",
      eClass.interface ? "interface " : "class ",
      name + this.types.parameters(eClass.eTypeParameters, scope),
      superTypes && ` extends ${superTypes}`,
      instanceTypeName === null ? "" : ` : ${spell.spellJavaType(instanceTypeName)}`,
    ];
    const members = this.#asRead<EStructuralFeature | EOperation>(eStructuralFeatures, eOperations);
    this.lines.block(eClass, head.join(""), members.length === 0, () => {
      this.#members(members, (member) =>
        isA(member, "EOperation") ? this.#operation(member, scope) : this.#feature(member, scope),
      );
    });
  }

  /** A member with annotations stands apart from its neighbours. */
  #members<Member extends EModelElement>(members: readonly Member[], textOf: (member: Member) => string): void {
    members.forEach((member, at) => {
      if (member.eAnnotations.length > 0 || members[at - 1]?.eAnnotations.length) this.lines.gap();
      this.#annotations(member.eAnnotations);
      this.lines.add(member, "head", `${textOf(member)};`);
    });
  }

  #feature(feature: EStructuralFeature, scope: Scope): string {
    const [modifiers, type, name] = [
      modifiersOf(feature),
      this.#countedType(feature, scope),
      spell.spellName(feature.name),
    ];
    if (!isA(feature, "EReference")) {
      const literal = feature.defaultValueLiteral;
      return `${modifiers}attr ${type} ${name}${literal === null ? "" : ` = ${spell.spellDefault(feature, literal)}`}`;
    }
    const { eOpposite: opposite } = feature;
    const linkedName = opposite?.$proxy && splitFragment(opposite.$proxy.written).fragment.split("/").at(-1);
    const back = opposite ? `#${spell.spellName(linkedName ?? opposite.name)}` : "";
    return `${modifiers}${feature.containment ? "val" : "ref"} ${type}${back} ${name}`;
  }

  #operation(operation: EOperation, outer: Scope): string {
    const scope = { ...outer, typeParameters: [...outer.typeParameters, ...operation.eTypeParameters] };
    const parameters = operation.eParameters.map((parameter) => {
      const annotations = parameter.eAnnotations.map((annotation) => ` ${this.#annotation(annotation)}`).join("");
      return `${modifiersOf(parameter)}${this.#countedType(parameter, scope)} ${spell.spellName(parameter.name)}${annotations}`;
    });
    const exceptions = this.#typeList(operation, operation.eGenericExceptions, operation.eExceptions, scope);
    const words = [
      `${modifiersOf(operation)}op`,
      this.types.parameters(operation.eTypeParameters, scope),
      operation.eType ? this.#countedType(operation, scope) : "void",
      `${spell.spellName(operation.name)}(${parameters.join(", ")})`,
      exceptions && `throws ${exceptions}`,
    ];
    return words.filter(Boolean).join(" ");
  }

  #countedType(element: ETypedElement, scope: Scope): string {
    const { eGenericType, eType } = element;
    const type = this.#typeList(element, eGenericType ? [eGenericType] : [], eType ? [eType] : [], scope);
    return (type || UNNAMEABLE) + spell.spellBounds(element);
  }

  #typeList(user: EObject, generic: readonly EGenericType[], plain: readonly EClassifier[], scope: Scope): string {
    if (generic.length > 0) return generic.map((type) => this.types.generic(type, scope)).join(", ");
    return plain.map((type) => this.types.classifier(type, user, scope)).join(", ");
  }
}
