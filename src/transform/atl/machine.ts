// Eclipse has two virtual machines for ATL, which give the same text different meanings. All their differences are
// named here; no other file asks which machine it is.
import { annotations } from "./syntax/header.js";

/** What EMFTVM does and EMFVM, the classic engine, does not. */
const EMFTVM = {
  /** The module's attributes are worked out on first use, not at the start. */
  defersAttributes: true,
  /** `using` runs with the bindings, not at the match. */
  defersVariables: true,
  /** `do` blocks run after all bindings, not each after its own. */
  defersActions: true,

  /** A binding or an assignment replaces the feature's value, where it would append. `<:=` then means: do not resolve. */
  bindingReplaces: true,
  /** An assignment in `do` resolves sources. */
  assignmentResolves: true,
  /** A cross-reference into another model is kept, not dropped. */
  keepsForeignLinks: true,
  /** A child that makes way for another always becomes a root. */
  keepsDisplaced: true,
  ignoresReverseBindings: true,
  honoursMapsTo: true,
  /** `-- @extends`, `-- @recursive` and `-- @distinct`. */
  honoursRuleComments: true,

  /** A lazy rule gives OclUndefined unless its types and its guard hold. */
  checksLazyRules: true,
  /** A lazy rule gives the value of its `do` block, not its first target. */
  lazyRuleGivesAction: true,
  /** A unique lazy rule compares all of its arguments, not the first alone. */
  comparesAllArguments: true,

  /** A parent's `do` runs before its subrule's. */
  inheritsActions: true,
  /** The bindings of a parent rule run before those of its subrule. */
  parentBindingsFirst: true,
  /** Subrules are tried in their order, guarded or not, until one applies. */
  triesAllSubrules: true,
  subrulesAddSources: true,

  /** In refining mode a target of another class replaces its source, and a source without a target is deleted. */
  refinesByReplacing: true,
  /** In refining mode, expressions see what the rules make. */
  showsRefinements: true,
  /** `allInstances()` is a Sequence of the inputs' objects, without targets and metamodels. */
  listsInputsOnly: true,

  /** `and`, `or`, `implies`, `exists` and `forAll` stop once the answer is known. */
  shortCircuits: true,
  /** `select` and `sortedBy` keep to OCL's kinds of collection, and `collect` on a Set gives a Bag; not a Sequence. */
  keepsCollectionKinds: true,
  /** The sum of nothing is 0, not OclUndefined. */
  emptySumIsZero: true,
  /** `1 = 1.0` is false. */
  integersAreNoReals: true,
  /** `indexOf` counts from 1, and `replaceAll` takes a pattern. */
  hasOclStrings: true,
  /** `Set{#a}` and `Tuple{'x'=1}`, not `Set {a}` and `Tuple {x = 1}`. */
  printsTightly: true,
};

export type Machine = Readonly<typeof EMFTVM>;

const EMFVM = Object.fromEntries(Object.keys(EMFTVM).map((trait) => [trait, false])) as Machine;

export function machineOf(text: string): Machine {
  return annotations(text, "atlcompiler")[0]?.toLowerCase() === "emftvm" ? EMFTVM : EMFVM;
}
