import { error, quote } from "../../diagnostics/index.js";
import {
  describeObject,
  type EObject,
  type FeatureMapEntry,
  type FeatureTable,
  isSet,
  isXmlText,
  positionOf,
  type Resource,
  readStored,
  type Slot,
  slotFor,
  xmlName,
  xmlNamespace,
} from "../../ecore/index.js";
import type { WriteContext } from "../format.js";
import { MAX_INDENT } from "../limits.js";
import { isElsewhere, LinkSpeller } from "../link-speller.js";
import { checkHasText, needsWriting, savedSlots } from "../placement.js";
import { TextBuffer } from "../text-buffer.js";
import { CLASS_KEYS, classUri, formatScalar, freeKey, ID_KEYS, mapEntryOf, TEXT_KEYS, XML_KEY } from "./conventions.js";
import { XmlExtrasWriter } from "./xml-extras.js";

/** Finished text, or an object or list whose parts are worked out when the writer reaches it. */
type Piece = string | Group;

interface Group {
  readonly brackets: "{}" | "[]";
  parts(): Part[];
}

type Part = readonly [key: string | null, value: Piece];

export function writeJson(resource: Resource<EObject>, context: WriteContext): string[] {
  const speller = new JsonSpeller(resource, context);
  const roots = resource.roots.map((root) => speller.object(root, null));
  return print(roots.length === 1 ? (roots[0] as Piece) : list(roots), context);
}

function list(items: readonly Piece[]): Group {
  return { brackets: "[]", parts: () => items.map((item) => [null, item]) };
}

function print(root: Piece, { uri, drain }: WriteContext): string[] {
  const pieces: string[] = [];
  const buffer = new TextBuffer(uri, (piece) => (drain ? drain.add(piece) : pieces.push(piece)));
  const open: { parts: Part[]; next: number; close: string }[] = [];
  const indents = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => `\n${"  ".repeat(depth)}`);
  const newLine = (): string => indents[Math.min(open.length, MAX_INDENT)] as string;
  const start = (prefix: string, piece: Piece): void => {
    const parts = typeof piece === "string" ? [] : piece.parts();
    if (typeof piece === "string" || parts.length === 0)
      buffer.add(prefix + (typeof piece === "string" ? piece : piece.brackets));
    else {
      buffer.add(prefix + piece.brackets.charAt(0));
      open.push({ parts, next: 0, close: piece.brackets.charAt(1) });
    }
  };
  start("", root);
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const part = top.parts[top.next++];
    if (part)
      start(`${top.next > 1 ? "," : ""}${newLine()}${part[0] === null ? "" : `${JSON.stringify(part[0])}: `}`, part[1]);
    else {
      open.pop();
      buffer.add(newLine() + top.close);
    }
  }
  buffer.add("\n");
  buffer.flush();
  return pieces;
}

class JsonSpeller {
  readonly #links: LinkSpeller;
  readonly #extras: XmlExtrasWriter;
  readonly #classNames = new Map<FeatureTable, string>();

  constructor(
    resource: Resource<EObject>,
    readonly context: WriteContext,
  ) {
    this.#links = new LinkSpeller(resource, context);
    this.#extras = new XmlExtrasWriter(resource, context.uri);
  }

  #className(table: FeatureTable): string {
    const name = this.#classNames.get(table) ?? JSON.stringify(classUri(table.eClass));
    this.#classNames.set(table, name);
    return name;
  }

  object(object: EObject, containment: Slot | null): Group {
    const parts = (): Part[] => {
      const table = object.$table;
      const classKey = freeKey(CLASS_KEYS, table);
      const isImplied =
        table.eClass === containment?.type && classKey === CLASS_KEYS[0] && table.ecoreName !== "EObject";
      const found: Part[] = isImplied ? [] : [[classKey, this.#className(table)]];
      if (object.$id !== null) found.push([freeKey(ID_KEYS, table), JSON.stringify(object.$id)]);
      const extras = this.#extras.of(object);
      if (extras) found.push([XML_KEY, JSON.stringify(extras)]);
      for (const slot of savedSlots(table, this.#links.resource, !containment)) {
        if (!needsWriting(object, slot, this.context.defaults)) continue;
        if (table.slotNamed(slot.name) !== slot) this.#refuseNamesake(object, slot);
        checkHasText(object, slot);
        found.push([slot.name, this.#feature(object, slot)]);
      }
      return found;
    };
    return { brackets: "{}", parts };
  }

  #refuseNamesake(object: EObject, slot: Slot): void {
    const message = `${describeObject(object)} has two features named ${quote(slot.name)}, which JSON cannot tell apart.`;
    const hint = "Give one of the two features another name in the metamodel.";
    this.context.report(error("illegal-name", message, positionOf(object), hint));
  }

  #feature(object: EObject, slot: Slot): Piece {
    const value = readStored(object, slot);
    if (!slot.many) return this.#item(object, slot, value);
    const values = value as unknown[];
    if (!slot.isReference && !slot.isFeatureMap)
      return `[${values.map((item) => formatScalar(slot, item)).join(", ")}]`;
    return this.#map(slot, values as EObject[]) ?? list(values.map((item) => this.#item(object, slot, item)));
  }

  /** Undefined where the entries hold more than an object of keys and values can. */
  #map(slot: Slot, entries: readonly EObject[]): Group | undefined {
    const shape = mapEntryOf(slot);
    if (shape?.key.valueType.kind !== "string" || entries.length === 0) return undefined;
    const { table, key, value } = shape;
    const keys = entries.map((entry) => readStored(entry, key) as string | null);
    const isBare = (entry: EObject): boolean =>
      entry.$table === table &&
      entry.$id === null &&
      !isElsewhere(entry) &&
      !this.#extras.of(entry) &&
      !(isSet(entry, value) && readStored(entry, value) === null) &&
      table.slots.every((other) => other === key || other === value || other.isContainer || !isSet(entry, other));
    if (keys.includes(null) || new Set(keys).size < keys.length || !entries.every(isBare)) return undefined;
    const parts = (): Part[] =>
      entries.map((entry, at) => [keys[at] as string, isSet(entry, value) ? this.#feature(entry, value) : "null"]);
    return { brackets: "{}", parts };
  }

  #item(owner: EObject, slot: Slot, value: unknown): Piece {
    if (slot.isFeatureMap) return this.#entry(owner, value as FeatureMapEntry);
    if (!slot.isReference || value === null) return formatScalar(slot, value);
    const target = value as EObject;
    if (slot.containment && !isElsewhere(target)) return this.object(target, slot);
    const type = target.$table.eClass === slot.type ? "" : `"eClass": ${this.#className(target.$table)}, `;
    const link = this.#links.spell(owner, slot, target);
    // The name of a whole file would be read as an ID.
    const isBareFile = target.$proxy && !slot.containment && !/^\.{0,2}\/|[#:]/.test(link);
    return `{ ${type}"$ref": ${JSON.stringify(isBareFile ? `./${link}` : link)} }`;
  }

  #entry(owner: EObject, { feature, value }: FeatureMapEntry): Piece {
    const textKey = isXmlText(feature)
      ? Object.entries(TEXT_KEYS).find(([, name]) => name === feature.name)?.[0]
      : undefined;
    const key =
      textKey ??
      (owner.$table.slotOf(feature) ? (feature.name ?? "") : `{${xmlNamespace(feature)}}${xmlName(feature)}`);
    const piece = this.#item(owner, slotFor(owner.$table, feature), value);
    return typeof piece === "string"
      ? `{ ${JSON.stringify(key)}: ${piece} }`
      : { brackets: "{}", parts: () => [[key, piece]] };
  }
}
