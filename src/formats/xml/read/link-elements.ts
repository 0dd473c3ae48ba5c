// Links that are elements with `href` or `xmi:idref`.
import { type EObject, isA, type Slot, tableOf } from "../../../ecore/index.js";
import { type Place, put } from "../../placement.js";
import { spellingOf } from "../binding.js";
import type { Reading } from "./reading.js";
import type { TagInfo } from "./tag-info.js";

/** `href` makes a link, unless it is a feature of the contained object, as in many schemas. */
export function hrefOf({ objects, layout }: Reading, tag: TagInfo, slot: Slot): string | undefined {
  if (tag.idref !== undefined) return `#${tag.idref}`;
  const href = tag.values.find(({ name }) => name === "href")?.value;
  if (href === undefined || !slot.containment) return href;
  const declared = isA(slot.type, "EClass") ? tableOf(slot.type) : undefined;
  const isFeature = (tag.type ? objects.classNamed(tag.type.value, slot) : declared)?.slotNamed("href");
  return isFeature || (layout.usesSchema && spellingOf(slot.feature).kind) ? undefined : href;
}

/** The index that a link will have. Links are stored only when the file has been read, so until then they are counted. */
export function countLink({ frames }: Reading, { slot, map }: Place): number | undefined {
  const parent = frames.at(-1);
  if (parent?.kind !== "object" || map || !slot.isReference || slot.containment) return undefined;
  parent.links ??= new Map();
  const index = parent.links.get(slot) ?? 0;
  parent.links.set(slot, index + 1);
  return index;
}

/** Says whether the feature took the link. */
export function readLink(reading: Reading, owner: EObject, place: Place, tag: TagInfo, href: string): boolean {
  const { layout, linker } = reading;
  const { slot } = place;
  const table = tag.type && reading.objects.classNamed(tag.type.value, slot);
  if (tag.type) layout.typeAttribute ??= tag.typeAttribute;
  if (!reading.values.admits(owner, place)) return false;
  if (!href.startsWith("#")) layout.linksInAttributes ??= false;
  const { offset } = tag.element;
  const namesWholeFile = !href.includes("#") && /[.:]/.test(href) && !href.startsWith("/");
  if (slot.containment) put(owner, place, linker.proxy(href, slot, table, owner, offset));
  else if (namesWholeFile) linker.addTarget(owner, place, linker.proxy(href, slot, table, owner, offset), offset);
  else linker.add(owner, place, href, table, offset);
  return true;
}
