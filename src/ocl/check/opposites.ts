// Navigating a reference backwards, although the metamodel gives it no opposite.
import { annotationDetail, asList, type EClass, EObject, type EReference, read, slotFor } from "../../ecore/index.js";
import type { Extent } from "../compile/frame.js";
import type { Span } from "../syntax/ast.js";
import { Collection } from "../values/collection.js";
import { briefly } from "../values/print.js";
import { collectionType, type Type } from "../values/types.js";
import { Invalid } from "../values/value.js";
import type { Context, Typed } from "./context.js";
import { bound } from "./members.js";
import { tableOfType } from "./model-types.js";

const EMOF = "http://schema.omg.org/spec/MOF/2.0/emof.xml";
const ROLE = `${EMOF}#Property.oppositeRoleName`;

function roleName(reference: EReference): string | undefined {
  return annotationDetail(reference, ROLE, "body") ?? annotationDetail(reference, EMOF, "Property.oppositeRoleName");
}

function isSingle(reference: EReference): boolean {
  const hasRole = annotationDetail(reference, ROLE, "body") !== undefined;
  return reference.containment || (hasRole && (annotationDetail(reference, ROLE, "upper") ?? "1") === "1");
}

function referrers(reference: EReference, owner: EClass): (target: EObject, extent: Extent) => readonly EObject[] {
  if (reference.containment)
    return (target) => (target.$containment?.feature === reference ? [target.$container as EObject] : []);
  const indexes = new WeakMap<Collection, Map<unknown, EObject[]>>();
  return (target, extent) => {
    const candidates = extent.instancesOf(owner);
    let index = indexes.get(candidates);
    if (!index) {
      index = new Map();
      for (const object of candidates.items as readonly EObject[]) {
        const slot = slotFor(object.$table, reference);
        for (const linked of new Set(asList(slot, read(object, slot)))) {
          if (!index.get(linked)?.push(object)) index.set(linked, [object]);
        }
      }
      indexes.set(candidates, index);
    }
    return index.get(target) ?? [];
  };
}

/** `book.Library`: the way back is named like the class at its end, or as an annotation on the reference says. */
export function implicitOpposite(source: Typed, name: string, span: Span, context: Context): Typed | undefined {
  const table = tableOfType(source.type);
  if (!table) return undefined;
  const references = context.environment.namespace.classes.flatMap((owner) =>
    owner.eReferences.filter(
      (reference) =>
        (roleName(reference) ?? owner.name) === name &&
        !reference.eOpposite &&
        !reference.derived &&
        reference.eType !== null &&
        table.conformsTo(reference.eType),
    ),
  );
  const owner = references[0]?.eContainingClass;
  if (!owner) return undefined;
  const own = references.filter((reference) => reference.eContainingClass === owner);
  const containments = own.filter((reference) => reference.containment);
  const chosen = containments.length > 0 ? containments : own;
  const finders = chosen.map((reference) => referrers(reference, owner));
  const isOne = chosen.every(isSingle);
  const ownerType: Type = { kind: "model", classifier: owner };
  return {
    type: isOne ? ownerType : collectionType("Set", ownerType),
    node: bound(span, [source], (target, _, extent) => {
      if (!(target instanceof EObject)) return new Invalid(`nothing refers to ${briefly(target)}`);
      const found = finders.flatMap((find) => find(target, extent));
      return isOne ? (found[0] ?? null) : Collection.of("Set", found);
    }),
  };
}
