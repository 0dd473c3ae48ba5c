// Elements and attributes become features.
import {
  type EAttribute,
  type EClass,
  type EClassifier,
  Ecore,
  type EDataType,
  type EStructuralFeature,
  enumOf,
  isA,
} from "../../../ecore/index.js";
import type { AttributeDeclaration, ElementDeclaration, Preset, Type } from "../schema/components.js";
import type { XmlNode } from "../tree.js";
import { Refusal, readValue, type SimpleType } from "../values/simple-type.js";
import { hintOf, madeFrom, spell } from "./annotations.js";
import { ClassDraft, setBounds, UNBOUNDED } from "./class-draft.js";
import type { Occurrence } from "./content-plan.js";
import { hasZero } from "./data-types.js";
import type { MetamodelBuilder } from "./metamodel.js";
import { className, featureName } from "./names.js";

/** One mention of a declaration. A global declaration is also its own use, in the document root. */
export interface Use<Declaration> extends Occurrence {
  readonly node: XmlNode | undefined;
  readonly declaration: Declaration;
}

export function nameFor({ node, declaration }: Use<ElementDeclaration | AttributeDeclaration>): string {
  return hintOf("name", node, declaration.node) ?? featureName(declaration.name);
}

function roleOf({ variety }: SimpleType): string | undefined {
  return variety.of === "atoms" ? variety.role : undefined;
}

function defaultLiteral(preset: Preset, type: SimpleType, dataType: EDataType): string | undefined {
  const value = readValue(type, preset.text, preset.node.scope);
  if (value instanceof Refusal) return undefined;
  if (enumOf(dataType)?.getEEnumLiteralByLiteral(value.text) === null) return undefined;
  return /^(float|double)$/.test(dataType.instanceClassName ?? "") ? value.text.replace("INF", "Infinity") : value.text;
}

/** An attribute for values of `type`. */
export function valueFeature(
  builder: MetamodelBuilder,
  type: SimpleType,
  occurrence: Occurrence,
  preset?: Preset,
): EAttribute {
  const eType = builder.dataTypes.of(type);
  const feature = Ecore.EAttribute.create({ eType });
  setBounds(feature, occurrence);
  const literal = preset && defaultLiteral(preset, type, eType);
  if (literal !== undefined) feature.defaultValueLiteral = literal;
  if (occurrence.max === 1 && (hasZero(eType) || literal !== undefined)) feature.unsettable = true;
  return feature;
}

/** A reference that is written as a URI or an ID, as `ecore:reference` asks. */
function linkFeature(target: EClass, type: Type, occurrence: Occurrence): EStructuralFeature {
  const item = type.kind === "simple" && type.variety.of === "list" ? type.variety.item : type;
  const feature = Ecore.EReference.create({ eType: target });
  if (item.kind === "simple" && roleOf(item) === "IDREF") feature.resolveProxies = false;
  setBounds(feature, occurrence);
  return feature;
}

function childFeature(eType: EClassifier, occurrence: Occurrence): EStructuralFeature {
  const feature = Ecore.EReference.create({ eType, containment: true, resolveProxies: false });
  setBounds(feature, occurrence);
  return feature;
}

/** Each element holds a list of links, so each needs an object. */
function holderClass(
  builder: MetamodelBuilder,
  draft: ClassDraft,
  element: ElementDeclaration,
  target: EClass,
): EClass {
  const eClass = builder.packages.add(
    Ecore.EClass.create({ name: `${className(element.name)}Holder` }),
    draft.namespace,
    element.node,
  );
  spell(eClass, { name: `${element.name}:holder`, kind: "simple" });
  new ClassDraft(eClass, draft.namespace).add(linkFeature(target, element.type, UNBOUNDED), "value", {
    name: ":0",
    kind: "simple",
  });
  return eClass;
}

function addFeature(
  builder: MetamodelBuilder,
  draft: ClassDraft,
  feature: EStructuralFeature,
  kind: "element" | "attribute",
  use: Use<ElementDeclaration | AttributeDeclaration>,
): EStructuralFeature {
  const { declaration, node } = use;
  const details = { kind, name: declaration.name, namespace: draft.spellNamespace(declaration.namespace) };
  draft.add(madeFrom(feature, node, declaration.node), nameFor(use), details);
  if (isA(feature, "EAttribute") && use.max <= 1 && roleOf(declaration.type as SimpleType) === "ID") {
    // Ecore allows one ID to a class, but for the document root.
    const isId = (other: EStructuralFeature): boolean => isA(other, "EAttribute") && other.iD;
    if (node === declaration.node && node.parent?.name === "schema") feature.iD = true;
    else if (!draft.features.some(isId)) feature.iD = true;
  }
  builder.hints.note(feature, node, declaration.node);
  return feature;
}

export function addElement(
  builder: MetamodelBuilder,
  draft: ClassDraft,
  use: Use<ElementDeclaration>,
): EStructuralFeature {
  const { declaration: element, node } = use;
  const { type } = element;
  const target = type.kind === "simple" ? builder.hints.classNamed("reference", node, element.node) : undefined;
  let feature: EStructuralFeature;
  if (type.kind === "complex") feature = childFeature(builder.classifierOf(type), use);
  else if (!target) feature = valueFeature(builder, type, use, element.preset);
  else if (type.variety.of === "list") feature = childFeature(holderClass(builder, draft, element, target), use);
  else feature = linkFeature(target, type, use);
  if (element.isNillable && isA(feature, "EAttribute"))
    feature.eType = builder.dataTypes.boxed(feature.eType as EDataType);
  if (element.isNillable && use.max === 1) feature.unsettable = true;
  if (element.isAbstract) feature.changeable = false;
  return addFeature(builder, draft, feature, "element", use);
}

export function addAttribute(
  builder: MetamodelBuilder,
  draft: ClassDraft,
  use: Use<AttributeDeclaration> & { readonly preset: Preset | undefined },
): EStructuralFeature {
  const { declaration, node, min } = use;
  const { type } = declaration;
  const item = type.variety.of === "list" ? type.variety.item : undefined;
  const target = builder.hints.classNamed("reference", node, declaration.node);
  let feature: EStructuralFeature;
  if (target) feature = linkFeature(target, type, item ? { ...UNBOUNDED, min } : use);
  else if (item && hintOf("many", node) === "true") feature = valueFeature(builder, item, { ...UNBOUNDED, min });
  else feature = valueFeature(builder, type, use, use.preset);
  return addFeature(builder, draft, feature, "attribute", use);
}
