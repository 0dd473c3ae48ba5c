// An object is saved feature by feature, so its elements keep their order only if each is stored no earlier than the
// one before it.
import { type Diagnostic, type Position, quote, warning } from "../../../diagnostics/index.js";
import { type EObject, type Slot, storedList, xmlName } from "../../../ecore/index.js";
import { isFull, type Place } from "../../placement.js";
import { type Binding, spellingOf } from "../binding.js";

/** An object whose children are being read. */
export interface Progress {
  readonly object: EObject;
  readonly binding: Binding;
  /** The place of the child that is saved last so far. */
  latest: Place | undefined;
}

const storeOf = ({ slot, map }: Place): Slot => map ?? slot;

function hasRoom({ object, latest }: Progress, place: Place): boolean {
  const store = storeOf(place);
  // Links are stored only at the end of the file, so the object cannot tell.
  if (!store.many) return !latest || storeOf(latest) !== store;
  const { upperBound } = store.feature;
  return upperBound < 0 || storedList(object, store).length < upperBound;
}

export class Sequencer {
  readonly #choices = new Map<Binding, Map<Place, readonly Place[]>>();
  readonly #warned = new Set<Slot>();

  constructor(readonly report: (diagnostic: Diagnostic) => void) {}

  /** `usual` is where the element's name leads. Wildcards, or a subclass, may offer it `others`. */
  next(progress: Progress, usual: Place, others: () => readonly Place[], at: () => Position): Place {
    const { object, binding, latest } = progress;
    if (binding.mixed || spellingOf(usual.slot.feature).kind !== "element") return usual;
    const reached = latest ? binding.rankOf(storeOf(latest)) : 0;
    let chosen: Place | undefined;
    for (const place of this.#choicesFor(binding, usual, others)) {
      if (binding.rankOf(storeOf(place)) < reached) continue;
      chosen = place;
      if (hasRoom(progress, place)) break;
    }
    if (chosen) progress.latest = chosen;
    else if (latest && !isFull(object, usual) && !this.#warned.has(usual.slot)) {
      this.#warned.add(usual.slot);
      const [own, other] = [usual, latest].map(({ slot }) => quote(xmlName(slot.feature)));
      this.report(warning("misplaced-element", `${own} belongs before ${other}, and will be saved there.`, at()));
    }
    return chosen ?? usual;
  }

  #choicesFor(binding: Binding, usual: Place, others: () => readonly Place[]): readonly Place[] {
    const known = this.#choices.get(binding) ?? new Map<Place, readonly Place[]>();
    let choices = known.get(usual);
    if (!choices) {
      const all = [usual, ...others()];
      choices = all
        .filter((place, index) => all.findIndex((other) => storeOf(other) === storeOf(place)) === index)
        .sort((a, b) => binding.rankOf(storeOf(a)) - binding.rankOf(storeOf(b)));
      this.#choices.set(binding, known.set(usual, choices));
    }
    return choices;
  }
}
