import { closest, count, didYouMean, error, type Position, quote, stepCounter, warning } from "../diagnostics/index.js";
import {
  type AnyClass,
  contentsOf,
  describeObject,
  detach,
  Ecore,
  type EObject,
  type FeatureTable,
  FragmentResolver,
  holds,
  isA,
  Link,
  labelOf,
  notePending,
  oppositeSlot,
  readStored,
  type Slot,
  storedList,
  storeValue,
  tableOf,
} from "../ecore/index.js";
import type { ReadContext } from "./format.js";
import { type PendingLink, PendingLinks } from "./pending-links.js";
import { instantiate, isFull, isWithin, type Place, placeOf, put, secondValue } from "./placement.js";
import { resolveUri, splitFragment } from "./uris.js";

/** Looking for a similar ID reads them all, so only the first few broken links get a suggestion. */
const SUGGESTIONS = 20;

/** Collects a file's links while it is read, and sets them all at its end. */
export class Linker {
  readonly #pending = new PendingLinks();
  readonly #isOwnLocation = new Map<string, boolean>();
  #suggestionsLeft = SUGGESTIONS;

  constructor(readonly context: ReadContext) {}

  /** The stand-in for the object that `written` names in another file. */
  proxy(written: string, slot: Slot, table: FeatureTable | undefined, owner: EObject, offset = owner.$offset): EObject {
    const declared = isA(slot.type, "EClass") ? slot.type : (Ecore.EObject as AnyClass);
    const proxy = instantiate(table ?? tableOf(declared), owner.$origin, offset);
    proxy.$proxy = new Link(written, this.context.resource);
    return proxy;
  }

  /** `written` is a fragment, with or without its `#`, or a URI. `table` is the class that the link claims. */
  add(owner: EObject, place: Place, written: string, table?: FeatureTable, offset?: number): void {
    const hash = written.indexOf("#");
    const target = hash <= 0 ? written.slice(hash + 1) : this.proxy(written, place.slot, table, owner, offset);
    this.addTarget(owner, place, target, offset);
  }

  addTarget(owner: EObject, place: Place, target: string | EObject, offset?: number): void {
    const entry = place.map ? { feature: place.slot.feature, value: null } : undefined;
    if (place.map) storeValue(owner, place.map, entry);
    this.#pending.add({ owner, place, target, entry, offset });
  }

  finish(roots: readonly EObject[]): FragmentResolver {
    const resolver = new FragmentResolver(roots);
    const twoWay: PendingLink[] = [];
    const moving: PendingLink[] = [];
    const step = stepCounter(`Linking ${this.context.resource.name}`, this.#pending.size);
    for (const links of this.#pending.drain()) {
      const targets = usualTargets(links, resolver);
      links.forEach((link, index) => {
        this.#set(link, targets[index] ?? this.#resolve(link, resolver), twoWay, moving);
        step();
      });
    }
    twoWay.forEach(completeOtherEnd);
    // Last, because moving an object changes the paths that the other links go by.
    for (const link of moving) {
      const { owner, place, target } = link;
      if (place.slot.containment) this.#nest(link, target as EObject, owner, place.slot);
      else if (readStored(owner, place.slot) !== target)
        this.#nest(link, owner, target as EObject, oppositeIn(target as EObject, place.slot));
    }
    if (moving.length > 0) this.context.resource.dropContainedRoots();
    return resolver;
  }

  #set(link: PendingLink, target: EObject | undefined, twoWay: PendingLink[], moving: PendingLink[]): void {
    const { owner, place, entry } = link;
    const { slot } = place;
    if (!target) return;
    link.target = target;
    if ((slot.containment || slot.isContainer) && !target.$proxy) moving.push(link);
    else if (entry) {
      entry.value = target;
      if (target.$proxy) notePending(owner, place.map as Slot);
    } else if (isFull(owner, place)) this.context.report(secondValue(owner, slot, this.#positionOf(link)));
    else {
      put(owner, place, target);
      if (slot.opposite) twoWay.push(link);
    }
  }

  #resolve(link: PendingLink, resolver: FragmentResolver): EObject | undefined {
    const { slot } = link.place;
    if (typeof link.target !== "string") {
      const { location, fragment } = splitFragment(link.target.$proxy?.written ?? "");
      const inside = this.#namesThisFile(location) ? resolver.resolve(fragment) : undefined;
      return inside?.$table.conformsTo(slot.type) ? inside : link.target;
    }
    const target = resolver.resolve(link.target);
    if (target?.$table.conformsTo(slot.type)) return target;
    // A link may name a whole file, and then has no `#`.
    if (!target && /^\.\.?\/|^[a-z][\w+.-]*:\//i.test(link.target))
      return this.proxy(link.target, slot, undefined, link.owner, link.offset);
    const start = `The link ${quote(link.target)} in ${quote(slot.name)}`;
    if (target) {
      const message = `${start} leads to ${describeObject(target)}, which is no ${quote(slot.type?.name ?? "")}.`;
      this.context.report(error("wrong-class", message, this.#positionOf(link)));
    } else {
      const hint = this.#suggestionsLeft-- > 0 ? suggest(link.target, slot, resolver) : undefined;
      this.context.report(
        error("broken-link", `${start} leads to nothing in this file.`, this.#positionOf(link), hint),
      );
    }
    return undefined;
  }

  #namesThisFile(location: string): boolean {
    const { uri } = this.context.resource;
    if (!this.#isOwnLocation.has(location)) this.#isOwnLocation.set(location, resolveUri(location, uri) === uri);
    return this.#isOwnLocation.get(location) === true;
  }

  /** Some tools list all objects as roots, and say by links what contains what. As in EMF, the link decides. */
  #nest(link: PendingLink, child: EObject, container: EObject, slot: Slot | undefined): void {
    if (child.$container === container && child.$containment?.feature === slot?.feature) return;
    const message = `This link puts ${describeObject(child)} into ${describeObject(container)}, but it is written elsewhere.`;
    if (!slot || link.entry || isFull(container, placeOf(slot)) || container === child || isWithin(container, child)) {
      this.context.report(error("wrong-container", message, this.#positionOf(link), "It cannot be moved there."));
      return;
    }
    if (child.$container) {
      this.context.report(warning("wrong-container", message, this.#positionOf(link), "It is moved there."));
      detach(child);
    }
    put(container, placeOf(slot), child);
  }

  #positionOf({ owner, place, offset }: PendingLink): Position {
    const feature = offset === undefined ? place.slot.feature : undefined;
    return owner.$origin?.locate(offset ?? owner.$offset, feature) ?? { file: this.context.resource.name };
  }
}

/**
 * The targets of those links that are a path of indexes to an object of the right class. Targets lie all over the
 * memory, and in a loop of its own the processor fetches several at once.
 */
function usualTargets(links: readonly PendingLink[], resolver: FragmentResolver): (EObject | undefined)[] {
  const targets = links.map(({ target }) => (typeof target === "string" ? resolver.followIndexes(target) : undefined));
  const areLocal = targets.map((target) => target?.$proxy === null);
  return links.map(({ place }, index) => {
    const target = targets[index];
    return areLocal[index] && target?.$table.conformsTo(place.slot.type) ? target : undefined;
  });
}

function oppositeIn(container: EObject, { opposite }: Slot): Slot | undefined {
  return opposite ? container.$table.slotOf(opposite) : undefined;
}

/** A file may give only one end of a link. Where its two ends disagree, both stay, and validation says so. */
function completeOtherEnd({ owner, place, target: end }: PendingLink): void {
  const target = end as EObject;
  const back = oppositeSlot(place.slot, target);
  const isMissing = back && (back.many ? !holds(storedList(target, back), owner) : !target.$values[back.index]);
  if (isMissing) storeValue(target, back, owner);
}

function suggest(fragment: string, slot: Slot, resolver: FragmentResolver): string | undefined {
  if (!fragment.startsWith("/")) {
    const fitting = [...resolver.ids].filter(([, object]) => object.$table.conformsTo(slot.type));
    // A space would part two links.
    const links = fitting.map(([id]) => id.replaceAll(" ", "%20"));
    const parted = links.find((link) => link.split("%20").includes(fragment));
    return parted ? `Did you mean ${quote(parted)}? In XML, a space parts two links.` : didYouMean(fragment, links);
  }
  const segments = fragment.split("/");
  if (segments.length > 100) return undefined;
  const broken = segments.findIndex((_, at) => at > 0 && !resolver.resolve(segments.slice(0, at + 1).join("/")));
  const parent = broken > 1 ? resolver.resolve(segments.slice(0, broken).join("/")) : undefined;
  if (!parent) return `The file has ${count(resolver.roots.length, "root")}, counted from 0.`;
  const segment = segments[broken] ?? "";
  const [, name = "", rest = ""] = /^@([^.[]*)(.*)/s.exec(segment) ?? [];
  const feature = parent.$table.slotNamed(name);
  if (feature?.many) {
    const { length } = readStored(parent, feature) as unknown[];
    return `${describeObject(parent)} has ${count(length, "value")} in ${quote(name)}, counted from 0.`;
  }
  const meant = name
    ? closest(
        name,
        parent.$table.slots.map((other) => other.name),
      )
    : closest(segment, contentsOf(parent).map(labelOf));
  return meant && `Did you mean ${quote(segments.with(broken, name ? `@${meant}${rest}` : meant).join("/"))}?`;
}
