// An element that stands for an object: its attributes, and what is known only at its end.
import { quote, warning } from "../../../diagnostics/index.js";
import type { EClassifier, EObject, Slot } from "../../../ecore/index.js";
import { bindingOf } from "../binding.js";
import { NOT_BLANK } from "../characters.js";
import type { XmlAttribute } from "../scan/scanner.js";
import { type Frame, type ObjectFrame, objectFrame, type Reading } from "./reading.js";
import type { TagInfo } from "./tag-info.js";

export function createObject(
  reading: Reading,
  tag: TagInfo,
  declared: EClassifier | null,
  slot: Slot | null,
): EObject | undefined {
  reading.attribute = tag.type?.name;
  return reading.objects.create(tag, declared, slot);
}

export function enterObject(
  reading: Reading,
  object: EObject,
  tag: TagInfo,
  binding = bindingOf(object.$table),
): Frame {
  const { layout } = reading;
  if (tag.id !== undefined) object.$id = tag.id;
  if (tag.isNil) tag.kept = [...(tag.kept ?? []), { name: "xsi:nil", value: "true" }];
  if (tag.kept || reading.waiting.length > 0) reading.attach(layout.mark(object), tag);
  const stored = object.$values;
  for (let index = 0; index < tag.values.length; index++) {
    const { name, value } = tag.values[index] as XmlAttribute;
    const member = binding.isAnnotated ? undefined : binding.named(name);
    if (member?.isSingleValue && !layout.usesSchema && stored[member.slot.index] === undefined) {
      stored[member.slot.index] = member.slot.valueType.parse(value);
      if (stored[member.slot.index] !== undefined) continue;
    }
    reading.attribute = name;
    const place =
      member ??
      reading.names.feature(
        binding,
        "attribute",
        name.includes(":") ? reading.namespaces.resolve(name) : { namespace: "", prefix: "", local: name },
        reading.here,
      );
    if (!place) continue;
    if (!place.slot.containment || /^\/|#|^$/.test(value)) reading.values.readList(object, place, value);
    else {
      const message = `Feature ${quote(place.slot.name)} contains its objects, so they are written as <${name}> elements.`;
      reading.refuse("stray-attribute", message);
    }
  }
  return objectFrame(object, binding, tag.values.length === 0 && !tag.isNil);
}

export function leaveObject(reading: Reading, { object, binding, text, isEmpty }: ObjectFrame): void {
  const { layout, waiting } = reading;
  if (waiting.length > 0) layout.mark(object).atEnd = waiting.splice(0);
  const { simple } = binding;
  if (simple && (layout.usesSchema ? text !== "" || takesEmptyText(simple.slot) : NOT_BLANK.test(text)))
    reading.values.readList(object, simple, text);
  // In a schema's own documents, the schema says whether an element may be empty.
  const isUnjudged = layout.usesSchema && !reading.names.isDocument;
  if (isEmpty && binding.contentKind === "elementOnly" && isUnjudged && lacksContent(object)) {
    const message = `<${reading.element.name}> is empty, so it gives a ${quote(object.$table.name)} that holds nothing.`;
    reading.context.report(warning("empty-element", message, reading.here(), "Fill it in, or leave it out."));
  }
}

function takesEmptyText(slot: Slot): boolean {
  return slot.valueType.kind === "string" && !slot.isReference;
}

function lacksContent({ $table: table, $container: container }: EObject): boolean {
  return table === container?.$table || table.slots.some(({ feature }) => feature.required);
}
