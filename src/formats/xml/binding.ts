import {
  ECORE_NAMESPACE,
  type EPackage,
  type EStructuralFeature,
  type FeatureTable,
  type Slot,
  xmlDetail,
  xmlName,
  xmlNamespace,
} from "../../ecore/index.js";
import { type Place, placeOf } from "../placement.js";

export const XSI_NAMESPACE = "http://www.w3.org/2001/XMLSchema-instance";
export const XMI_NAMESPACE = "http://www.omg.org/XMI";

export function isXmiNamespace(namespace: string | undefined): boolean {
  return namespace !== undefined && /^https?:\/\/(www|schema)\.omg\.org\/(spec\/)?XMI(\/[\d.]*)?$/.test(namespace);
}

/** How ExtendedMetaData spells a feature. Plain XMI knows only its own name. */
export interface Spelling {
  /** `attribute`, `element`, `simple`, a wildcard or a group; undefined where the metamodel does not say. */
  readonly kind: string | undefined;
  readonly name: string;
  readonly namespace: string;
  readonly plainName: string;
}

export interface Member extends Place, Spelling {
  /** Stored attributes and containments that need no more than their value to be put in. */
  readonly isSingleValue: boolean;
  readonly isChildList: boolean;
}

const spellings = new WeakMap<EStructuralFeature, Spelling>();

export function spellingOf(feature: EStructuralFeature): Spelling {
  const known = spellings.get(feature);
  if (known) return known;
  const spelling = {
    plainName: feature.name ?? "",
    kind: xmlDetail(feature, "kind"),
    name: xmlName(feature),
    namespace: xmlNamespace(feature),
  };
  spellings.set(feature, spelling);
  return spelling;
}

/** How the instances of one class are spelt in XML. */
export class Binding {
  /** Whether the class has ExtendedMetaData at all. */
  readonly isAnnotated: boolean;
  readonly contentKind: string | undefined;
  /** The feature map that holds mixed content. */
  readonly mixed: Slot | undefined;
  /** The feature that the element's text gives. */
  readonly simple: Member | undefined;
  readonly #byXmlName = new Map<string, Member[]>();
  readonly #ranks: ReadonlyMap<Slot, number>;
  readonly #byName = new Map<string, Member>();

  constructor(readonly table: FeatureTable) {
    const members = table.slots.map((slot) => {
      spellings.delete(slot.feature);
      const isStored = !slot.view && !slot.transient;
      const isSingleValue = isStored && !slot.many && !slot.isReference;
      const isChildList = isStored && slot.many && slot.containment && !slot.name.includes(":");
      const { kind, name, namespace, plainName } = spellingOf(slot.feature);
      return { slot, map: placeOf(slot).map, kind, name, namespace, plainName, isSingleValue, isChildList };
    });
    for (const member of members.filter(({ slot }) => !slot.isFeatureMap)) {
      this.#byName.set(member.slot.name, member);
      this.#byXmlName.set(member.name, [member, ...(this.#byXmlName.get(member.name) ?? [])]);
    }
    this.#ranks = new Map(table.slots.map((slot, rank) => [slot, rank]));
    this.isAnnotated = members.some(({ kind, name, slot }) => kind !== undefined || name !== slot.name);
    this.contentKind = xmlDetail(table.eClass, "kind");
    this.mixed = members.find(({ slot, name }) => slot.isFeatureMap && name === ":mixed")?.slot;
    this.simple = members.find(({ kind }) => kind === "simple");
  }

  /** The member that ExtendedMetaData spells exactly so. Of two such, a stored one comes before a derived one. */
  declared(kind: "element" | "attribute", namespace: string, name: string): Member | undefined {
    const fitting = this.#byXmlName
      .get(name)
      ?.filter((member) => member.namespace === namespace && (member.kind ?? kind) === kind);
    return fitting?.findLast(({ slot }) => !slot.transient || slot.view) ?? fitting?.[0];
  }

  /** The member of that XML name, whatever its kind and namespace. */
  alike(name: string): Member | undefined {
    return this.#byXmlName.get(name)?.[0];
  }

  /** Where the feature comes when an object is saved. */
  rankOf(slot: Slot): number {
    return this.#ranks.get(slot) ?? 0;
  }

  named(name: string): Member | undefined {
    return this.#byName.get(name);
  }

  /** What a file may call the features, for suggestions. */
  names(usesSchema: boolean): string[] {
    const written = [...this.#byName.values()].filter(
      ({ slot, kind }) => (!slot.transient || slot.view) && kind !== "simple",
    );
    return written.map(({ name, slot }) => (usesSchema ? name : slot.name));
  }
}

/** Keyed by the slots, which are made anew when a class changes. */
const bindings = new WeakMap<readonly Slot[], Binding>();

export function bindingOf(table: FeatureTable): Binding {
  let binding = bindings.get(table.slots);
  if (!binding) {
    binding = new Binding(table);
    bindings.set(table.slots, binding);
  }
  return binding;
}

export function isSchemaBased(ePackage: EPackage | null): boolean {
  if (ePackage?.nsURI === ECORE_NAMESPACE) return false;
  return ePackage?.eClassifiers.some((type) => xmlDetail(type, "kind") ?? xmlDetail(type, "name")) ?? false;
}

export function isDocumentRoot(table: FeatureTable): boolean {
  return xmlDetail(table.eClass, "name") === "";
}
