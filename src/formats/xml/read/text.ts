// What stands between the tags: text, comments and processing instructions. In mixed content, all are part of the model.
import { error, quote, quoteList } from "../../../diagnostics/index.js";
import { type AnyClass, create, tableOf } from "../../../ecore/index.js";
import { textFeature, xmlTypeClassifier } from "../../open-features.js";
import { put } from "../../placement.js";
import { NOT_BLANK } from "../characters.js";
import { type Frame, type ObjectFrame, type Reading, SKIPPED } from "./reading.js";

export function readText(reading: Reading, text: string, isCdata: boolean, offset: number): void {
  const frame = reading.frames[reading.frames.length - 1] as Frame;
  if (frame.kind === "value" || (frame.kind === "object" && frame.binding.simple)) frame.text += text;
  else if (frame.kind === "object" && frame.binding.mixed) addMixed(frame, isCdata ? "cDATA" : "text", text);
  else if (frame.kind === "skipped" || frame.kind === "extension" || !NOT_BLANK.test(text)) return;
  else if (frame.kind === "nil") refuseInNil(reading);
  else refuseText(reading, frame, text.trim(), offset);
}

export function readComment({ frames, waiting }: Reading, text: string): void {
  const frame = frames.at(-1);
  if (frame?.kind === "object" && frame.binding.mixed) addMixed(frame, "comment", text);
  else if (frame?.kind !== "extension") waiting.push(`<!--${text}-->`);
}

export function readInstruction({ frames, waiting }: Reading, target: string, data: string): void {
  const frame = frames.at(-1);
  if (frame?.kind === "object" && frame.binding.mixed) {
    const instruction = create(xmlTypeClassifier("ProcessingInstruction") as AnyClass, { target, data });
    addMixed(frame, "processingInstruction", instruction);
  } else if (frame?.kind !== "extension") waiting.push(`<?${target}${data && ` ${data}`}?>`);
}

function addMixed({ object, binding }: ObjectFrame, name: Parameters<typeof textFeature>[0], value: unknown): void {
  const feature = textFeature(name);
  const slot = tableOf(feature.$container as AnyClass).requireSlot(feature);
  put(object, { slot, map: binding.mixed ?? null }, value);
}

function refuseText({ source, context }: Reading, frame: Frame, text: string, offset: number): void {
  const at = source.positionAt(offset + Math.max(0, source.slice(offset, offset + 10_000).search(NOT_BLANK)));
  const other = frame.kind === "link" ? "A link" : "xmi:XMI";
  const holder = frame.kind === "object" ? `Class ${quote(frame.object.$table.name)}` : other;
  const slots = frame.kind === "object" ? frame.object.$table.slots : [];
  const names = slots.filter((slot) => !slot.isReference && !slot.transient).map((slot) => slot.name);
  const hint =
    names.length > 0 ? `Give it in an element that is named after its feature: ${quoteList(names)}.` : undefined;
  if (frame.kind === "object") frame.isEmpty = false;
  context.report(error("stray-text", `${holder} has no place for the text ${quote(text)}.`, at, hint));
}

export function refuseInNil(reading: Reading): Frame {
  reading.refuse("not-nillable", "An element that is nil must be empty.");
  return SKIPPED;
}
