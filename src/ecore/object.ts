import type { Position, SourceText } from "../diagnostics/index.js";
import { isSet, unset, write } from "./access.js";
import { type Change, listen } from "./changes.js";
import { allContents, contentsOf, resourceOf } from "./contents.js";
import { describeObject } from "./describe.js";
import type { FeatureTable } from "./feature-table.js";
import { readProperty } from "./list-view.js";
import type { EClass, EReference, EStructuralFeature } from "./metaclasses.js";
import type { Link, Resource } from "./resource.js";
import type { Slot } from "./slot.js";

/** The file that objects were read from. */
export interface Origin {
  /** Whether any of its objects has changed since. */
  isEdited?: boolean;
  /** @internal */
  readonly source?: SourceText;
  /** The place of the object at `offset`, or of the value that it gives `feature`. */
  locate(offset: number, feature?: EStructuralFeature): Position;
}

/** An object whose features the compiler does not know. */
export type DynamicObject = EObject & { [feature: string]: unknown };

/**
 * An instance of a metaclass. Its features are plain properties. A feature hides a method of the same name, so mdd
 * itself never calls these methods; `EObject.prototype.eContainer.call(object)` reaches a hidden one.
 */
export class EObject {
  /** @internal On the prototype that all instances of one metaclass share. */
  declare readonly $table: FeatureTable;
  /** @internal By slot index; `undefined` means unset. */
  declare $values: unknown[];
  /** @internal */
  declare $container: EObject | null;
  /** @internal */
  declare $containment: Slot | null;
  /** @internal Set on roots only. */
  declare $resource: Resource<EObject> | null;
  /** @internal The `xmi:id`. */
  declare $id: string | null;
  /** @internal Set when the object only stands in for one in another file. */
  declare $proxy: Link | null;
  /** @internal The slots that hold proxies. */
  declare $pending: Set<Slot> | null;
  /** @internal */
  declare $origin: Origin | null;
  /** @internal */
  declare $offset: number;
  /**
   * @internal Any algorithm's index for the object, which it must verify: a Map of a million objects is slow. Readers
   * leave the object's place in its container's list here.
   */
  declare $mark: number;

  /** Objects come from `EClass.create`, or from a file. */
  protected constructor();
  /** @internal Storing a field is slow, since objects are of so many classes, so a reader may give these at once. */
  protected constructor(origin?: Origin, offset?: number, container?: EObject, containment?: Slot, mark?: number);
  protected constructor(origin?: Origin, offset?: number, container?: EObject, containment?: Slot, mark?: number) {
    // own-constructor.ts repeats this.
    this.$values = new Array(this.$table.width);
    this.$container = container ?? null;
    this.$containment = containment ?? null;
    this.$resource = null;
    this.$id = null;
    this.$proxy = null;
    this.$pending = null;
    this.$origin = origin ?? null;
    this.$offset = offset ?? 0;
    this.$mark = mark ?? 0;
    // Assigning to a mistyped feature must fail, or the value would be missing from the saved file.
    Object.preventExtensions(this);
  }

  eClass(): EClass {
    return this.$table.eClass;
  }

  eContainer(): DynamicObject | null {
    return this.$container as DynamicObject | null;
  }

  eContainmentFeature(): EReference | null {
    return (this.$containment?.feature as EReference | undefined) ?? null;
  }

  eResource(): Resource | null {
    return resourceOf(this) as Resource | null;
  }

  eContents(): DynamicObject[] {
    return contentsOf(this) as DynamicObject[];
  }

  /** Everything below this object, in document order. */
  eAllContents(): DynamicObject[] {
    return allContents(contentsOf(this)) as DynamicObject[];
  }

  /** True for the stand-in that is left where a link leads into a missing file. */
  eIsProxy(): boolean {
    return this.$proxy !== null;
  }

  /** Where the object stands in the file that it was read from. */
  ePosition(): Position | undefined {
    return this.$origin?.locate(this.$offset);
  }

  eGet(feature: EStructuralFeature | string): unknown {
    return readProperty(this, this.$table.requireSlot(feature));
  }

  eSet(feature: EStructuralFeature | string, value: unknown): void {
    write(this, this.$table.requireSlot(feature), value);
  }

  eIsSet(feature: EStructuralFeature | string): boolean {
    return isSet(this, this.$table.requireSlot(feature));
  }

  eUnset(feature: EStructuralFeature | string): void {
    unset(this, this.$table.requireSlot(feature));
  }

  /** Reports each change to this object or to anything that it contains. Returns the function that stops it. */
  eOnChange(listener: (change: Change) => void): () => void {
    return listen(this, listener);
  }

  toString(): string {
    return describeObject(this);
  }

  /** @internal What `console.log` shows. */
  [Symbol.for("nodejs.util.inspect.custom")](depth: number | null, options: object, inspect: Inspect): string {
    if (depth !== null && depth < 0) return `[${describeObject(this)}]`;
    const shown = this.$table.slots.filter((slot) => !slot.isContainer && isSet(this, slot));
    const entries = shown.map((slot) => {
      const value = readProperty(this, slot);
      if (!slot.isReference || slot.containment || value === null) return [slot.name, value];
      return [slot.name, slot.many ? (value as EObject[]).map(describeObject) : describeObject(value as EObject)];
    });
    return `${this.$table.name} ${inspect(Object.fromEntries(entries), { ...options, depth })}`;
  }
}

type Inspect = (value: unknown, options: object) => string;
