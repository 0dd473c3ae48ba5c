import { error, type Position, quoteList } from "../../diagnostics/index.js";
import {
  type AnyClass,
  classesOf,
  Ecore,
  type EObject,
  type EPackage,
  type FeatureTable,
  FragmentResolver,
  isA,
  isConcrete,
  resourceOf,
  type Slot,
  tableOf,
} from "../../ecore/index.js";
import type { ReadContext } from "../format.js";
import { concreteSubclasses } from "../placement.js";
import { TypeFinder } from "../type-finder.js";
import { splitFragment } from "../uris.js";

/** Finds the class of a JSON object: by its `eClass`, whole or shortened, or else by its place and its keys. */
export class ClassFinder {
  readonly types: TypeFinder;
  readonly #byUri = new Map<string, FeatureTable>();
  readonly #declared = new Map<Slot, FeatureTable>();
  readonly #candidates = new Map<Slot, FeatureTable[]>();

  constructor(readonly context: ReadContext) {
    this.types = new TypeFinder(context);
  }

  named(text: string, slot: Slot | null, at: () => Position): FeatureTable | undefined {
    const known = this.#byUri.get(text);
    if (known) return known;
    const { location, name, type } = this.#lookUp(text, slot);
    if (!isA(type, "EClass")) {
      this.context.report(this.types.notFound(location, name, at()));
      return undefined;
    }
    if (location) this.#byUri.set(text, tableOf(type));
    return tableOf(type);
  }

  /** The class that is named, or else declared. Nothing is reported. */
  peek(text: string | undefined, slot: Slot): FeatureTable | undefined {
    const type = text === undefined ? slot.type : this.#lookUp(text, slot).type;
    return isA(type, "EClass") ? tableOf(type) : undefined;
  }

  #lookUp(text: string, slot: Slot | null): { location: string; name: string; type: EObject | undefined } {
    const { location, fragment } = text.includes("#") ? splitFragment(text) : { location: "", fragment: text };
    const name = fragment.slice(fragment.lastIndexOf("/") + 1);
    const type = location ? this.#inMetamodel(location, fragment, name) : this.types.find("", name, slot?.type ?? null);
    return { location, name, type };
  }

  #inMetamodel(location: string, fragment: string, name: string): EObject | undefined {
    const ePackage: EPackage | undefined = this.types.packageOf(location, name);
    const file = ePackage ? resourceOf(ePackage) : this.context.importMetamodel(location);
    return (ePackage && new FragmentResolver([ePackage]).resolve(fragment)) ?? file?.find(fragment);
  }

  /** For an object without `eClass`, whose features `keysOf` names. */
  implied(slot: Slot | null, keysOf: () => readonly string[], at: () => Position): FeatureTable | undefined {
    const known = slot && this.#declared.get(slot);
    if (known) return known;
    const declared = isA(slot?.type, "EClass") && slot.type !== Ecore.EObject ? slot.type : undefined;
    if (slot && declared && isConcrete(declared)) return this.#declared.set(slot, tableOf(declared)).get(slot);
    const keys = keysOf();
    const shared = (table: FeatureTable): number => keys.filter((key) => table.slotNamed(key)).length;
    let nearest: FeatureTable[] = [];
    for (const candidates of this.#candidateGroups(slot, declared, keys)) {
      const most = Math.max(0, ...candidates.map(shared));
      const best = candidates.filter((table) => shared(table) === most);
      // Where one class of the best is the supertype of the rest, no key calls for more than it.
      const general = best.find((table) => best.every((other) => other.conformsTo(table.eClass)));
      if (general && (declared || 2 * most > keys.length)) return general;
      if (nearest.length === 0 && (declared || most > 0)) nearest = best;
    }
    const hint =
      nearest.length > 0 ? `It may be ${quoteList(nearest.map(({ name }) => name))}.` : "Name its metamodel with -m.";
    this.context.report(
      error("missing-class", 'The class of this object is not clear: give it an "eClass".', at(), hint),
    );
    return undefined;
  }

  *#candidateGroups(
    slot: Slot | null,
    declared: AnyClass | undefined,
    keys: readonly string[],
  ): Generator<FeatureTable[]> {
    if (slot && declared) {
      const candidates = this.#candidates.get(slot) ?? concreteSubclasses(declared).map(tableOf);
      this.#candidates.set(slot, candidates);
      yield candidates;
    } else
      for (const packages of this.types.scopes(null, keys)) yield classesOf(packages).filter(isConcrete).map(tableOf);
  }
}
