// The walk through a model's objects, with a stack of its own, since models may be very deep.
import { error } from "../../../diagnostics/index.js";
import {
  type EObject,
  type FeatureMapEntry,
  isXmlText,
  positionOf,
  readStored,
  type Slot,
  slotFor,
} from "../../../ecore/index.js";
import { MAX_DEPTH, tooDeep } from "../../limits.js";
import { isElsewhere } from "../../link-speller.js";
import { bindingOf, isDocumentRoot } from "../binding.js";
import { closeObject, openChild, openRoot } from "./object-elements.js";
import { writeMixedText, writeValueElement } from "./value-elements.js";
import type { Frame, Writing } from "./writing.js";

export function writeRoots(writing: Writing): void {
  const { resource, layout, printer, tags } = writing;
  const isWrapped = layout.isWrapped || resource.roots.length !== 1;
  if (isWrapped) printer.open(tags.prefixes.standard("xmi:XMI"));
  for (const root of resource.roots) writeTree(writing, root);
  if (!isWrapped) return;
  for (const markup of layout.wrapperEnd) printer.markup(markup);
  printer.close();
}

function writeTree(writing: Writing, root: EObject): void {
  writing.current = root;
  const isDocument = writing.usesSchema && isDocumentRoot(root.$table);
  const stack = [isDocument ? openDocument(writing, root) : openRoot(writing, root)];
  while (stack.length > 0) {
    const frame = stack[stack.length - 1] as Frame;
    if (frame.slot >= frame.slots.length) {
      stack.pop();
      if (stack.length > 0 || !isDocument) closeObject(writing, frame);
      continue;
    }
    writing.current = frame.object;
    const slot = frame.slots[frame.slot] as Slot;
    const value = readStored(frame.object, slot);
    const index = frame.item++;
    if (frame.item >= (slot.many ? (value as unknown[]).length : 1)) {
      frame.slot++;
      frame.item = 0;
    }
    const child = writeItem(writing, frame, slot, slot.many ? (value as unknown[])[index] : value, index);
    if (child && stack.push(child) > MAX_DEPTH) throw tooDeep(positionOf(child.object));
  }
}

/** A document root has no element of its own: its one entry is the root element. */
function openDocument({ context, layout }: Writing, root: EObject): Frame {
  const { mixed } = bindingOf(root.$table);
  const entries = (mixed ? readStored(root, mixed) : []) as FeatureMapEntry[];
  const isSound = entries.length === 1 && !entries.some(({ feature }) => isXmlText(feature));
  if (!isSound) {
    const message = `An XML document has one root element, but this one would have ${entries.length} entries.`;
    context.report(error("root-count", message, positionOf(root)));
  }
  return { object: root, markup: layout.markupToWrite(root), slots: mixed && isSound ? [mixed] : [], slot: 0, item: 0 };
}

/** Writes one value of a stored feature. Returns the frame of a child, whose element stays open. */
function writeItem(
  writing: Writing,
  { object, markup }: Frame,
  stored: Slot,
  item: unknown,
  index: number,
): Frame | undefined {
  const entry = stored.isFeatureMap ? (item as FeatureMapEntry) : undefined;
  const slot = entry ? slotFor(object.$table, entry.feature) : stored;
  const value = entry ? entry.value : item;
  const isForeign = entry !== undefined && !object.$table.slotOf(entry.feature);
  if (isForeign && isXmlText(slot.feature)) writeMixedText(writing, object, slot, value);
  else if (slot.containment && value !== null && !isElsewhere(value as EObject))
    return openChild(writing, slot, value as EObject, isForeign);
  else writeValueElement(writing, object, slot, value, markup?.values?.get(stored.feature)?.[index], isForeign);
  return undefined;
}
