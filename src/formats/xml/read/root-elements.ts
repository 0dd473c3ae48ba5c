// The document's root element, and the elements in `xmi:XMI`.
import { type AnyClass, isA, tableOf } from "../../../ecore/index.js";
import { instantiate, placeOf } from "../../placement.js";
import { attributesAt } from "../origin.js";
import type { XmlName } from "../scan/namespaces.js";
import { enterFeature } from "./feature-elements.js";
import { createObject, enterObject } from "./object-elements.js";
import { type Frame, type Reading, SKIPPED } from "./reading.js";
import type { TagInfo } from "./tag-info.js";

export function noteRoot({ layout, source, waiting }: Reading, tag: TagInfo): void {
  const { offset } = tag.element;
  layout.observe(source, offset);
  layout.prolog = waiting.splice(0);
  layout.header = tag.kept ?? [];
  layout.rootSpacing = new Map(attributesAt(source, offset).map((one) => [one.name, one.spaceBefore]));
  tag.kept = undefined;
}

export function enterWrapper({ layout }: Reading, { values }: TagInfo): Frame {
  layout.isWrapped = true;
  layout.header?.push(...values);
  layout.hasExtensions ||= values.length > 0;
  return { kind: "wrapper" };
}

export function enterRoot(reading: Reading, tag: TagInfo, name: XmlName): Frame {
  const { context, layout } = reading;
  const named = reading.names.root(name, reading.here);
  if (!named) return SKIPPED;
  if (isA(named, "EStructuralFeature")) {
    const documentRoot = instantiate(tableOf(named.$container as AnyClass), reading.origin, tag.element.offset);
    context.resource.add(documentRoot);
    return enterFeature(reading, documentRoot, placeOf(documentRoot.$table.requireSlot(named)), tag);
  }
  const object = createObject(reading, tag, named, null);
  if (!object) return SKIPPED;
  context.resource.add(object);
  if (!layout.isWrapped) layout.rootName = { object, name: tag.element.name };
  return enterObject(reading, object, tag);
}
