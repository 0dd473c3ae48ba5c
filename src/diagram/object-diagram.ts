// A model as objects and links, or in the notation of its domain.
import {
  allContents,
  asList,
  contentsOf,
  describeObject,
  displayName,
  EObject,
  intrinsicId,
  isSet,
  nameSlotOf,
  readStored,
  type Slot,
  slotFor,
} from "../ecore/index.js";
import { contentEntries, isDocumentRoot, isWithin } from "../formats/index.js";
import type { Domain } from "../workspace/index.js";
import { type Box, type Graph, groupBy, type Line, oneLine } from "./graph.js";

type Notation = NonNullable<Domain["stereotypedClassOf"]>;

const LONGEST_VALUE = 44;

/** The values that a file would hold for an object, with those of feature maps under their own features. */
function valuesOf(object: EObject): [Slot, readonly unknown[]][] {
  const table = object.$table;
  return table.slots.flatMap((slot): [Slot, readonly unknown[]][] => {
    if (slot.view || slot.isContainer || !isSet(object, slot)) return [];
    if (!slot.isFeatureMap)
      return slot.transient && !slot.containment ? [] : [[slot, asList(slot, readStored(object, slot))]];
    return Array.from(
      groupBy(contentEntries(object, slot), ({ feature }) => feature),
      ([feature, group]) => [slotFor(table, feature), group.map(({ value }) => value)],
    );
  });
}

function valueText(slot: Slot, value: unknown): string {
  if (value instanceof EObject) return value.$proxy?.written ?? displayName(value) ?? describeObject(value);
  if (value === null) return "null";
  if (typeof value !== "string") return slot.valueType.format(value);
  return slot.valueType.kind === "string" ? `"${oneLine(value, LONGEST_VALUE - 2)}"` : value;
}

function objectBox(object: EObject, drawn: ReadonlySet<unknown>): Box {
  const name = displayName(object);
  const slots = valuesOf(object).flatMap(([slot, values]) => {
    const listed = values.filter((value) => !drawn.has(value));
    if (listed.length === 0 || (slot === nameSlotOf(object.$table) && name === oneLine(name ?? "", LONGEST_VALUE)))
      return [];
    const text = listed.slice(0, LONGEST_VALUE).map((value) => valueText(slot, value));
    return [`${slot.name} = ${oneLine(text.join(", "), LONGEST_VALUE)}`];
  });
  return {
    subject: object,
    kind: "object",
    title: `${oneLine(name ?? "", LONGEST_VALUE)} : ${object.$table.name}`.trimStart(),
    names: [name, intrinsicId(object), object.$id].filter((known) => typeof known === "string"),
    compartments: [slots],
  };
}

/** The lines for the links of `objects`. One without a box lends its links to the nearest container that has one. */
function linesAmong(objects: readonly EObject[], boxes: ReadonlyMap<EObject, Box>): Line[] {
  const nearest = new Map<unknown, Box | undefined>();
  for (const object of objects) nearest.set(object, boxes.get(object) ?? nearest.get(object.$container));
  const numbers = new Map(Array.from(boxes.values(), (box, number) => [box, number]));
  const lines = new Map<string, Line>();
  const keyOf = (from: Box, role: string, to: Box): string => `${numbers.get(from)} ${numbers.get(to)} ${role}`;
  for (const object of objects) {
    const from = nearest.get(object);
    for (const [slot, values] of from ? valuesOf(object) : []) {
      for (const target of slot.isReference ? values : []) {
        const to = boxes.get(target as EObject);
        if (!from || !to) continue;
        const isLent = from.subject !== object;
        // A box that already holds the target says nothing new by pointing at it.
        if (isLent && !slot.containment && (to === from || isWithin(to.subject, from.subject))) continue;
        const back = slot.containment || isLent ? undefined : (slot.opposite?.name ?? undefined);
        if (back !== undefined && lines.has(keyOf(to, back, from))) continue;
        lines.set(keyOf(from, slot.name, to), {
          kind: slot.containment ? "containment" : "link",
          from: { box: from, role: back },
          to: { box: to, role: slot.name },
        });
      }
    }
  }
  return [...lines.values()];
}

export function objectDiagram(roots: readonly EObject[], notation?: Notation): Graph {
  const objects = allContents(roots.flatMap((root) => (isDocumentRoot(root.$table) ? contentsOf(root) : [root])));
  const drawn = new Set(objects);
  const boxes = new Map<EObject, Box>();
  for (const subject of objects) {
    const shown = notation?.(subject);
    if (shown) boxes.set(subject, { ...shown, subject, kind: "class", title: shown.name, names: [shown.name] });
    else if (!notation) boxes.set(subject, objectBox(subject, drawn));
  }
  const [first] = boxes.values();
  return {
    title: first?.title ?? "model",
    direction: "right",
    boxes: [...boxes.values()],
    lines: linesAmong(objects, boxes),
  };
}
