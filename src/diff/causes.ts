// One action can change a model in many places. Deleting an object takes all links to it away, and a link with an
// opposite changes at both ends.
import { EObject } from "../ecore/index.js";
import type { Edit, ValueEdit } from "./edits.js";
import type { Pairing } from "./pairing.js";

/** The edits that a person made, each with those that only followed from it. */
export function byCause(edits: readonly Edit[], pairing: Pairing): Map<Edit, ValueEdit[]> {
  const causes = new Map<Edit, ValueEdit[]>();
  /** For each object without a partner, the edit that brought it or took it. */
  const fates = new Map<EObject | null, Edit | undefined>();
  const links: ValueEdit[] = [];
  for (const edit of edits) {
    if (edit.kind === "change" && edit.after.slot?.isReference) links.push(edit);
    else causes.set(edit, []);
    if (edit.kind === "add" || edit.kind === "delete") fates.set((edit.before ?? edit.after)?.object ?? null, edit);
  }
  for (const side of links.length > 0 ? [pairing.first, pairing.second] : []) {
    for (const object of side.objects)
      if (!side.partnerOf(object) && !fates.has(object)) fates.set(object, fates.get(object.$container));
  }

  const reported = new Map<EObject | undefined, ValueEdit[]>();
  const causeOf = (edit: ValueEdit, target: unknown): Edit | undefined => {
    if (!(target instanceof EObject)) return undefined;
    const opposite = edit.after.slot?.opposite;
    const fate = fates.get(target);
    if (fate) return fate.kind === "delete" || opposite ? fate : undefined;
    return reported.get(pairing.inSecond(target))?.find(({ after }) => after.slot?.feature === opposite);
  };
  // The end that changes most is the one that was edited: a child gets another parent, not two parents another child.
  const sizeOf = ({ added, removed, after }: ValueEdit): number =>
    added.length + removed.length + (after.slot?.many ? 0 : 0.5);
  for (const edit of links.sort(
    (a, b) => sizeOf(b) - sizeOf(a) || (a.after.slot?.index ?? 0) - (b.after.slot?.index ?? 0),
  )) {
    const reasons = edit.isReordered ? [] : [...edit.removed, ...edit.added].map((target) => causeOf(edit, target));
    if (reasons[0] && reasons.every(Boolean)) causes.get(reasons[0])?.push(edit);
    else {
      causes.set(edit, []);
      reported.set(edit.after.object, [...(reported.get(edit.after.object) ?? []), edit]);
    }
  }
  return causes;
}
