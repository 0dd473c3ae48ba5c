import { type EAttribute, type EClass, Ecore, type EStructuralFeature, isA, xmlName } from "../../../ecore/index.js";
import { admits, type ElementDeclaration, keyOf, type Name, type Wildcard } from "../schema/components.js";
import type { XmlNode } from "../tree.js";
import { type Details, madeFrom, spell } from "./annotations.js";
import type { Occurrence } from "./content-plan.js";
import { UniqueNames, uncapitalised } from "./names.js";
import { qualified } from "./packages.js";

export const UNBOUNDED: Readonly<Occurrence> = { min: 0, max: Number.POSITIVE_INFINITY };
const LARGEST_BOUND = 2 ** 31 - 1;

export function setBounds(feature: EStructuralFeature, { min, max }: Occurrence): void {
  if (min > 0) feature.lowerBound = Math.min(min, LARGEST_BOUND);
  if (max !== 1) feature.upperBound = max > LARGEST_BOUND ? -1 : max;
  if (max !== 1 && isA(feature, "EAttribute")) feature.unique = false;
}

export function makeDerived(feature: EStructuralFeature): void {
  Object.assign(feature, { volatile: true, transient: true, derived: true });
}

/** A feature map, as the features in it refer to it. */
export interface Holder {
  readonly namespace: string;
  readonly feature: EAttribute;
}

/** A class while its features are made, with what it inherits. */
export class ClassDraft {
  readonly features: EStructuralFeature[];
  /** By `keyOf`. */
  readonly elements: Map<string, EStructuralFeature>;
  readonly attributes: Set<string>;
  readonly wildcards: { readonly of: "element" | "attribute"; readonly wildcard: Wildcard; readonly holder: Holder }[];
  /** The feature map that holds all of the content: `:mixed` or `:group`. */
  whole: Holder | undefined;
  hasValue: boolean;
  readonly #names = new UniqueNames();

  constructor(
    readonly eClass: EClass,
    readonly namespace: string,
    base?: ClassDraft,
  ) {
    this.features = [...(base?.features ?? [])];
    this.elements = new Map(base?.elements);
    this.attributes = new Set(base?.attributes);
    this.wildcards = [...(base?.wildcards ?? [])];
    this.whole = base?.whole;
    this.hasValue = base?.hasValue ?? false;
    for (const { name } of this.features) this.#names.claim(name ?? "");
  }

  get isMixed(): boolean {
    return this.whole !== undefined && xmlName(this.whole.feature) === ":mixed";
  }

  isInWhole(feature: EStructuralFeature): boolean {
    return this.whole !== undefined && this.features.indexOf(feature) > this.features.indexOf(this.whole.feature);
  }

  add<T extends EStructuralFeature>(feature: T, name: string, details: Details): T {
    feature.name = this.#names.claim(uncapitalised(name));
    spell(feature, details);
    this.features.push(feature);
    this.eClass.eStructuralFeatures.push(feature);
    return feature;
  }

  addMap(name: string, details: Details, occurrence = UNBOUNDED, node?: XmlNode, body?: XmlNode): EAttribute {
    const feature = madeFrom(Ecore.EAttribute.create({ eType: Ecore.EFeatureMapEntry }), node, body);
    setBounds(feature, occurrence);
    return this.add(feature, name, details);
  }

  addWhole(name: string, kind: "mixed" | "group"): void {
    const details = { kind: kind === "mixed" ? "elementWildcard" : "group", name: `:${kind}` };
    this.whole = { namespace: "", feature: this.addMap(name, details) };
  }

  /** Makes `feature` a view of `holder`, or of the map of all content if there is one. */
  putIn(feature: EStructuralFeature, holder: Holder | undefined): void {
    const group = holder ?? (this.isMixed ? undefined : this.whole);
    if (group) spell(feature, { group: qualified(group.namespace, xmlName(group.feature), this.namespace) });
    if (group || this.whole) makeDerived(feature);
  }

  spellNamespace(namespace: string): string | undefined {
    return namespace === this.namespace ? "##targetNamespace" : namespace || undefined;
  }

  /** The feature of `element`, or of one that it may stand in for. */
  featureFor(element: ElementDeclaration | undefined): EStructuralFeature | undefined {
    return element && (this.elements.get(keyOf(element)) ?? this.featureFor(element.head));
  }

  wildcardFor(of: "element" | "attribute", { namespace }: Name): Holder | undefined {
    return this.wildcards.find((entry) => entry.of === of && admits(entry.wildcard, namespace))?.holder;
  }
}
