// Compares a metamodel with what its Emfatic text reads back as, feature by feature, so that nothing is lost in silence.
import { count, type Diagnostic, error, note, quote, warning } from "../../diagnostics/index.js";
import {
  asList,
  describeElement,
  describeValue,
  type EGenericType,
  EObject,
  isA,
  isSet,
  positionOf,
  read,
  type Slot,
} from "../../ecore/index.js";
import { isElsewhere, type LinkSpeller } from "../link-speller.js";
import { isPlain } from "./linker.js";

const KEEP = "Keep this metamodel as .ecore or .json, or change it first.";
const NO_NAME_LEADS = "no name leads there from this place";

/** Why Emfatic cannot say something, by the feature of Ecore that holds it. */
const REASONS: Readonly<Record<string, string>> = {
  "EAnnotation.contents": "an annotation holds only details",
  "EAnnotation.eAnnotations": "an annotation holds only details",
  "EAnnotation.references": "an annotation holds only details",
  "EAnnotation.source": "an annotation needs a source, other than a label such as 'GenModel'",
  "EAnnotation.details": "each key stands once",
  "EAttribute.defaultValueLiteral": "a default cannot hold a quote, nor end in a backslash",
  "EDataType.eTypeParameters": "a data type has none",
  "EEnumLiteral.literal": "a literal is always written as its name",
  "EEnumLiteral.value": "a literal's value is never negative",
  "EOperation.lowerBound": "'void' has no multiplicity",
  "EOperation.upperBound": "'void' has no multiplicity",
  "EReference.defaultValueLiteral": "only attributes have one",
  "EStringToStringMapEntry.value": "a detail needs a value, which cannot end in a backslash",
  eAnnotations: "a type parameter has none, and a package's 'namespace' means its nsURI",
  eClassifier: NO_NAME_LEADS,
  eKeys: "it has no notation for keys",
  eOpposite: "an opposite is found by its name, among the features of the type",
  eSubpackages: "a nested package cannot have a file of its own",
  eSuperTypes: NO_NAME_LEADS,
  eType: NO_NAME_LEADS,
  name: "a name consists of letters, digits and '_'",
};

/** These read as their twin, `instanceTypeName`, or are made by EMF itself. */
const UNCOMPARED = new Set(["instanceClassName", "eFactoryInstance", "instance"]);
const GENERIC_TWINS = new Map([
  ["eType", "eGenericType"],
  ["eSuperTypes", "eGenericSuperTypes"],
  ["eExceptions", "eGenericExceptions"],
]);

/** A type may be held as a plain link or as a generic type that says no more; here it is always the link. */
function valuesOf(object: EObject, slot: Slot): readonly unknown[] {
  const values = asList(slot, read(object, slot));
  const twin = GENERIC_TWINS.get(slot.name);
  if (twin) return valuesOf(object, object.$table.requireSlot(twin)).length > 0 ? [] : values;
  const isGenericTwin = slot.name.startsWith("eGeneric");
  return isGenericTwin && (values as EGenericType[]).every(isPlain) ? [] : values;
}

function show(value: unknown): string {
  if (isA(value, "EStringToStringMapEntry")) return quote(value.key);
  if (isA(value, "EAnnotation")) return quote(value.source);
  return value instanceof EObject ? describeElement(value) : describeValue(value);
}

export class Losses {
  readonly #counterparts = new Map<EObject, EObject>();
  readonly #implied = new Set<string>();

  /** `excused` are the objects for which an error has been reported already. */
  constructor(
    readonly links: LinkSpeller,
    readonly excused: ReadonlySet<EObject | null | undefined>,
    readonly report: (diagnostic: Diagnostic) => void,
  ) {}

  compare(root: EObject, readBack: EObject): void {
    this.#counterparts.set(root, readBack);
    for (const [object, other] of this.#counterparts) this.#pairChildren(object, other);
    for (const [object, other] of this.#counterparts) {
      for (const slot of this.#slotsOf(object)) if (!slot.containment) this.#compareValues(object, other, slot);
    }
    const identified = [...this.#counterparts.keys()].filter((object) => object.$id !== null);
    const [first] = identified;
    if (!first) return;
    const rest = identified.length > 1 ? `, nor those of ${count(identified.length - 1, "other element")}` : "";
    const message = `Emfatic cannot express the xmi:id of ${describeElement(first)}${rest}.`;
    this.report(error("not-expressible", message, positionOf(first), KEEP));
  }

  #slotsOf(object: EObject): Slot[] {
    return object.$table.slots.filter(
      (slot) => !slot.transient && !slot.derived && !slot.isContainer && !UNCOMPARED.has(slot.name),
    );
  }

  #pairChildren(object: EObject, other: EObject): void {
    for (const slot of this.#slotsOf(object).filter(({ containment }) => containment)) {
      const [own, theirs] = [valuesOf(object, slot), valuesOf(other, slot)] as [EObject[], EObject[]];
      if (own.length !== theirs.length) {
        this.#lose(object, slot, own);
        continue;
      }
      own.forEach((child, at) => {
        const counterpart = theirs[at] as EObject;
        if (child.$table === counterpart.$table && !isElsewhere(child)) this.#counterparts.set(child, counterpart);
        else this.#lose(object, slot, [child]);
      });
    }
  }

  #compareValues(object: EObject, other: EObject, slot: Slot): void {
    const [own, theirs] = [valuesOf(object, slot), valuesOf(other, slot)];
    const isSame = (value: unknown, at: number): boolean => {
      const readBack = theirs[at];
      if (!(value instanceof EObject && readBack instanceof EObject)) return value === readBack;
      if (value.$proxy) return this.links.spell(object, slot, value) === readBack.$proxy?.written;
      return (this.#counterparts.get(value) ?? value) === readBack;
    };
    if (own.length === theirs.length && own.every(isSame)) this.#noteIfImplied(object, other, slot);
    else if (own.length > 0 || !isA(object, "EPackage") || slot.name === "name") this.#lose(object, slot, own);
    else {
      const message = `Emfatic gives ${describeElement(object)}, which has no ${slot.name}, the ${slot.name} ${show(theirs[0])}.`;
      this.report(warning("namespace-added", message, positionOf(object)));
    }
  }

  /** A value that Emfatic implies, such as a literal that repeats its name, comes back unset. One note says so. */
  #noteIfImplied(object: EObject, other: EObject, slot: Slot): void {
    if (slot.isReference || !isSet(object, slot) || isSet(other, slot) || this.#implied.has(slot.name)) return;
    this.#implied.add(slot.name);
    const message = `Emfatic implies the ${slot.name} of ${describeElement(object)}, and of any like it, so it is no longer stated.`;
    this.report(note("value-implied", message, positionOf(object, slot.feature)));
  }

  #lose(object: EObject, slot: Slot, values: readonly unknown[]): void {
    if (this.excused.has(object)) return;
    const shown = values.slice(0, 3).map(show).join(", ") + (values.length > 3 ? ", …" : "");
    const what =
      values.length > 0
        ? `the ${slot.name} of ${describeElement(object)} (${shown})`
        : `that ${describeElement(object)} has no ${slot.name}`;
    const reason =
      REASONS[`${object.$table.name}.${slot.name}`] ?? (values.length > 0 ? REASONS[slot.name] : undefined);
    const message = `Emfatic cannot express ${what}${reason ? `: ${reason}` : ""}.`;
    this.report(error("not-expressible", message, positionOf(object, slot.feature), KEEP));
  }
}
