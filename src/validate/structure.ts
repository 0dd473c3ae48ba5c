import { count, type Diagnostic, error, type Position, quote, warning } from "../diagnostics/index.js";
import {
  asList,
  describeObject,
  describeValue,
  type EObject,
  type EReference,
  type FeatureMapEntry,
  FragmentNamer,
  holds,
  intrinsicId,
  isMapEntryClass,
  isSet,
  type Link,
  oppositeSlot,
  positionOf,
  type Resource,
  read,
  readStored,
  resolveAll,
  type Slot,
  slotFor,
  storedList,
} from "../ecore/index.js";
import { isFalseWhenUnset } from "../ecore/km3.js";
import { copiesHint } from "../formats/index.js";
import { workspaceOf } from "../workspace/index.js";

interface Planned {
  readonly slot: Slot;
  readonly lower: number;
  readonly upper: number;
  readonly keys: string[];
}

/** What Ecore asks of any object: bounds, links that lead somewhere and agree, and unique IDs and keys. */
export class StructureCheck {
  /** The children that have files of their own. Their validity is part of their container's. */
  readonly fragments = new Set<Resource<EObject>>();
  readonly #namer = new FragmentNamer();
  readonly #ids = new Map<string, EObject>();
  readonly #xmiIds = new Map<string, EObject>();
  readonly #plans = new Map<readonly Slot[], Planned[]>();

  constructor(
    readonly resource: Resource<EObject>,
    readonly report: (diagnostic: Diagnostic) => void,
  ) {}

  check(object: EObject): void {
    resolveAll(object);
    this.#checkIds(object);
    const { slots } = object.$table;
    const plan = this.#plans.get(slots) ?? this.#planFor(slots);
    for (let index = 0; index < plan.length; index++) {
      const { slot, lower, upper, keys } = plan[index] as Planned;
      if (lower === 0 && slot.isPlain && object.$values[slot.index] === undefined) continue;
      const values = asList(
        slot,
        slot.view || slot.isContainer ? readStored(object, slot) : this.#valueOf(object, slot),
      );
      const size = !slot.many && slot.unsettable ? Number(isSet(object, slot)) : values.length;
      if (size < lower || (upper > 0 && size > upper)) this.#reportBounds(object, slot, size, lower, upper);
      if (slot.view) continue;
      if (slot.isFeatureMap) {
        for (const { feature, value } of values as FeatureMapEntry[])
          this.#checkLink(object, slotFor(object.$table, feature), value);
      } else if (slot.isReference) {
        for (let at = 0; at < values.length; at++) this.#checkLink(object, slot, values[at]);
      }
      if (keys.length > 0 && values.length > 1) this.#checkKeys(object, slot, keys, values as EObject[]);
    }
  }

  /** Ecore's own bodies stand for stored facts, such as a type that is given as a generic one. */
  #valueOf(object: EObject, slot: Slot): unknown {
    return slot.body && !isSet(object, slot) && object.$table.isMeta ? read(object, slot) : readStored(object, slot);
  }

  /** The features that have something to check. The value of a computed one is its body's concern. */
  #planFor(slots: readonly Slot[]): Planned[] {
    const plan = slots
      .map((slot) => {
        const { lowerBound, upperBound } = slot.feature;
        const keys =
          slot.isReference && slot.many ? (slot.feature as EReference).eKeys.map((key) => key.name ?? "") : [];
        if (slot.many && slot.containment && isMapEntryClass(slot.type)) keys.splice(0, keys.length, "key");
        const isComputed = slot.body !== null || (!slot.view && slot.derived && slot.transient);
        return {
          slot,
          lower: isComputed || isFalseWhenUnset(slot) ? 0 : lowerBound,
          upper: slot.many ? upperBound : -1,
          keys,
        };
      })
      .filter(
        ({ slot, lower, upper }) =>
          !(slot.body && slot.transient) && (slot.isReference || slot.isFeatureMap || lower > 0 || upper > 0),
      );
    this.#plans.set(slots, plan);
    return plan;
  }

  #reportBounds(object: EObject, slot: Slot, size: number, lower: number, upper: number): void {
    const [name, owner] = [quote(slot.name), describeObject(object)];
    const at = positionOf(object, slot.feature);
    const has = `${owner} has ${count(size, "value")} for ${name}`;
    if (size >= lower) this.report(error("too-many-values", `${has}, but may have at most ${upper}.`, at));
    else if (lower === 1) this.report(error("missing-value", `${owner} needs a value for ${name}.`, at));
    else this.report(error("missing-value", `${has}, but needs at least ${lower}.`, at));
  }

  #checkLink(object: EObject, slot: Slot, value: unknown): void {
    if (!slot.isReference || value === null) return;
    const target = value as EObject;
    if (target.$proxy) {
      const { reason, hint } = explain(target.$proxy, slot);
      const what = `links to ${quote(target.$proxy.written)}, but ${reason}`;
      // A link that is an element of its own has its own place.
      const hasPlace = target.$origin === object.$origin && target.$offset !== object.$offset;
      this.#reportLink(object, slot, "unresolved-link", what, hint, hasPlace ? positionOf(target) : undefined);
    } else if (slot.containment && target.$resource && target.$container === object)
      this.fragments.add(target.$resource);
    else if (slot.containment || slot.isContainer) return;
    else if (!this.#namer.resourceOf(target) && !slot.transient)
      this.#reportLink(object, slot, "dangling-link", `refers to ${describeObject(target)}, which is in no model`);
    else {
      const back = oppositeSlot(slot, target);
      if (!back || back.derived) return;
      if (target.$pending) resolveAll(target);
      const isPaired = back.many ? holds(storedList(target, back), object) : target.$values[back.index] === object;
      // The other file cannot store a transient end, so it cannot be expected to have it.
      if (!isPaired && !(back.transient && this.#namer.resourceOf(target) !== this.resource)) {
        this.#reportLink(
          object,
          slot,
          "unpaired-opposite",
          `refers to ${describeObject(target)}, whose ${quote(back.name)} does not refer back`,
        );
      }
    }
  }

  #reportLink(object: EObject, slot: Slot, code: string, what: string, hint?: string, at?: Position): void {
    const message = `Feature ${quote(slot.name)} of ${describeObject(object)} ${what}.`;
    this.report(error(code, message, at ?? positionOf(object, slot.feature), hint));
  }

  #checkIds(object: EObject): void {
    const id = intrinsicId(object);
    const twin = id === undefined ? undefined : firstWith(this.#ids, id, object);
    if (twin) {
      const at = positionOf(object, object.$table.idSlot?.feature);
      this.report(error("duplicate-id", `The ID ${quote(id ?? "")} is already that of ${mention(twin)}.`, at));
    }
    const xmiTwin = object.$id === null ? undefined : firstWith(this.#xmiIds, object.$id, object);
    if (xmiTwin)
      this.report(
        warning(
          "duplicate-id",
          `The xmi:id ${quote(object.$id)} is already that of ${mention(xmiTwin)}.`,
          positionOf(object),
        ),
      );
  }

  #checkKeys(object: EObject, slot: Slot, keys: readonly string[], members: readonly EObject[]): void {
    const seen = new Map<string, EObject>();
    for (const member of members.filter(({ $proxy }) => !$proxy)) {
      const values = keys.map((name) => {
        const key = member.$table.slotNamed(name);
        return key ? asList(key, readStored(member, key)).map((value) => this.#keyText(key, value)) : [];
      });
      const twin = firstWith(seen, JSON.stringify(values), member);
      if (!twin || twin === member) continue;
      const shown = values
        .map((value, index) => `${keys.length > 1 ? `${keys[index]} = ` : ""}${describeValue(value.join(" ") || null)}`)
        .join(", ");
      const message = `In ${quote(slot.name)} of ${describeObject(object)}, the key ${shown} is already that of ${mention(twin)}.`;
      this.report(
        error("duplicate-key", message, slot.containment ? positionOf(member) : positionOf(object, slot.feature)),
      );
    }
  }

  #keyText(key: Slot, value: unknown): string {
    if (!key.isReference) return key.valueType.format(value);
    const target = value as EObject;
    return target.$proxy?.written ?? `${this.#namer.resourceOf(target)?.name}#${this.#namer.pathOf(target)}`;
  }
}

function explain(link: Link, slot: Slot): { reason: string; hint?: string } {
  const target = link.resolve();
  if (target?.$table.conformsTo(slot.type))
    return { reason: `${describeObject(target)} is not free to be contained here` };
  if (target)
    return {
      reason: `that is ${describeObject(target)}, not a ${quote(slot.type?.name ?? "")}`,
      hint: copiesHint(target.$table, slot),
    };
  return workspaceOf(link.from)?.links.explain(link) ?? { reason: "it was not found" };
}

/** Records `object` under `key`, or gives the object that was there first. */
function firstWith(seen: Map<string, EObject>, key: string, object: EObject): EObject | undefined {
  const first = seen.get(key);
  if (!first) seen.set(key, object);
  return first;
}

function mention(object: EObject): string {
  const at = positionOf(object);
  return at?.line ? `the ${object.$table.name} on line ${at.line}` : `another ${object.$table.name}`;
}
