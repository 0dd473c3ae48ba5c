import { error, quote } from "../diagnostics/index.js";
import { describeObject, type EObject, FragmentNamer, positionOf, type Resource, type Slot } from "../ecore/index.js";
import type { WriteContext } from "./format.js";
import { rebase, relativeUri, splitFragment } from "./uris.js";

/** Spells the links of a resource that is being written. */
export class LinkSpeller {
  readonly #namer = new FragmentNamer();
  #lastTarget: EObject | undefined;
  #lastHome: Resource<EObject> | null = null;

  constructor(
    readonly resource: Resource<EObject>,
    readonly context: WriteContext,
  ) {}

  isLocal(target: EObject): boolean {
    return target.$proxy === null && this.#homeOf(target) === this.resource;
  }

  /** Writers ask several things about one target in a row. */
  #homeOf(target: EObject): Resource<EObject> | null {
    if (target !== this.#lastTarget) {
      this.#lastTarget = target;
      this.#lastHome = this.#namer.resourceOf(target);
    }
    return this.#lastHome;
  }

  /** A fragment for a target in this file, or else a URI with one. */
  spell(owner: EObject, slot: Slot, target: EObject): string {
    if (target.$proxy) return this.#moved(target.$proxy.written, target.$proxy.from);
    const home = this.#homeOf(target);
    if (!home) {
      const message = `Feature ${quote(slot.name)} of ${describeObject(owner)} refers to ${describeObject(target)}, which is in no model.`;
      const hint =
        "Put that object in a container, or take it away with deleteObjects(), which also clears links to it.";
      this.context.report(error("dangling-link", message, positionOf(owner, slot.feature), hint));
      return "";
    }
    const fragment = this.#namer.fragmentOf(target, home);
    if (home === this.resource) return fragment;
    const written = this.resource.linkSpellings.get(home);
    if (written !== undefined) return this.#moved(`${written}#${fragment}`, this.resource);
    return `${home.isShared ? home.uri : relativeUri(home.uri, this.context.uri)}#${fragment}`;
  }

  /** A namespace without a scheme looks like a relative path, but means the same in any folder. */
  #moved(written: string, from: Resource<EObject>): string {
    const moved = rebase(written, from.uri, this.context.uri);
    return moved !== written && from.owner?.findPackage(splitFragment(written).location, from.uri) ? written : moved;
  }
}

/** A child that has a file of its own is written as a link. */
export function isElsewhere(child: EObject): boolean {
  return child.$proxy !== null || child.$resource !== null;
}
