// Edits in a reviewer's words.
import { count, quote, shortened } from "../diagnostics/index.js";
import {
  allContents,
  asList,
  describeElement,
  displayName,
  EObject,
  isA,
  isSet,
  NONE,
  nameSlotOf,
  readStored,
  type Slot,
} from "../ecore/index.js";
import { isDocumentRoot } from "../formats/index.js";
import { CLASS_FEATURE, type Edit, type TreeEdit, type ValueEdit, type Values } from "./edits.js";

interface Wording {
  readonly message: string;
  readonly details: readonly string[];
}

const LONGEST_TEXT = 100;
const CONTEXT = 30;
const MOST_LINES = 12;
/** How far up a container with a name is looked for. */
const MOST_STEPS = 20;

function named(object: EObject): string {
  const name = displayName(object);
  return name === undefined ? object.$table.name : `${object.$table.name} ${quote(name)}`;
}

/** `attribute 'Book.title'`, or `Choose 'from' in Action 'castle'`. */
function describe(object: EObject): string {
  if (object.$table.isMeta) return describeElement(object);
  let owner = object.$container;
  for (let steps = 0; owner && displayName(owner) === undefined && steps < MOST_STEPS; steps++)
    owner = owner.$container;
  return owner?.$container && displayName(owner) !== undefined ? `${named(object)} in ${named(owner)}` : named(object);
}

function placeOf({ $container: container, $containment: slot, $resource: resource }: EObject): string {
  if (resource || !container || isDocumentRoot(container.$table)) return "the top level";
  return container.$table.isMeta ? describe(container) : `${slot?.name} of ${describe(container)}`;
}

const cut = (text: string): string => shortened(text, LONGEST_TEXT);

function valueText(slot: Slot | undefined, value: unknown): string {
  if (value instanceof EObject) {
    if (value.$proxy) return value.$proxy.written;
    return isA(value, "EClassifier") ? (value.name ?? "?") : describe(value);
  }
  if (typeof value === "string") return slot?.valueType.kind === "string" ? JSON.stringify(cut(value)) : cut(value);
  return value === null || !slot ? String(value) : cut(slot.valueType.format(value));
}

function fewOf(lines: readonly string[], sign: string): string[] {
  const shown =
    lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `… ${lines.length - MOST_LINES + 1} more`] : lines;
  return shown.map((line) => `${sign} ${line}`);
}

const listText = (slot: Slot | undefined, values: readonly unknown[]): string =>
  values
    .slice(0, MOST_LINES)
    .map((value) => valueText(slot, value))
    .join(", ") + (values.length > MOST_LINES ? ", …" : "");

/** What a new or deleted object holds. */
function contentsText(object: EObject): string[] {
  const slots = object.$table.slots.filter(
    (slot) => (!slot.transient || slot.view) && !slot.isFeatureMap && !slot.isContainer && isSet(object, slot),
  );
  return slots.flatMap((slot) => {
    if (slot === nameSlotOf(object.$table)) return [];
    const values = asList(slot, readStored(object, slot));
    if (!slot.containment) return [`${slot.name} = ${listText(slot, values) || "null"}`];
    const children = values
      .slice(0, MOST_LINES)
      .map((child) => (child instanceof EObject && !child.$proxy ? named(child) : valueText(slot, child)));
    return [`${slot.name}: ${children.join(", ")}${values.length > MOST_LINES ? ", …" : ""}`];
  });
}

function wordTreeEdit({ before, after, isReordered }: TreeEdit): Wording {
  if (before && after) {
    const way = isReordered
      ? `from place ${before.index + 1} to ${after.index + 1} in ${after.object.$containment?.name ?? "the top level"}`
      : `to ${placeOf(after.object)}`;
    return { message: `Moved ${describe(before.object)} ${way}.`, details: NONE };
  }
  const object = (before ?? after)?.object as EObject;
  const inner = allContents([object]).length - 1;
  const subject = object.$table.isMeta
    ? describe(object)
    : `${named(object)} ${before ? "from" : "to"} ${placeOf(object)}`;
  return {
    message: `${before ? "Deleted" : "Added"} ${subject}${inner > 0 ? `, with ${count(inner, "object")} in it` : ""}.`,
    details: fewOf(contentsText(object), before ? "-" : "+"),
  };
}

/** How many items two sequences share at their start, and how many of the others at their end. */
function commonEnds(a: ArrayLike<unknown>, b: ArrayLike<unknown>): [start: number, end: number] {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

/** Of long texts, only the lines or the stretch that differ. */
function textDetails(feature: string, old: string, now: string): string[] {
  const [oldLines, newLines] = [old.split(/\r?\n/), now.split(/\r?\n/)];
  const [firstLine, lastLines] = commonEnds(oldLines, newLines);
  const [gone, come] = [oldLines, newLines].map((lines) => lines.slice(firstLine, lines.length - lastLines)) as [
    string[],
    string[],
  ];
  if (
    oldLines.length + newLines.length > 2 &&
    gone.length + come.length > 0 &&
    (gone.length !== 1 || come.length !== 1)
  )
    return [`  ${feature}, from line ${firstLine + 1}:`, ...fewOf(gone.map(cut), "-"), ...fewOf(come.map(cut), "+")];
  const [start, end] = commonEnds(old, now);
  const isShort = Math.max(old.length, now.length) <= LONGEST_TEXT;
  const stretch = (text: string): string => {
    const [from, to] = isShort ? [0, text.length] : [Math.max(0, start - CONTEXT), text.length - end + CONTEXT];
    return JSON.stringify(`${from > 0 ? "…" : ""}${cut(text.slice(from, to) + (to < text.length ? "…" : ""))}`);
  };
  return [`- ${feature} = ${stretch(old)}`, `+ ${feature} = ${stretch(now)}`];
}

function verbFor({ before, after, removed, added }: ValueEdit, isSingle: boolean): string {
  if (!isSingle) return removed.length + added.length > 0 ? "Changed" : "Reordered";
  return before.values.length === 0 ? "Set" : after.values.length === 0 ? "Unset" : "Changed";
}

function wordValueEdit(edit: ValueEdit): Wording {
  const { feature, before, after, removed, added } = edit;
  const old = before.values[0];
  const now = after.values[0];
  const slot = after.slot ?? before.slot;
  if (feature === CLASS_FEATURE)
    return { message: `Changed the class of ${describe(before.object)} from ${old} to ${now}.`, details: NONE };
  const isSingle = before.values.length <= 1 && after.values.length <= 1 && (!slot?.many || slot.transient);
  const areTexts = isSingle && typeof old === "string" && typeof now === "string" && slot?.valueType.kind === "string";
  if (areTexts && slot === nameSlotOf(after.object.$table) && Math.max(old.length, now.length) <= LONGEST_TEXT)
    return { message: `Renamed ${describe(before.object)} to ${quote(now)}.`, details: NONE };
  const message = `${verbFor(edit, isSingle)} ${feature} of ${describe(after.object)}.`;
  if (areTexts) return { message, details: textDetails(feature, old, now) };
  if (isSingle || edit.isReordered)
    return { message, details: wholeValue("-", feature, before).concat(wholeValue("+", feature, after)) };
  const texts = (values: readonly unknown[]): string[] => values.map((value) => valueText(slot, value));
  return { message, details: [...fewOf(texts(removed), "-"), ...fewOf(texts(added), "+")] };
}

function wholeValue(sign: string, feature: string, { slot, values }: Values): string[] {
  return values.length > 0 ? [`${sign} ${feature} = ${listText(slot, values)}`] : [];
}

export function wordEdit(edit: Edit): Wording {
  return edit.kind === "change" ? wordValueEdit(edit) : wordTreeEdit(edit);
}
