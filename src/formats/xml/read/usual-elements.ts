// The short ways for a child in a list that is like an earlier one. They must give what `enterFeature` would.
import { type EObject, type Slot, storedList, storeValue } from "../../../ecore/index.js";
import type { Binding, Member } from "../binding.js";
import type { XmlElement } from "../scan/scanner.js";
import type { TagShape } from "../scan/tag-shapes.js";
import { enterObject } from "./object-elements.js";
import { type Frame, type ObjectFrame, objectFrame, type Reading } from "./reading.js";
import type { TagInfo } from "./tag-info.js";

/** For a tag that differs from an earlier one only in its values. Says whether it was one. */
export function openRepeatedTag(
  reading: Reading,
  element: XmlElement,
  shape: TagShape,
  values: readonly string[],
): boolean {
  const parent = reading.frames[reading.frames.length - 1] as Frame;
  if (parent.kind !== "object" || reading.layout.usesSchema || reading.waiting.length > 0) return false;
  const plan = reading.usual.planFor(shape, values, parent.binding);
  if (!plan) return false;
  reading.element = element;
  const object = addChild(reading, parent, plan.slot, plan.binding);
  if (plan.idAt >= 0) object.$id = values[plan.idAt] as string;
  const stored = object.$values;
  let isEmpty = true;
  for (let index = 0; index < plan.members.length; index++) {
    const member = plan.members[index] as Member | null;
    if (member === null) continue;
    isEmpty = false;
    const text = values[index] as string;
    const value = member.isSingleValue ? member.slot.valueType.parse(text) : undefined;
    if (value !== undefined) stored[member.slot.index] = value;
    else {
      reading.attribute = shape.attributes[index];
      reading.values.readList(object, member, text);
    }
  }
  reading.frames.push(objectFrame(object, plan.binding, isEmpty));
  return true;
}

/** For a child of a class that has been met in its list before. */
export function enterUsualChild(
  reading: Reading,
  parent: ObjectFrame,
  tag: TagInfo,
  shape: TagShape | undefined,
): Frame | undefined {
  if (!tag.isPlain || parent.binding.isAnnotated || reading.layout.usesSchema) return undefined;
  const place = parent.binding.named(tag.element.name);
  const binding = place?.isChildList && reading.objects.usualClass(tag, place.slot);
  if (!binding) return undefined;
  if (shape && !binding.isAnnotated && reading.waiting.length === 0)
    reading.usual.learn(shape, tag.type?.value, parent.binding, place.slot, binding);
  return enterObject(reading, addChild(reading, parent, place.slot, binding), tag, binding);
}

function addChild({ origin, element }: Reading, parent: ObjectFrame, slot: Slot, { table }: Binding): EObject {
  const place = storedList(parent.object, slot).length;
  const child = new table.Instance(origin, element.offset, parent.object, slot, place);
  storeValue(parent.object, slot, child);
  parent.isEmpty = false;
  return child;
}
