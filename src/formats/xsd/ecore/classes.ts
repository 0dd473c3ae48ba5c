// Gives the class of a complex type its features.
import { isA, xmlDetail } from "../../../ecore/index.js";
import { type ComplexType, type ElementDeclaration, keyOf, type Wildcard } from "../schema/components.js";
import { childOf, rootOf } from "../schema/nodes.js";
import { takesMoreThan } from "../schema/wildcards.js";
import type { XmlNode } from "../tree.js";
import { hintOf, locate, spell } from "./annotations.js";
import { type ClassDraft, type Holder, setBounds, UNBOUNDED } from "./class-draft.js";
import { type Occurrence, type PlannedGroup, planContent } from "./content-plan.js";
import { addAttribute, addElement, nameFor, type Use, valueFeature } from "./features.js";
import type { MetamodelBuilder } from "./metamodel.js";
import { byName } from "./names.js";

function spellWildcard({ isExcluding, namespaces }: Wildcard, own: string): string {
  if (!isExcluding)
    return namespaces.map((one) => (one === "" ? "##local" : one === own ? "##targetNamespace" : one)).join(" ");
  if (namespaces.length === 0) return "##any";
  const excluded = namespaces.find(Boolean) ?? "";
  return excluded === own && namespaces.includes("") ? "##other" : `!##${excluded}`;
}

function addWildcard(
  draft: ClassDraft,
  of: "element" | "attribute",
  wildcard: Wildcard,
  occurrence: Occurrence,
): Holder {
  const details = {
    kind: `${of}Wildcard`,
    wildcards: spellWildcard(wildcard, draft.namespace),
    name: `:${draft.features.length}`,
    processing: wildcard.processing,
  };
  const name = hintOf("name", wildcard.node) ?? (of === "element" ? "any" : "anyAttribute");
  const holder = { namespace: "", feature: draft.addMap(name, details, occurrence, wildcard.node) };
  draft.wildcards.push({ of, wildcard, holder });
  return holder;
}

/** Adds the element, and before it the feature map that records which of its substitutes a document has. */
function addSubstitutable(
  builder: MetamodelBuilder,
  draft: ClassDraft,
  use: Use<ElementDeclaration>,
  outer: Holder | undefined,
): void {
  const { declaration: element, node } = use;
  const isIgnored = hintOf("ignoreSubstitutionGroups", node && rootOf(node)) === "true";
  const hasGroup = (element.isAbstract || element.hasSubstitutes) && !isIgnored;
  const groupName = hintOf("featureMap", node, element.node) ?? (hasGroup ? `${nameFor(use)}Group` : "");
  let holder = outer;
  if (groupName) {
    const details = {
      kind: "group",
      name: `${element.name}:group`,
      namespace: draft.spellNamespace(element.namespace),
    };
    holder = { namespace: element.namespace, feature: draft.addMap(groupName, details, use, node, element.node) };
    draft.putIn(holder.feature, outer);
  }
  const feature = addElement(builder, draft, use);
  if (!holder) feature.changeable = true;
  draft.putIn(feature, holder);
  draft.elements.set(keyOf(element), feature);
}

/** A restriction has the features of its base. Only what it names in place of a wildcard is new. */
function restrictContent(builder: MetamodelBuilder, draft: ClassDraft, type: ComplexType): void {
  for (const part of planContent(type.ownContent, builder.schema.anyType).parts) {
    if (part.kind === "group" || part.term.kind === "wildcard") continue;
    const element = part.term;
    const inherited = draft.featureFor(element)?.eType;
    if (!inherited)
      addSubstitutable(builder, draft, { ...part, declaration: element }, draft.wildcardFor("element", element));
    // Documents name no class for such an element, so it is read as the class of the inherited feature.
    else if (
      isA(inherited, "EClass") &&
      inherited.abstract &&
      element.type.kind === "complex" &&
      !element.type.isAbstract
    ) {
      if (draft.elements.has(keyOf(element))) inherited.abstract = false;
    }
  }
}

function extendContent(
  builder: MetamodelBuilder,
  draft: ClassDraft,
  type: ComplexType,
  node: XmlNode | undefined,
): void {
  const { parts, needsOrder } = planContent(type.ownContent, builder.schema.anyType);
  const wished = hintOf("featureMap", node);
  if (!draft.whole && (needsOrder || wished)) draft.addWhole(wished || "group", "group");
  const holders = new Map<PlannedGroup | undefined, Holder>();
  for (const part of parts) {
    const outer = holders.get(part.group);
    if (part.kind === "group") {
      const details = { kind: "group", name: `${part.name}:${draft.features.length}` };
      const feature = draft.addMap(part.name, details, UNBOUNDED, part.node, part.body);
      holders.set(part, { namespace: "", feature });
      draft.putIn(feature, outer);
    } else if (part.term.kind === "wildcard")
      draft.putIn(addWildcard(draft, "element", part.term, part).feature, outer);
    else {
      const inherited = draft.elements.get(keyOf(part.term));
      // In one feature map, nothing would tell the entries of two features with one name apart.
      if (inherited && draft.isInWhole(inherited)) setBounds(inherited, UNBOUNDED);
      else {
        // A type that needs an element of its own type would have no finite instance.
        const min = part.term.type === type && !part.term.isNillable ? 0 : part.min;
        addSubstitutable(builder, draft, { ...part, min, declaration: part.term }, outer);
      }
    }
  }
}

function addAttributes(builder: MetamodelBuilder, draft: ClassDraft, type: ComplexType, isRestriction: boolean): void {
  const own = [...type.attributes].filter(([key]) => !draft.attributes.has(key));
  for (const [key, use] of own.sort(([, a], [, b]) => byName(a.declaration, b.declaration))) {
    const feature = addAttribute(builder, draft, { ...use, min: Number(use.isRequired), max: 1 });
    const holder = isRestriction ? draft.wildcardFor("attribute", use.declaration) : undefined;
    if (holder) draft.putIn(feature, holder);
    draft.attributes.add(key);
  }
  const wildcard = type.attributeWildcard;
  const inherited = draft.wildcards.findLast(({ of }) => of === "attribute")?.wildcard;
  if (wildcard && (!inherited || takesMoreThan(wildcard, inherited)))
    addWildcard(draft, "attribute", wildcard, UNBOUNDED);
}

export function fillClass(builder: MetamodelBuilder, draft: ClassDraft, type: ComplexType): void {
  const node = builder.packages.nodeOf(type);
  const [base] = draft.eClass.eSuperTypes;
  const isRestriction = base !== undefined && type.derivation === "restriction";
  const mayMix = !draft.whole && draft.elements.size === 0 && !draft.hasValue;
  if (mayMix && (type.isMixed || hintOf("mixed", node) === "true"))
    draft.addWhole(hintOf("featureMap", node) || "mixed", "mixed");
  if (type.simpleContent && !draft.isMixed && !draft.hasValue) {
    const body = childOf(childOf(node, "simpleContent"), "extension", "restriction");
    const feature = locate(valueFeature(builder, type.simpleContent, { min: 0, max: 1 }), body);
    draft.add(feature, hintOf("name", body) ?? "value", { name: `:${draft.features.length}`, kind: "simple" });
    draft.hasValue = true;
  }
  const ownKind = draft.isMixed ? "mixed" : draft.hasValue ? "simple" : type.content ? "elementOnly" : "empty";
  spell(draft.eClass, { kind: (isRestriction ? xmlDetail(base, "kind") : undefined) ?? ownKind });
  if (isRestriction) restrictContent(builder, draft, type);
  else extendContent(builder, draft, type, node);
  addAttributes(builder, draft, type, isRestriction);
}
