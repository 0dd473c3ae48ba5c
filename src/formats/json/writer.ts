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
import { checkHasText, isPlainValue, needsWriting, savedSlots } from "../placement.js";
import { TextBuffer } from "../text-buffer.js";
import { rebase } from "../uris.js";
import { CLASS_KEYS, classUri, formatScalar, freeKey, ID_KEYS, mapEntryOf, TEXT_KEYS, XML_KEY } from "./conventions.js";
import { JsonOrigin } from "./origin.js";
import { XmlExtrasWriter } from "./xml-extras.js";

/** Finished text, or an object or list whose parts are worked out when the writer reaches it. */
type Piece = string | Group;

interface Group {
  readonly brackets: "{}" | "[]";
  parts(): Part[];
}

/** `lead` is "" in a list, and the key with its colon in an object. */
type Part = readonly [lead: string, value: Piece];

const leadOf = (key: string): string => `${JSON.stringify(key)}: `;

/** What writing the instances of one class needs, looked up once. */
interface Plan {
  readonly classPart: Part;
  /** Whether the class goes without saying where a feature declares it. */
  readonly canBeImplied: boolean;
  readonly features: readonly { readonly slot: Slot; readonly lead: string; readonly isHidden: boolean }[];
}

export function writeJson(resource: Resource<EObject>, context: WriteContext): string[] {
  const speller = new JsonSpeller(resource, context);
  const roots = resource.roots.map((root) => speller.object(root, null));
  return print(roots.length === 1 ? (roots[0] as Piece) : list(roots), context);
}

function list(items: readonly Piece[]): Group {
  return { brackets: "[]", parts: () => items.map((item) => ["", item]) };
}

function print(root: Piece, { uri, drain }: WriteContext): string[] {
  const pieces: string[] = [];
  const buffer = new TextBuffer(uri, (piece) => (drain ? drain.add(piece) : pieces.push(piece)));
  const open: { parts: Part[]; next: number; close: string }[] = [];
  const indents = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => `\n${"  ".repeat(depth)}`);
  const newLine = (): string => indents[Math.min(open.length, MAX_INDENT)] as string;
  const start = (prefix: string, piece: Piece): void => {
    if (typeof piece === "string") {
      buffer.add(prefix + piece);
      return;
    }
    const parts = piece.parts();
    if (parts.length === 0) buffer.add(prefix + piece.brackets);
    else {
      buffer.add(prefix + piece.brackets.charAt(0));
      open.push({ parts, next: 0, close: piece.brackets.charAt(1) });
    }
  };
  start("", root);
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const part = top.parts[top.next++];
    if (part) start((top.next > 1 ? "," : "") + newLine() + part[0], part[1]);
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
  readonly #plans = new Map<FeatureTable, Plan>();
  readonly #classNames = new Map<FeatureTable, string>();

  constructor(
    resource: Resource<EObject>,
    readonly context: WriteContext,
  ) {
    this.#links = new LinkSpeller(resource, context);
    this.#extras = new XmlExtrasWriter(resource, context.uri);
  }

  #className(table: FeatureTable): string {
    if (!this.#classNames.has(table)) this.#classNames.set(table, JSON.stringify(classUri(table.eClass)));
    return this.#classNames.get(table) as string;
  }

  #planOf(table: FeatureTable, isRoot: boolean): Plan {
    const known = isRoot ? undefined : this.#plans.get(table);
    if (known) return known;
    const classKey = freeKey(CLASS_KEYS, table);
    const plan: Plan = {
      classPart: [leadOf(classKey), this.#className(table)],
      canBeImplied: classKey === CLASS_KEYS[0] && table.ecoreName !== "EObject",
      features: savedSlots(table, this.#links.resource, isRoot).map((slot) => ({
        slot,
        lead: leadOf(slot.name),
        isHidden: table.slotNamed(slot.name) !== slot,
      })),
    };
    if (!isRoot) this.#plans.set(table, plan);
    return plan;
  }

  object(object: EObject, containment: Slot | null): Group {
    return { brackets: "{}", parts: () => this.#partsOf(object, containment) };
  }

  #partsOf(object: EObject, containment: Slot | null): Part[] {
    const { $table: table, $values: values } = object;
    const { classPart, canBeImplied, features } = this.#planOf(table, !containment);
    const found: Part[] = containment ? [] : this.#schemaOf(object);
    if (!canBeImplied || table.eClass !== containment?.type) found.push(classPart);
    if (object.$id !== null) found.push([leadOf(freeKey(ID_KEYS, table)), JSON.stringify(object.$id)]);
    const extras = this.#extras.of(object);
    if (extras) found.push([leadOf(XML_KEY), JSON.stringify(extras)]);
    for (const { slot, lead, isHidden } of features) {
      const isPlain = !slot.many && !slot.isReference && isPlainValue(slot, values[slot.index]);
      if (!isPlain && !needsWriting(object, slot, this.context.defaults)) continue;
      if (isHidden) this.#refuseNamesake(object, slot);
      if (!isPlain) checkHasText(object, slot);
      found.push([lead, isPlain ? formatScalar(slot, values[slot.index]) : this.#feature(object, slot)]);
    }
    return found;
  }

  #schemaOf({ $origin: origin, $table: table }: EObject): Part[] {
    const { roots, uri } = this.#links.resource;
    const isKept = origin instanceof JsonOrigin && roots.length === 1 && !table.slotNamed("$schema");
    const schema = isKept ? origin.schema : undefined;
    return schema === undefined ? [] : [[leadOf("$schema"), JSON.stringify(rebase(schema, uri, this.context.uri))]];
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
      entries.map((entry, at) => [
        leadOf(keys[at] as string),
        isSet(entry, value) ? this.#feature(entry, value) : "null",
      ]);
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
      : { brackets: "{}", parts: () => [[leadOf(key), piece]] };
  }
}
