import type { Body } from "./behaviour.js";
import { valueTypeOf } from "./data-types.js";
import { type EClassifier, type EReference, type EStructuralFeature, isA } from "./metaclasses.js";
import { ANY, type ValueType } from "./value-types.js";

/** The value of an unset single-valued feature. */
export function defaultValueOf(feature: EStructuralFeature, valueType = valueTypeOf(feature.eType)): unknown {
  if (isA(feature, "EReference") || isMany(feature)) return null;
  const literal = feature.defaultValueLiteral;
  return (literal === null ? undefined : valueType.parse(literal)) ?? valueType.zero;
}

export function isMany({ upperBound }: { upperBound: number }): boolean {
  return upperBound > 1 || upperBound === -1;
}

/** A feature as one class has it, with all that reading and writing need looked up once. */
export class Slot {
  readonly name: string;
  /** Null where the metamodel gives none, or it lies in a missing file. */
  readonly type: EClassifier | null;
  readonly valueType: ValueType;
  readonly defaultValue: unknown;
  readonly many: boolean;
  readonly unique: boolean;
  readonly unsettable: boolean;
  readonly changeable: boolean;
  readonly transient: boolean;
  readonly derived: boolean;
  readonly isReference: boolean;
  readonly containment: boolean;
  /** The opposite of a containment. It has no storage: its value is the object's container. */
  readonly isContainer: boolean;
  readonly opposite: EReference | null;
  readonly isFeatureMap: boolean;
  /** Set where the values are entries of a feature map, and not stored here. */
  view: FeatureMapView | null = null;
  /** Computes a derived feature, or the value that another has while it is unset. */
  body: Body | null = null;
  /** The slot that holds the same fact in another form, and is cleared when this one is set. */
  twin: Slot | null = null;
  /** False where reading needs more than the stored value or the default. */
  isPlain = true;

  constructor(
    readonly feature: EStructuralFeature,
    readonly index: number,
  ) {
    const reference = isA(feature, "EReference") ? feature : undefined;
    const type = feature.eType;
    const opposite = reference?.eOpposite;
    this.name = feature.name ?? "";
    this.type = type && !type.$proxy ? type : null;
    this.valueType = reference ? ANY : valueTypeOf(type);
    this.defaultValue = defaultValueOf(feature, this.valueType);
    this.unsettable = feature.unsettable;
    this.changeable = feature.changeable;
    this.transient = feature.transient;
    this.derived = feature.derived;
    this.isReference = reference !== undefined;
    this.containment = reference?.containment ?? false;
    this.opposite = opposite && !opposite.$proxy ? opposite : null;
    this.isContainer = !this.containment && this.opposite?.containment === true;
    this.isFeatureMap = this.valueType.kind === "entry";
    this.many = !this.isContainer && (isMany(feature) || this.isFeatureMap);
    this.unique = !this.isFeatureMap && (feature.unique || this.containment || this.opposite !== null);
  }
}

export interface FeatureMapView {
  /** The stored feature map. */
  readonly map: Slot;
  /** Whether entries of `feature` show in the view. */
  shows(feature: EStructuralFeature): boolean;
}
