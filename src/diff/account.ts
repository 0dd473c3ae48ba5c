// Objects that differ only in their links to one another can be paired in many ways. The way that needs the fewest
// edits is most likely what was done.
import type { EObject, Resource } from "../ecore/index.js";
import { byCause } from "./causes.js";
import { type Edit, EditFinder, type ValueEdit } from "./edits.js";
import { type Guess, Matcher } from "./match.js";
import { Side } from "./side.js";

/** One way to tell how the first model became the second. */
interface Account {
  readonly pairing: Matcher;
  readonly causes: Map<Edit, ValueEdit[]>;
}

/** How many objects all further guesses together may look at. */
const MOST_VISITS = 40_000;

export function shortestAccount(before: Resource<EObject>, after: Resource<EObject>): Account {
  const transients = new Set([...before.storedTransients, ...after.storedTransients].map(({ name }) => name));
  const accountFor = (guess?: Guess): Account => {
    const pairing = new Matcher(new Side(before, transients), new Side(after, transients), guess);
    pairing.run();
    return { pairing, causes: byCause(new EditFinder(pairing).edits, pairing) };
  };
  let best = accountFor();
  const { first, second } = best.pairing;
  const tries = Math.floor(MOST_VISITS / (first.objects.length + second.objects.length));
  if (best.causes.size <= 1 || tries === 0) return best;
  for (const guess of best.pairing.otherGuesses().slice(0, tries)) {
    const account = accountFor(guess);
    if (account.causes.size < best.causes.size) best = account;
    if (best.causes.size <= 1) break;
  }
  return best;
}
