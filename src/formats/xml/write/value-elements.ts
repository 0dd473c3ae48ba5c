// The content that is no object: values, nulls and links as elements, and the text of mixed content.
import { type EObject, readStored, type Slot } from "../../../ecore/index.js";
import { spellingOf } from "../binding.js";
import type { ValueMarkup } from "../layout.js";
import type { Printer } from "./printer.js";
import { concreteClassOf, linkType } from "./value-speller.js";
import type { Writing } from "./writing.js";

export function writeValueElement(
  writing: Writing,
  object: EObject,
  slot: Slot,
  value: unknown,
  written: ValueMarkup | undefined,
  isForeign: boolean,
): void {
  const { tags } = writing;
  tags.openFeature(written, written?.substitute ?? slot.feature, isForeign);
  writing.elements?.push({ object, feature: slot.feature });
  try {
    if (value === null) tags.standardAttribute("xsi:nil", "true");
    else if (isSpeltAsText(writing, object, slot))
      writing.printer.text(writing.values.value(object, slot, value, written));
    else fillLink(writing, object, slot, value as EObject, written);
  } catch (problem) {
    writing.blame(problem, object, slot);
  }
  tags.close();
}

function isSpeltAsText({ usesSchema, layout }: Writing, object: EObject, slot: Slot): boolean {
  if (!slot.isReference) return true;
  const isDeclared = usesSchema && spellingOf(slot.feature).kind === "element" && !slot.containment;
  return isDeclared || layout.markupOf(object)?.asElements?.has(slot.feature) === true;
}

function fillLink(
  { layout, printer, tags, values: { links } }: Writing,
  object: EObject,
  slot: Slot,
  target: EObject,
  written: ValueMarkup | undefined,
): void {
  const typeAttribute = layout.typeAttribute ?? "xsi:type";
  const type = typeAttribute === "xmi:type" ? concreteClassOf(target) : linkType(slot, target);
  if (type) tags.standardAttribute(typeAttribute, tags.typeName(type));
  printer.attribute("href", `${links.isLocal(target) ? "#" : ""}${links.spell(object, slot, target)}`);
  for (const text of written?.atEnd ?? []) printer.markup(text);
}

export function writeMixedText(writing: Writing, object: EObject, slot: Slot, value: unknown): void {
  try {
    printMixed(writing.printer, slot.name, value);
  } catch (problem) {
    writing.blame(problem, object, slot);
  }
}

function printMixed(printer: Printer, kind: string, value: unknown): void {
  const part = (name: string): unknown => readStored(value as EObject, (value as EObject).$table.requireSlot(name));
  const text =
    kind === "processingInstruction" ? [part("target"), part("data")].filter(Boolean).join(" ") : String(value ?? "");
  if (kind === "comment") printer.markup(`<!--${text.replace(/-(?=-|$)/g, "- ")}-->`);
  else if (kind === "processingInstruction") printer.markup(`<?${text.replaceAll("?>", "? >")}?>`);
  else if (kind === "cDATA" && !/\]\]>|[^\P{Cc}\t\n]/u.test(text)) printer.markup(`<![CDATA[${text}]]>`);
  else printer.text(text);
}
