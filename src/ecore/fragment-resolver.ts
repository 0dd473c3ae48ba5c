import { asList, readStored } from "./access.js";
import { contentsOf, walk } from "./contents.js";
import { intrinsicId } from "./describe.js";
import type { FeatureMapEntry } from "./feature-map.js";
import { isA } from "./metaclasses.js";
import { EObject } from "./object.js";
import type { Slot } from "./slot.js";

const SLASH = 0x2f;
const KEY = /([^=,[]+)=(null|'[^']*'|"[^"]*"|\[[^\]]*\])/g;

function decodeSegment(text: string): string {
  try {
    return text.includes("%") ? decodeURIComponent(text) : text;
  } catch {
    return text;
  }
}

/** The children of a metamodel's element by the segment that names them: a name, or `%source%` for an annotation. */
export function namedChildren(parent: EObject): Map<string, EObject[]> {
  const children = new Map<string, EObject[]>();
  for (const child of contentsOf(parent)) {
    let name: string | undefined;
    if (isA(child, "ENamedElement")) name = child.name ?? "%";
    else if (isA(child, "EAnnotation")) name = `%${child.source ?? "%"}%`;
    if (name !== undefined && !children.get(name)?.push(child)) children.set(name, [child]);
  }
  return children;
}

/** The text of an object's value for a key attribute. */
export function keyTexts(object: EObject, name: string): string[] | null {
  const slot = object.$table.slotNamed(name);
  const value = slot ? readStored(object, slot) : null;
  return slot && value !== null ? asList(slot, value).map((item) => slot.valueType.format(item)) : null;
}

/** A list of children that paths have gone through. Its step is spelt `start` and then an index. */
interface Branch {
  readonly start: string;
  readonly members: readonly EObject[];
  /** By index, the list that the last path took below that member. It spares a look at the member. */
  below: (Branch | undefined)[] | undefined;
}

/** For a few characters, this is quicker than `startsWith`. */
function startsAt(text: string, at: number, start: string): boolean {
  if (at + start.length > text.length) return false;
  for (let index = 0; index < start.length; index++) {
    if (text.charCodeAt(at + index) !== start.charCodeAt(index)) return false;
  }
  return true;
}

/** Finds objects by ID or path. It indexes as it goes, so the model must not change while it is in use. */
export class FragmentResolver {
  #ids: Map<string, EObject> | undefined;
  readonly #named = new Map<EObject, Map<string, EObject[]>>();
  readonly #keyed = new Map<readonly unknown[], Map<string, Map<string, EObject>>>();
  readonly #views = new Map<EObject, Map<Slot, readonly unknown[]>>();
  /** The list that the last path took below the first root. */
  #top: Branch | undefined;
  readonly #branches = new Map<readonly EObject[], Branch>();
  readonly #starts = new Map<Slot, string>();

  constructor(readonly roots: readonly EObject[]) {}

  /** Each `xmi:id`, and each value of an ID attribute. Of two objects with one ID, the first has it. */
  get ids(): ReadonlyMap<string, EObject> {
    if (this.#ids) return this.#ids;
    const ids = new Map<string, EObject>();
    walk(this.roots, (object) => {
      if (object.$id !== null && ids.get(object.$id)?.$id !== object.$id) ids.set(object.$id, object);
      const id = intrinsicId(object);
      if (id !== undefined && !ids.has(id)) ids.set(id, object);
    });
    this.#ids = ids;
    return ids;
  }

  resolve(fragment: string): EObject | undefined {
    return this.followIndexes(fragment) ?? this.#resolveAny(fragment);
  }

  /** Reads the usual path, such as `//@shelves.3/@books.17`, in place. Gives up on anything else. */
  followIndexes(path: string): EObject | undefined {
    const { length } = path;
    if (length < 3 || path.charCodeAt(0) !== SLASH) return undefined;
    let above: Branch | undefined;
    let index = 0;
    for (let at = 1; ; ) {
      let branch = above ? above.below?.[index] : this.#top;
      if (!branch || !startsAt(path, at, branch.start)) branch = this.#branchAt(path, at, above, index);
      if (!branch) return undefined;
      const digits = at + branch.start.length;
      for (index = 0, at = digits; at < length; at++) {
        const code = path.charCodeAt(at);
        if (code === SLASH) break;
        if (code < 0x30 || code > 0x39) return undefined;
        index = 10 * index + code - 0x30;
      }
      if (at === digits || index >= branch.members.length) return undefined;
      if (at === length) return branch.members[index];
      above = branch;
    }
  }

  /** The list that `path` names at `at`, in the member of `above` at `index`, or else in the first root. */
  #branchAt(path: string, at: number, above: Branch | undefined, index: number): Branch | undefined {
    const owner = above ? above.members[index] : this.roots[0];
    const dot = path.startsWith("/@", at) ? path.indexOf(".", at) : -1;
    const slot = dot > 0 ? owner?.$table.slotNamed(path.slice(at + 2, dot)) : undefined;
    if (!slot?.many || !slot.containment || slot.view) return undefined;
    const members = owner?.$values[slot.index] as EObject[] | undefined;
    if (!members) return undefined;
    if (!this.#starts.has(slot)) this.#starts.set(slot, ["/@", slot.name, "."].join(""));
    const branch = this.#branches.get(members) ?? {
      start: this.#starts.get(slot) as string,
      members,
      below: undefined,
    };
    this.#branches.set(members, branch);
    if (!above) this.#top = branch;
    else {
      above.below ??= new Array(above.members.length);
      above.below[index] = branch;
    }
    return branch;
  }

  #resolveAny(fragment: string): EObject | undefined {
    // EMF allows a trailing `?query?`, which UML uses for a readable name.
    const query = fragment.endsWith("?") ? fragment.lastIndexOf("?", fragment.length - 2) : -1;
    const text = query > 0 ? fragment.slice(0, query) : fragment;
    if (!text.startsWith("/")) return this.ids.get(text) ?? this.ids.get(decodeSegment(text));
    let end = text.indexOf("/", 1);
    const first = text.slice(1, end < 0 ? undefined : end);
    let object = first.startsWith("?") ? this.ids.get(first.slice(1)) : this.roots[Number(first)];
    while (object && end >= 0) {
      const start = end + 1;
      end = text.indexOf("/", start);
      object = this.#step(object, text.slice(start, end < 0 ? undefined : end));
    }
    return object ?? this.ids.get(text);
  }

  #step(parent: EObject, segment: string): EObject | undefined {
    // emfjson goes through an entry of a feature map in two steps.
    if (parent.$containment?.view && [parent.$containment.name, "value"].includes(segment)) return parent;
    if (!segment.startsWith("@")) return isA(parent, "EModelElement") ? this.#byName(parent, segment) : undefined;
    const bracket = segment.endsWith("]") ? segment.indexOf("[") : -1;
    const dot = bracket < 0 ? segment.lastIndexOf(".") : -1;
    const index = dot < 0 ? Number.NaN : Number(segment.slice(dot + 1));
    const nameEnd = bracket >= 0 ? bracket : Number.isNaN(index) ? undefined : dot;
    const slot = parent.$table.slotNamed(segment.slice(1, nameEnd));
    if (!slot) return undefined;
    const values = this.#valuesOf(parent, slot);
    if (bracket >= 0) return slot.isReference ? this.#byKeys(values, segment.slice(bracket + 1, -1)) : undefined;
    const value = values[Number.isNaN(index) ? (slot.many ? -1 : 0) : index];
    const child = slot.isFeatureMap ? (value as FeatureMapEntry | undefined)?.value : value;
    return child instanceof EObject ? child : undefined;
  }

  #valuesOf(parent: EObject, slot: Slot): readonly unknown[] {
    if (!slot.view) return asList(slot, readStored(parent, slot));
    const views = this.#views.get(parent) ?? new Map<Slot, readonly unknown[]>();
    const values = views.get(slot) ?? asList(slot, readStored(parent, slot));
    this.#views.set(parent, views.set(slot, values));
    return values;
  }

  #byName(parent: EObject, segment: string): EObject | undefined {
    const children = this.#named.get(parent) ?? namedChildren(parent);
    this.#named.set(parent, children);
    const find = (text: string, index: number): EObject | undefined => {
      const source = /^%(.*)%$/s.exec(text)?.[1];
      return (children.get(decodeSegment(text)) ?? children.get(`%${decodeSegment(source ?? "?")}%`))?.[index];
    };
    const numbered = /^(.*)\.(\d+)$/s.exec(segment);
    return (numbered && find(numbered[1] as string, Number(numbered[2]))) || find(segment, 0);
  }

  #byKeys(list: readonly unknown[], predicate: string): EObject | undefined {
    const keys = Array.from(predicate.matchAll(KEY), ([, name = "", value = ""]) => {
      const texts = Array.from(value.matchAll(/'([^']*)'|"([^"]*)"/g), (text) =>
        decodeSegment(text[1] ?? text[2] ?? ""),
      );
      return { name, texts: value === "null" ? null : texts };
    });
    const names = keys.map((key) => key.name);
    const indexes = this.#keyed.get(list) ?? new Map<string, Map<string, EObject>>();
    const signature = (object: EObject): string => JSON.stringify(names.map((name) => keyTexts(object, name)));
    const index =
      indexes.get(names.join()) ?? new Map((list as EObject[]).toReversed().map((item) => [signature(item), item]));
    this.#keyed.set(list, indexes.set(names.join(), index));
    return index.get(JSON.stringify(keys.map((key) => key.texts)));
  }
}
