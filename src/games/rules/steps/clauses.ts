// The clauses that only arrange others: `let`, `if` and `for`.
import type { BoardGame } from "../../generated/board-game.js";
import { known } from "../code/build.js";
import { readAs, readTo } from "../expressions/evaluate.js";
import { checkUnused, naming, type Scope } from "../expressions/scope.js";
import { type ClassName, classOf, nameOf, narrowed } from "../outline.js";
import { frozen } from "../values/collections.js";
import { anyValueOf, asCollection } from "../values/derived.js";
import { held, type Value } from "../values/value.js";

export type Clause = BoardGame.Clause;
export type Leaf = (clause: Clause, scope: Scope) => void;

/** The classes of the clauses that do something, at any depth. */
export function leafClasses(clauses: readonly Clause[]): Set<ClassName> {
  const inner = (clause: Clause): readonly Clause[] | undefined => {
    const choice = narrowed(clause, "If");
    return choice ? [...choice.clauses, ...choice.otherwise] : narrowed(clause, "For")?.clauses;
  };
  const classes = clauses.flatMap((clause) =>
    inner(clause) ? [...leafClasses(inner(clause) ?? [])] : [classOf(clause)],
  );
  return new Set(classes.filter((name) => name !== "Let"));
}

/** Where the state may change afterwards, a value is worked out whole and at once. */
export function letValue(clause: BoardGame.Let, scope: Scope, stateChanges: boolean): Value {
  return readTo(clause, "value", scope, (value) => (stateChanges ? frozen : held)(scope.out, nameOf(clause), value));
}

/** Has `leaf` write each clause that does something, and gives the scope with the names of the outermost `let`s. */
export function walkClauses(
  clauses: readonly Clause[],
  start: Scope,
  leaf: Leaf,
  stateChanges: boolean,
): Scope | undefined {
  const { game, out } = start;
  let scope = start;
  const walkInner = (inner: readonly Clause[], within: Scope) => (): void =>
    void walkClauses(inner, within, leaf, stateChanges);
  const writeIf = (clause: BoardGame.If): void => {
    const { code } = readAs(clause, "test", scope, "Boolean");
    const [then, otherwise] = [walkInner(clause.clauses, scope), walkInner(clause.otherwise, scope)];
    if (known(code) !== undefined) checkUnused(scope, clause, known(code) ? otherwise : then);
    out.when(code, then, otherwise);
  };
  const writeFor = (clause: BoardGame.For): void => {
    const among = readTo(clause, "among", scope, (value) =>
      asCollection(out, stateChanges ? frozen(out, "among", value) : value),
    );
    const body = (item: Value): void => walkInner(clause.clauses, naming(scope, nameOf(clause), item))();
    if (among.items?.length === 0 && among.type.item !== "Any")
      checkUnused(scope, clause, () => body(anyValueOf(out, among.type.item)));
    among.each(body);
  };
  for (const clause of clauses) {
    const [binding, choice, loop] = [narrowed(clause, "Let"), narrowed(clause, "If"), narrowed(clause, "For")];
    if (binding) {
      const value = game.reporting(clause, () => letValue(binding, scope, stateChanges));
      // Without its name, all that follows would be wrong too.
      if (!value) return undefined;
      scope = naming(scope, nameOf(binding), value);
    } else game.reporting(clause, () => (choice ? writeIf(choice) : loop ? writeFor(loop) : leaf(clause, scope)));
  }
  return scope;
}
