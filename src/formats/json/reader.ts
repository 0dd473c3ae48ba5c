import { error, type Position, quote, type SourceText, stepCounter, warning } from "../../diagnostics/index.js";
import {
  type EObject,
  explicitLists,
  type FeatureTable,
  ownList,
  type Slot,
  slotFor,
  xmlDetail,
} from "../../ecore/index.js";
import type { ReadContext } from "../format.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";
import { Linker } from "../linker.js";
import { OpenFeatures, textFeature } from "../open-features.js";
import {
  badValue,
  classProblem,
  instantiate,
  noteTransient,
  type Place,
  placeOf,
  put,
  unknownFeature,
} from "../placement.js";
import { XmlLayout } from "../xml/layout.js";
import { ClassFinder } from "./class-finder.js";
import {
  CLASS_KEYS,
  expectedOf,
  ID_KEYS,
  mapEntryOf,
  parseScalar,
  slotForKey,
  TEXT_KEYS,
  XML_KEY,
} from "./conventions.js";
import { JsonOrigin } from "./origin.js";
import {
  isScalar,
  JsonDocument,
  type JsonMember,
  type JsonNode,
  type JsonObject,
  type JsonScalar,
  memberOf,
} from "./syntax.js";
import { headerIn, partOf, readXmlExtras } from "./xml-extras.js";

export function readJson(source: SourceText, context: ReadContext): void {
  const document = new JsonDocument(source);
  if (document.firstComment !== undefined) {
    const at = source.positionAt(document.firstComment);
    context.report(warning("json-comment", "JSON has no comments, so they will not be saved.", at));
  }
  new JsonReader(document, context).read(document.nodeAt(0));
}

/** Up to this many keys, comparing each with each is quicker than a set. */
const FEW_KEYS = 16;

function hasRepeatedKeys({ members }: JsonObject): boolean {
  if (members.length > FEW_KEYS) return new Set(members.map(({ key }) => key)).size < members.length;
  for (let index = 1; index < members.length; index++) {
    for (let other = 0; other < index; other++) if (members[other]?.key === members[index]?.key) return true;
  }
  return false;
}

const isOwnKey = (key: string): boolean =>
  CLASS_KEYS.includes(key) || ID_KEYS.includes(key) || key === XML_KEY || key === "$schema";

/** emfjson writes an entry of a feature map as `{ "title": … }`, or as `{ "featureName": "title", "value": … }`. */
function entryIn(node: JsonObject): JsonMember | undefined {
  const [name, value] = [memberOf(node, "featureName")?.value, memberOf(node, "value")];
  if (node.members.length === 2 && name?.kind === "string" && value) return { ...value, key: name.text };
  return node.members.length === 1 ? node.members[0] : undefined;
}

class JsonReader {
  readonly #origin: JsonOrigin;
  readonly #linker: Linker;
  readonly #classes: ClassFinder;
  readonly #open: OpenFeatures;
  /** Objects that are made and placed, but not filled yet. */
  readonly #unfilled: [EObject, JsonObject, depth: number][] = [];
  readonly #step: () => void;
  #depth = 0;

  constructor(
    document: JsonDocument,
    readonly context: ReadContext,
  ) {
    this.#origin = new JsonOrigin(document);
    this.#step = stepCounter(`Reading ${document.source.file}`);
    this.#linker = new Linker(context);
    this.#classes = new ClassFinder(context);
    this.#open = new OpenFeatures((namespace) => this.#classes.types.openPackageOf(namespace));
  }

  read(tree: JsonNode): void {
    const { resource } = this.context;
    const schema = partOf(tree, "$schema");
    if (schema?.kind === "string") this.#origin.schema = schema.text;
    for (const node of tree.kind === "array" ? tree.items : [tree]) {
      this.#classes.types.noteLocations(headerIn(partOf(node, XML_KEY)) ?? []);
      const root =
        node.kind === "object"
          ? this.#create(node, null)
          : this.#mismatch(node, "A model is an object, or a list of objects");
      if (root) resource.add(root);
      this.#fillAll();
    }
    this.#linker.finish([...resource.roots]);
    if (resource.layout instanceof XmlLayout) resource.layout.noteOrder();
  }

  /** Depth first, so that links are met in the order in which XML has them. */
  #fillAll(): void {
    const stack = this.#unfilled.splice(0);
    for (let next = stack.pop(); next; next = stack.pop()) {
      this.#fill(next[0], next[1], next[2]);
      for (let child = this.#unfilled.pop(); child; child = this.#unfilled.pop()) stack.push(child);
    }
    this.#depth = 0;
  }

  #at({ offset }: { offset: number }): Position {
    return this.#origin.source.positionAt(offset);
  }

  #mismatch(node: JsonNode, expectation: string): undefined {
    const found = isScalar(node) ? quote(node.text) : node.kind === "array" ? "a list" : "an object";
    this.context.report(error("bad-value", `${expectation}, not ${found}.`, this.#at(node)));
    return undefined;
  }

  #classMember(node: JsonObject): JsonMember | undefined {
    const member = memberOf(node, "$type") ?? memberOf(node, "eClass");
    return member?.value.kind === "string" ? member : undefined;
  }

  #namedClass(node: JsonObject, slot: Slot | null): FeatureTable | undefined | null {
    const value = this.#classMember(node)?.value;
    return value?.kind === "string" ? this.#classes.named(value.text, slot, () => this.#at(value)) : null;
  }

  #create(node: JsonObject, slot: Slot | null): EObject | undefined {
    const at = (): Position => this.#at(this.#classMember(node)?.value ?? node);
    const named = this.#namedClass(node, slot);
    const table =
      named === null
        ? this.#classes.implied(slot, () => node.members.map(({ key }) => key).filter((key) => !isOwnKey(key)), at)
        : named;
    const problem = table && classProblem(table, slot, at, '"eClass"');
    if (problem) this.context.report(problem);
    if (!table || problem) return undefined;
    if (this.#depth >= MAX_DEPTH) throw tooDeep(this.#at(node));
    const object = instantiate(table, this.#origin, node.offset);
    this.#unfilled.push([object, node, this.#depth + 1]);
    return object;
  }

  #fill(object: EObject, node: JsonObject, depth: number): void {
    this.#depth = depth;
    const table = object.$table;
    const classMember = this.#classMember(node);
    const seen = hasRepeatedKeys(node) ? new Set<string>() : undefined;
    this.#step();
    for (const member of node.members) {
      const { key, value } = member;
      const slot = member === classMember ? undefined : slotForKey(table, key);
      if (seen?.has(key))
        this.context.report(error("repeated-key", `The key ${quote(key)} is given twice.`, this.#at(member)));
      else if (member === classMember || (key === "$schema" && !slot)) continue;
      else if (slot) this.#readFeature(object, placeOf(slot), member);
      else if (key === XML_KEY) this.#readExtras(object, value);
      else if (ID_KEYS.includes(key) && isScalar(value)) this.#readId(object, value);
      else this.context.report(unknownFeature(table, key, this.#at(member), undefined, CLASS_KEYS));
      seen?.add(key);
    }
  }

  #readId(object: EObject, node: JsonScalar): void {
    // EMF.cloud gives an object without an ID its path.
    if (node.kind === "null" || node.text.startsWith("/")) return;
    object.$id ??= node.text;
    if (object.$id === node.text) return;
    const message = `This object already has the ID ${quote(object.$id)}, so it cannot have ${quote(node.text)}.`;
    this.context.report(error("repeated-key", message, this.#at(node)));
  }

  #readExtras(object: EObject, node: JsonNode): void {
    const { resource } = this.context;
    resource.layout ??= new XmlLayout();
    readXmlExtras(
      node,
      object,
      resource.layout as XmlLayout,
      (namespace, name) => this.#open.global("element", namespace, name),
      this.#mismatch.bind(this),
    );
  }

  #readFeature(owner: EObject, place: Place, member: JsonMember): void {
    const { slot, map } = place;
    const { value } = member;
    if (slot.transient) noteTransient(this.context.resource, place);
    if (!slot.many) this.#readItem(owner, place, value);
    else if (value.kind === "array") {
      if (slot.unsettable && !map) explicitLists.add(ownList(owner, slot));
      for (const item of value.items) this.#readItem(owner, place, item);
    } else if (value.kind === "object" && mapEntryOf(slot)) this.#readMap(owner, place, value);
    else if (value.kind !== "null") this.#readItem(owner, place, value);
  }

  #readMap(owner: EObject, place: Place, node: JsonObject): void {
    const { table, key, value } = mapEntryOf(place.slot) as NonNullable<ReturnType<typeof mapEntryOf>>;
    for (const member of node.members) {
      const entry = instantiate(table, this.#origin, member.offset);
      put(owner, place, entry);
      this.#readItem(entry, placeOf(key), { kind: "string", offset: member.offset, text: member.key });
      if (member.value.kind !== "null") this.#readFeature(entry, placeOf(value), member);
    }
  }

  #readItem(owner: EObject, place: Place, node: JsonNode): void {
    const { slot } = place;
    if (slot.isFeatureMap) this.#readEntry(owner, place.map ?? slot, node);
    else if (node.kind === "null") {
      const isValue = slot.isReference ? !slot.many || place.map : slot.unsettable || slot.valueType.zero === null;
      if (isValue && !slot.isContainer) put(owner, place, null);
      else if (slot.many && !slot.isReference)
        this.#mismatch(node, `Feature ${quote(slot.name)} takes ${expectedOf(slot)}`);
    } else if (slot.isReference) this.#readReference(owner, place, node);
    else if (!isScalar(node)) this.#mismatch(node, `Feature ${quote(slot.name)} takes ${expectedOf(slot)}`);
    else {
      const value = parseScalar(slot, node);
      if (value === undefined) this.context.report(badValue(slot, node.text, this.#at(node), expectedOf(slot)));
      else put(owner, place, value);
    }
  }

  #readReference(owner: EObject, place: Place, node: JsonNode): void {
    const { slot } = place;
    const link = node.kind === "object" ? memberOf(node, "$ref")?.value : node;
    if (slot.containment && node.kind === "object" && (!link || this.#hasRefFeature(node, slot))) {
      const child = this.#create(node, slot);
      if (child) put(owner, place, child);
    } else if (link?.kind !== "string" || (slot.containment && link === node)) {
      this.#mismatch(
        link ?? node,
        `Feature ${quote(slot.name)} takes ${slot.containment ? "an object" : 'a link, { "$ref": "…" }'}`,
      );
    } else {
      const table = (node.kind === "object" && this.#namedClass(node, slot)) || undefined;
      for (const extra of node.kind === "object" ? node.members : []) {
        if (extra.key !== "$ref" && !isOwnKey(extra.key)) {
          this.context.report(error("stray-key", `A link has no key ${quote(extra.key)}.`, this.#at(extra)));
        }
      }
      if (slot.containment) put(owner, place, this.#linker.proxy(link.text, slot, table, owner));
      else this.#linker.add(owner, place, link.text, table);
    }
  }

  /** Metamodels of JSON Schema and OpenAPI have a feature `$ref`, which makes no link. */
  #hasRefFeature(node: JsonObject, slot: Slot): boolean {
    const name = this.#classMember(node)?.value as JsonScalar | undefined;
    return this.#classes.peek(name?.text, slot)?.slotNamed("$ref") !== undefined;
  }

  #openSlot(table: FeatureTable, map: Slot, namespace: string, name: string): Slot | undefined {
    const kind = xmlDetail(map.feature, "kind") === "attributeWildcard" ? "attribute" : "element";
    const places = this.#open.placesFor(table, kind, namespace, name);
    return (places.find((place) => place.map === map) ?? places[0])?.slot;
  }

  /** `{ "title": … }` for a feature of the class, `{ "{namespace}name": … }` for any other, `{ "#text": … }`. */
  #readEntry(owner: EObject, map: Slot, node: JsonNode): void {
    const member = node.kind === "object" ? entryIn(node) : undefined;
    if (!member) {
      this.#mismatch(node, `Feature ${quote(map.name)} takes entries with one key each`);
      return;
    }
    const table = owner.$table;
    const [, namespace, name] = /^\{(.*)\}([\p{L}_][\p{L}\p{M}\d_.·-]*)$/u.exec(member.key) ?? [];
    const slot = Object.hasOwn(TEXT_KEYS, member.key)
      ? slotFor(table, textFeature(TEXT_KEYS[member.key as keyof typeof TEXT_KEYS]))
      : name
        ? this.#openSlot(table, map, namespace ?? "", name)
        : slotForKey(table, member.key);
    if (slot && !slot.isFeatureMap) this.#readItem(owner, { slot, map }, member.value);
    else this.context.report(unknownFeature(table, member.key, this.#at(member)));
  }
}
