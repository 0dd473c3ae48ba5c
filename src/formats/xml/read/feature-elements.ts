// An element that is named after a feature gives it a child, a link, a null or a value.
import { quote, warning } from "../../../diagnostics/index.js";
import type { EObject } from "../../../ecore/index.js";
import { isUndeclaredFeature } from "../../open-features.js";
import { type Place, put } from "../../placement.js";
import { spellingOf } from "../binding.js";
import type { Markup } from "../layout.js";
import { countLink, hrefOf, readLink } from "./link-elements.js";
import { createObject, enterObject } from "./object-elements.js";
import { type Frame, type Reading, SKIPPED } from "./reading.js";
import type { TagInfo } from "./tag-info.js";
import { nextIndex } from "./value-reader.js";

export function enterFeature(reading: Reading, owner: EObject, place: Place, tag: TagInfo): Frame {
  const { slot } = place;
  const { layout } = reading;
  const href = slot.isReference ? hrefOf(reading, tag, slot) : undefined;
  // What no schema declares is kept as it is written, and the type that it names need not be known.
  const isUndeclared = slot.containment && isUndeclaredFeature(slot.feature);
  if (isUndeclared) tag.keepType();
  // Where a null would not be saved, an empty object stands for a nil element.
  const keepsNull = place.map !== null || (slot.many ? !slot.isReference : slot.unsettable);
  const canBeNull = !isUndeclared && (keepsNull || !layout.usesSchema);
  const isNull = tag.isNil && canBeNull && tag.values.length === 0 && !tag.type;
  if (slot.containment && href === undefined && !isNull) return enterChild(reading, owner, place, tag);

  keepUnread(tag, place, href !== undefined, layout.usesSchema);
  const index = countLink(reading, place) ?? nextIndex(owner, place);
  const mark = (): Markup => layout.markElement(owner, place.map ?? slot, index);
  if (tag.kept || reading.waiting.length > 0 || place.substitute)
    reading.attach(Object.assign(mark(), { substitute: place.substitute }), tag);
  if (href !== undefined) return readLink(reading, owner, place, tag, href) ? { kind: "link", mark } : SKIPPED;
  for (const { name } of tag.values) {
    reading.attribute = name;
    const hint = slot.isReference ? `A link is written as ${slot.name}="…", or with href="…".` : undefined;
    reading.refuse("stray-attribute", `Feature ${quote(slot.name)} has no attribute ${quote(name)}.`, hint);
  }
  if (tag.isNil) return enterNil(reading, owner, place, canBeNull);
  return slot.isReference && tag.values.length > 0 ? SKIPPED : enterValue(reading, owner, place);
}

function enterChild(reading: Reading, owner: EObject, place: Place, tag: TagInfo): Frame {
  const { slot, substitute } = place;
  const child = reading.values.admits(owner, place) && createObject(reading, tag, substitute?.eType ?? slot.type, slot);
  if (!child) return SKIPPED;
  if (substitute) reading.layout.mark(child).substitute = substitute;
  put(owner, place, child);
  return enterObject(reading, child, tag);
}

/** The attributes that a value's or a link's element may have, and that the model has no place for. */
function keepUnread(tag: TagInfo, { slot }: Place, isLink: boolean, usesSchema: boolean | undefined): void {
  if (tag.type && !slot.isReference) {
    tag.keepType();
    // The type may extend the value's own by attributes.
    if (usesSchema) tag.kept?.push(...tag.values.splice(0));
  }
  // A link may describe its target, for readers that cannot open the other file.
  const described = isLink ? tag.values.filter(({ name }) => name !== "href") : [];
  if (tag.id !== undefined) described.push({ name: "xmi:id", value: tag.id });
  if (described.length > 0) tag.kept = [...(tag.kept ?? []), ...described];
}

function enterNil(reading: Reading, owner: EObject, place: Place, canBeNull: boolean): Frame {
  const { slot } = place;
  const isAllowed = !slot.isReference || !slot.many || place.map;
  if (isAllowed && reading.values.admits(owner, place)) put(owner, place, null);
  if (!canBeNull || !isAllowed) {
    const message = `Feature ${quote(slot.name)} cannot be nil, so this element will not be saved.`;
    reading.context.report(warning("not-nillable", message, reading.here()));
  }
  return { kind: "nil" };
}

function enterValue({ layout }: Reading, owner: EObject, place: Place): Frame {
  const { slot } = place;
  // Outside a schema, EMF does not read a link that is an element's text, so that spelling is not kept.
  const keepsSpelling = slot.isReference ? layout.usesSchema : !slot.many;
  if (keepsSpelling && !place.map && spellingOf(slot.feature).kind !== "element") {
    const markup = layout.mark(owner);
    markup.asElements = (markup.asElements ?? new Set()).add(slot.feature);
  }
  return { kind: "value", owner, place, text: "" };
}
