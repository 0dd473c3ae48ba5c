import { readStored } from "./access.js";
import { intrinsicId } from "./describe.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { FragmentResolver, keyTexts, namedChildren } from "./fragment-resolver.js";
import { type EReference, isA } from "./metaclasses.js";
import type { EObject } from "./object.js";
import type { Resource } from "./resource.js";
import type { Slot } from "./slot.js";
import { storedList } from "./storage.js";

/** An ID that would be taken for a path, a file, a class or two links cannot serve as a link. */
const USABLE_ID = /^[^\s/#?%][^\s#?%]*$/;
/** Up to this length, searching a list is quicker than indexing it. */
const SHORT_LIST = 200;
const SHORT_WAY = 32;

function percentEncode(text: string, reserved: RegExp): string {
  return text.replace(reserved, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}

function quotedKey(text: string): string {
  return `'${percentEncode(text, /[^!-\uffff]|["#%&',/:<>[\]]/g)}'`;
}

/** Undefined where the list would have to be indexed. */
function quickIndexOf(members: readonly unknown[], child: EObject): number | undefined {
  if (members[child.$mark] === child) return child.$mark;
  return members.length <= SHORT_LIST ? members.indexOf(child) : undefined;
}

/** How the steps into one feature are spelt: what comes before an index, and the names of its keys. */
interface Step {
  readonly start: string;
  readonly keys: readonly string[];
}

/** A list of children whose paths are `start` and then an index. */
interface IndexedList {
  readonly slot: Slot;
  readonly members: readonly unknown[];
  readonly start: string;
}

/** Gives the path of `child` from that of its parent. */
type Extend = (path: string, parent: EObject, child: EObject) => string;

/** Gives objects the fragments that EMF would. It indexes as it goes, so the model must not change meanwhile. */
export class FragmentNamer {
  readonly #paths = new Map<EObject, string>();
  readonly #lists = new Map<EObject, IndexedList>();
  readonly #pathsById = new Map<EObject, string>();
  readonly #indexes = new Map<EObject | Resource<EObject>, Map<Slot | null, Map<unknown, number>>>();
  readonly #named = new Map<EObject, Map<string, EObject[]>>();
  readonly #resolvers = new Map<Resource<EObject>, FragmentResolver>();
  readonly #steps = new Map<Slot, Step>();
  readonly #homes = new Map<EObject, Resource<EObject> | null>();

  /** As the kernel's `resourceOf`, but it remembers long ways up, which keeps deep models linear. */
  resourceOf(object: EObject): Resource<EObject> | null {
    let top = object;
    let steps = 0;
    for (; !top.$resource && top.$container && !(steps > SHORT_WAY && this.#homes.has(top)); steps++)
      top = top.$container;
    const home = top.$resource ?? this.#homes.get(top) ?? null;
    if (steps > SHORT_WAY)
      for (let next = object; next !== top; next = next.$container as EObject) this.#homes.set(next, home);
    return home;
  }

  /** The ID if that leads back to the object, or else the path. */
  fragmentOf(object: EObject, resource = this.resourceOf(object)): string {
    const id = object.$id ?? intrinsicId(object);
    const isUsable =
      id !== undefined && resource && USABLE_ID.test(id) && this.#resolver(resource).ids.get(id) === object;
    if (isUsable) return id;
    if (!resource || id === undefined || USABLE_ID.test(id)) return this.pathOf(object);
    // An ID such as `a b` can still be the key of a step, which unlike an index survives an edit by hand.
    const extend: Extend = (path, parent, child) =>
      `${path}/${this.#idSegment(child, resource) ?? this.#segment(parent, child)}`;
    return this.#path(object, this.#pathsById, extend);
  }

  pathOf(object: EObject): string {
    const parent = object.$container;
    if (!parent || object.$resource) return this.#rootPath(object);
    // Most targets are leaves, and to remember each would cost more than its last step does.
    return (
      this.#inKnownList(object) ??
      this.#extend(this.#inKnownList(parent) ?? this.#path(parent, this.#paths, this.#extend), parent, object)
    );
  }

  #inKnownList(child: EObject): string | undefined {
    const known = child.$resource ? undefined : this.#lists.get(child.$container as EObject);
    if (known?.slot !== child.$containment) return undefined;
    const index = quickIndexOf(known.members, child);
    return index === undefined ? undefined : known.start + index;
  }

  readonly #extend: Extend = (path, parent, child) => {
    const segment = this.#segment(parent, child);
    const slot = child.$containment as Slot;
    const step = this.#steps.get(slot);
    const isByIndex = step?.keys.length === 0 && slot.many && !slot.view && !parent.$table.isMeta;
    if (isByIndex && parent.$table.slotOf(slot.feature) === slot)
      this.#lists.set(parent, { slot, members: storedList(parent, slot), start: `${path}/${step.start}` });
    return `${path}/${segment}`;
  };

  #path(object: EObject, known: Map<EObject, string>, extend: Extend): string {
    const below: EObject[] = [];
    let top = object;
    for (; !known.has(top) && top.$container && !top.$resource; top = top.$container) below.push(top);
    let path = known.get(top) ?? this.#rootPath(top);
    known.set(top, path);
    for (let child = below.pop(); child; child = below.pop()) {
      path = extend(path, child.$container as EObject, child);
      known.set(child, path);
    }
    return path;
  }

  /** EMF looks a key up in the class that the list declares, and needs no `eKeys` to read one. */
  #idSegment(child: EObject, resource: Resource<EObject>): string | undefined {
    const [slot, key, id] = [child.$containment as Slot, child.$table.idSlot, intrinsicId(child)];
    const isDeclared = key && isA(slot.type, "EClass") && slot.type.eIDAttribute === key.feature;
    if (!slot.many || slot.view || !isDeclared || !id || this.#resolver(resource).ids.get(id) !== child)
      return undefined;
    return `@${slot.name}[${key.name}=${quotedKey(id)}]`;
  }

  #resolver(resource: Resource<EObject>): FragmentResolver {
    let resolver = this.#resolvers.get(resource);
    if (!resolver) {
      resolver = new FragmentResolver(resource.roots);
      this.#resolvers.set(resource, resolver);
    }
    return resolver;
  }

  #rootPath(root: EObject): string {
    const resource = root.$resource;
    return resource && resource.roots.length > 1
      ? `/${this.#indexOf(resource, null, () => resource.roots, root)}`
      : "/";
  }

  #indexOf(
    owner: EObject | Resource<EObject>,
    slot: Slot | null,
    list: () => readonly unknown[],
    item: EObject,
  ): number {
    let index = this.#indexes.get(owner)?.get(slot);
    if (!index) {
      const items = list();
      if (items.length <= SHORT_LIST) return items.indexOf(item);
      index = new Map(items.map((member, at) => [member, at]));
      this.#indexes.set(owner, (this.#indexes.get(owner) ?? new Map()).set(slot, index));
    }
    return index.get(item) ?? -1;
  }

  #segment(parent: EObject, child: EObject): string {
    const byName = parent.$table.isMeta && isA(parent, "EModelElement") ? this.#nameSegment(parent, child) : undefined;
    if (byName !== undefined) return byName;
    const slot = parent.$table.slotOf((child.$containment as Slot).feature);
    if (!slot) return this.#entrySegment(parent, child);
    const step = this.#stepOf(slot);
    if (!slot.many) return step.start;
    const byKeys = step.keys.length > 0 ? this.#keySegment(parent, slot, step.keys, child) : undefined;
    if (byKeys !== undefined) return byKeys;
    const index = slot.view ? undefined : quickIndexOf(storedList(parent, slot), child);
    return step.start + (index ?? this.#indexOf(parent, slot, () => readStored(parent, slot) as unknown[], child));
  }

  #stepOf(slot: Slot): Step {
    let step = this.#steps.get(slot);
    if (!step) {
      const keys = (slot.feature as EReference).eKeys.map((key) => key.name ?? "");
      step = { start: `@${slot.name}${slot.many ? "." : ""}`, keys };
      this.#steps.set(slot, step);
    }
    return step;
  }

  #nameSegment(parent: EObject, child: EObject): string | undefined {
    const encode = (text: string | null): string =>
      text === null ? "%" : percentEncode(text, /[^!-\uffff]|["#%&',/:<>]/g);
    let name: string;
    let segment: string;
    if (isA(child, "ENamedElement")) [name, segment] = [child.name ?? "%", encode(child.name)];
    else if (isA(child, "EAnnotation")) {
      name = `%${child.source ?? "%"}%`;
      segment = `%${child.source === null ? "%" : percentEncode(child.source, /[^!-\uffff]|["#%/<>?[\\\]^`{|}]/g)}%`;
    } else return undefined;
    // These would be read as another kind of segment.
    if (/^@|^$|\.\d+$/.test(segment)) return undefined;
    const children = this.#named.get(parent) ?? namedChildren(parent);
    this.#named.set(parent, children);
    const earlier = children.get(name)?.indexOf(child) ?? 0;
    return earlier > 0 ? `${segment}.${earlier}` : segment;
  }

  #keySegment(parent: EObject, slot: Slot, names: readonly string[], child: EObject): string | undefined {
    const resource = this.resourceOf(parent);
    if (!resource) return undefined;
    const keys = names.map((name) => {
      const texts = keyTexts(child, name)?.map(quotedKey);
      return `${name}=${!texts ? "null" : child.$table.slotNamed(name)?.many ? `[${texts.join()}]` : texts[0]}`;
    });
    const segment = `@${slot.name}[${keys.join()}]`;
    // Where keys repeat, only the index tells the objects apart.
    return this.#resolver(resource).resolve(`${this.pathOf(parent)}/${segment}`) === child ? segment : undefined;
  }

  /** A child under a feature of another class is found by its place in the feature map. */
  #entrySegment(parent: EObject, child: EObject): string {
    for (const map of parent.$table.contentSlots.filter((slot) => slot.isFeatureMap)) {
      const values = (): unknown[] => (readStored(parent, map) as FeatureMapEntry[]).map((entry) => entry.value);
      const index = this.#indexOf(parent, map, values, child);
      if (index >= 0) return `@${map.name}.${index}`;
    }
    return "@";
  }
}
