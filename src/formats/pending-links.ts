import type { EObject, FeatureMapEntry } from "../ecore/index.js";
import type { Place } from "./placement.js";

const BATCH = 128;
const SEPARATOR = "\n";

export interface PendingLink {
  readonly owner: EObject;
  readonly place: Place;
  /** A fragment of this file, or the proxy for a link out of it; in the end, the object that it leads to. */
  target: string | EObject;
  /** Holds the link's place among the entries of a feature map. */
  readonly entry: { feature: FeatureMapEntry["feature"]; value: unknown } | undefined;
  /** Where the link stands, if it is an element of its own. */
  readonly offset: number | undefined;
}

/** A batch in a third of the memory, and in so few objects that the garbage collector has no work with it. */
interface Packed {
  readonly owners: readonly EObject[];
  readonly places: readonly Place[];
  readonly fragments: string;
  readonly offsets: readonly PendingLink["offset"][] | undefined;
}

function pack(links: PendingLink[]): PendingLink[] | Packed {
  if (links.some(({ target, entry }) => entry || typeof target !== "string" || target.includes(SEPARATOR)))
    return links;
  return {
    owners: links.map(({ owner }) => owner),
    places: links.map(({ place }) => place),
    fragments: links.map(({ target }) => target).join(SEPARATOR),
    offsets: links.some(({ offset }) => offset !== undefined) ? links.map(({ offset }) => offset) : undefined,
  };
}

function unpack({ owners, places, fragments, offsets }: Packed): PendingLink[] {
  return fragments.split(SEPARATOR).map((target, at) => ({
    owner: owners[at] as EObject,
    place: places[at] as Place,
    target,
    entry: undefined,
    offset: offsets?.[at],
  }));
}

/** The links of a file that wait for its end. */
export class PendingLinks {
  readonly #full: (PendingLink[] | Packed)[] = [];
  #last: PendingLink[] = [];

  get size(): number {
    return this.#full.length * BATCH + this.#last.length;
  }

  add(link: PendingLink): void {
    if (this.#last.push(link) < BATCH) return;
    this.#full.push(pack(this.#last));
    this.#last = [];
  }

  /** Takes them all out, in their order, a few at a time. */
  *drain(): Generator<PendingLink[]> {
    for (const batch of this.#full.splice(0)) yield Array.isArray(batch) ? batch : unpack(batch);
    yield this.#last.splice(0);
  }
}
