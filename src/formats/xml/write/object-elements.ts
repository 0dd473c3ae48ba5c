// The start and the end of an element that stands for an object.
import { type EClassifier, Ecore, type EObject, hostsOf, read, readStored, type Slot } from "../../../ecore/index.js";
import { checkHasText, isPlainValue, needsWriting } from "../../placement.js";
import type { ObjectMarkup } from "../layout.js";
import { writeAttribute } from "./attributes.js";
import { planWriting, type SavedFeature, type WritePlan } from "./plan.js";
import type { Frame, Writing } from "./writing.js";

const NO_SLOTS: readonly Slot[] = [];

export function openRoot(writing: Writing, root: EObject): Frame {
  const { layout, printer, tags } = writing;
  const { eClass } = root.$table;
  const markup = layout.markupToWrite(root);
  const written = layout.rootName?.object === root && printer.depth === 0 ? layout.rootName.name : undefined;
  tags.open(markup, () => written ?? tags.typeName(eClass));
  const plan = planWriting(root.$table, writing.resource, writing.usesSchema, true);
  return fillObject(writing, root, plan, markup?.hasType ? eClass : undefined, markup);
}

export function openChild(writing: Writing, slot: Slot, child: EObject, isForeign: boolean): Frame {
  const markup = writing.layout.markupToWrite(child);
  // The child may have moved to a feature that its element does not stand in for.
  const standsIn =
    markup?.substitute && hostsOf((child.$container as EObject).$table, markup.substitute).includes(slot);
  const substitute = standsIn ? markup.substitute : undefined;
  const declared = substitute ? substitute.eType : slot.type;
  const plan = writing.planOf(child.$table);
  const { eClass } = plan.table;
  if (markup || isForeign || writing.usesSchema)
    writing.tags.openFeature(markup, substitute ?? slot.feature, isForeign);
  else writing.printer.open(slot.name);
  writing.elements?.push({ object: child });
  const isImplied = eClass === declared || (plan.isAnyType && declared === Ecore.EObject);
  return fillObject(writing, child, plan, isImplied && !markup?.hasType ? undefined : eClass, markup);
}

/** Writes the attributes and the simple content of an object whose tag is open. */
function fillObject(
  writing: Writing,
  object: EObject,
  plan: WritePlan,
  eClass: EClassifier | undefined,
  markup: ObjectMarkup | undefined,
): Frame {
  writing.current = object;
  const { printer, tags } = writing;
  const { features, content, instanceType } = plan;
  const type = instanceType ? (read(object, instanceType) as EClassifier | null) : eClass;
  if (type && (markup?.hasType || type !== markup?.substitute?.eType))
    tags.standardAttribute(markup?.typeAttribute ?? writing.layout.typeAttribute ?? "xsi:type", tags.typeName(type));
  const { defaults } = writing.context;
  const values = object.$values;
  let slots: Slot[] | undefined;
  let current: Slot | undefined;
  try {
    if (object.$id !== null) tags.standardAttribute("xmi:id", object.$id);
    for (let index = 0; index < features.length; index++) {
      const feature = features[index] as SavedFeature;
      current = feature.slot;
      const value = values[current.index];
      if (value === undefined && !defaults && !current.isContainer) continue;
      if (feature.isPlainAttribute && !markup && isPlainValue(current, value)) {
        feature.name ??= printer.name(current.name);
        printer.namedAttribute(feature.name, current.valueType.format(value));
      } else if (needsWriting(object, current, defaults)) {
        checkHasText(object, current);
        if (writeAttribute(writing, object, feature, markup)) continue;
        slots ??= [];
        slots.push(current);
      }
    }
    current = content;
    const text = content && needsWriting(object, content, false) && writing.values.feature(object, content);
    if (text) printer.text(text);
  } catch (problem) {
    writing.blame(problem, object, current);
  }
  const { mixed } = plan.binding;
  if (slots ? mixed && slots.includes(mixed) : writing.usesSchema && isBare(plan, markup)) printer.inline();
  return { object, markup, slots: slots ?? NO_SLOTS, slot: 0, item: 0 };
}

/** White space around a comment would be content, where a schema allows no children. */
function isBare({ binding: { contentKind } }: WritePlan, markup: ObjectMarkup | undefined): boolean {
  const isNil = markup?.attributes?.some(({ name }) => name === "xsi:nil") === true;
  return isNil || contentKind === "empty" || contentKind === "simple";
}

export function closeObject(writing: Writing, { object, markup, slots }: Frame): void {
  if (markup) for (const text of lastMarkup(object, markup, slots)) writing.printer.markup(text);
  writing.tags.close();
}

/** The comments of values that are gone or are attributes now, and then those at the object's end. */
function lastMarkup(object: EObject, markup: ObjectMarkup, written: readonly Slot[]): string[] {
  const left = [...(markup.values ?? [])].flatMap(([feature, values]) => {
    const slot = written.find((one) => one.feature === feature);
    return values.slice(slot ? (slot.many ? (readStored(object, slot) as unknown[]).length : 1) : 0);
  });
  return [...left.flatMap(({ before = [] }) => before), ...(markup.atEnd ?? [])];
}
