// The clauses that do something to the state.
import { count, quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { expressionOf } from "../../text/fragments.js";
import { type Code, call, conditional, differs, equal, FALSE, known, named, not, or } from "../code/build.js";
import { readAs, readTo } from "../expressions/evaluate.js";
import { moverIn, present, type Scope } from "../expressions/scope.js";
import { asText } from "../expressions/texts.js";
import { conformed, declaredType } from "../expressions/written-types.js";
import { Misuse } from "../misuse.js";
import { type Classes, type ClassName, classOf, nameOf, placeOf, RESULTS } from "../outline.js";
import { pieceOf } from "../state.js";
import { isNeutral } from "../symbols.js";
import { isValueType, wrongType } from "../values/types.js";
import { held, type Scalar, type Value } from "../values/value.js";
import { VariableWriter } from "../variable-writer.js";
import { variableNamed } from "../variables.js";
import { type Clause, walkClauses } from "./clauses.js";
import { writeResult } from "./goals.js";
import { writeAgain } from "./offers.js";
import { raise } from "./reactions.js";
import { forbidUnless, type Run, reasonFor } from "./run.js";

type Effect<Name extends ClassName> = (clause: Classes[Name], scope: Scope, run: Run) => void;

const cellIn = (clause: Clause, feature: string, scope: Scope): Code =>
  scope.out.hold("cell", readAs(clause, feature, scope, "Cell").code);

function condition(verb: string): (clause: BoardGame.Condition, scope: Scope, run: Run) => void {
  return (clause, scope, { mode, member }) => {
    if (mode === "turn")
      throw new Misuse(
        "There is no step to forbid here.",
        "Time the rule 'before' or 'after' an action, or test with 'when'.",
      );
    if (mode === "taking") return;
    forbidUnless(
      readAs(clause, "test", scope, "Boolean").code,
      scope,
      member,
      reasonFor(member, `${verb} ${quote(clause.test)}`, clause.documentation),
    );
  };
}

function put(clause: BoardGame.Put, scope: Scope): void {
  const { game, out } = scope;
  const kind = out.hold("kind", readAs(clause, "element", scope, "Kind").code);
  const target = cellIn(clause, "cell", scope);
  const neutral = game.outline.kinds.flatMap((one, index) => (isNeutral(one) ? [index + 1] : []));
  const given = expressionOf(clause, "owner") && readAs(clause, "owner", scope, "Player").code;
  const owner = conditional(or(...neutral.map((one) => equal(kind, one))), 0, given ?? moverIn(scope).code);
  if (given && !known(given) && !neutral.includes(known(kind) ?? 0)) game.mayPutUnowned = true;
  out.when(differs(kind, 0), () => out.run(call("putPiece", target, pieceOf(kind, owner))));
}

function update(clause: BoardGame.Update, scope: Scope, change: (writer: VariableWriter, value: Value) => void): void {
  const { game, out } = scope;
  const variable = variableNamed(game, nameOf(present(clause.variable, clause, "variable")));
  const { name, per } = variable;
  const isGiven = !!expressionOf(clause, "holder");
  if (per === "game" && isGiven)
    throw new Misuse(`There is one ${quote(name)} for the whole game.`, `Write '${name}' alone.`);
  if (per === "cell" && !isGiven)
    throw new Misuse(`Each cell has its own ${quote(name)}.`, `Say whose, as in 'c.${name}'.`);
  const whose = isGiven
    ? readAs(clause, "holder", scope, per === "cell" ? "Cell" : "Player")
    : per === "player"
      ? moverIn(scope)
      : undefined;
  const holder = whose && held(out, "holder", whose);
  const writer = (): VariableWriter => new VariableWriter(game, variable, holder, placeOf(clause, "value"));
  out.when(differs(holder?.code ?? 1, 0), () => readTo(clause, "value", scope, (value) => change(writer(), value)));
}

function raiseEvent(clause: BoardGame.Raise, scope: Scope, { mode }: Run): void {
  const { game, out } = scope;
  const event = present(clause.event, clause, "event");
  if (clause.arguments.length !== event.parameters.length)
    throw new Misuse(
      `The event ${quote(event.name)} takes ${count(event.parameters.length, "argument")}, but is given ${clause.arguments.length}.`,
    );
  const given = event.parameters.map((parameter, index) => {
    const simple = (value: Value): Scalar => {
      if (!isValueType(value.type)) throw wrongType("a single value", value.type);
      return conformed(out, value, declaredType(parameter)) as Scalar;
    };
    return held(out, nameOf(parameter), readTo(clause, "arguments", scope, simple, index));
  });
  const raised = raise(game, event, moverIn(scope), given, mode);
  if (mode === "trial") out.when(not(raised), () => out.return(FALSE));
  else out.run(raised);
}

const end = (clause: BoardGame.Result, scope: Scope, { member }: Run): void => writeResult(clause, scope, member);

const standing = (): void => {
  throw new Misuse("This holds for whole plays, so it belongs in a rule with no trigger.");
};

/** These decide nothing about whether a step is legal. */
export const IDLE_IN_TRIAL: readonly ClassName[] = ["Say", "Again", "Goto", "GiveTurn", ...RESULTS];

const EFFECTS: { readonly [Name in ClassName]?: Effect<Name> } = {
  Require: condition("requires"),
  Ensure: condition("ensures"),
  Always: condition("always needs"),
  Put: put,
  Move: (clause, scope) =>
    scope.out.run(call("movePiece", cellIn(clause, "source", scope), cellIn(clause, "target", scope))),
  Remove: (clause, scope) => scope.out.run(call("removePiece", cellIn(clause, "cell", scope))),
  Assign: (clause, scope) => update(clause, scope, (writer, value) => writer.assign(value)),
  TakeOut: (clause, scope) => update(clause, scope, (writer, value) => writer.takeOut(value)),
  GiveTurn: (clause, scope) =>
    scope.out.run(call("update", named("NEXT_MOVER"), readAs(clause, "player", scope, "Player").code)),
  Goto: (clause, { game, out }) =>
    out.run(
      call("update", named("NEXT_LEVEL"), game.outline.levelNumber(nameOf(present(clause.level, clause, "level")))),
    ),
  Say: (clause, scope) =>
    scope.out.when(named("isLive"), () =>
      scope.out.run(call("say", readTo(clause, "text", scope, (value) => asText(value, scope.game)).code)),
    ),
  Raise: raiseEvent,
  Again: (clause, scope, { mode }) => {
    if (mode === "turn")
      throw new Misuse("There is no play to go on with here.", "Use 'again' in an action, or in a rule 'after' one.");
    writeAgain(clause, scope);
  },
  Win: end,
  Lose: end,
  Draw: end,
  Most: end,
  Choose: () => {
    throw new Misuse(
      "A choice stands at the start of an action, before any effect.",
      "For a choice that follows from an effect, use 'again'.",
    );
  },
  Prefer: standing,
  PreferMin: standing,
  PreferMax: standing,
  Merge: standing,
};

export function writeEffect(clause: Clause, scope: Scope, run: Run): void {
  const name = classOf(clause);
  if (run.mode === "trial" && IDLE_IN_TRIAL.includes(name)) return;
  (EFFECTS[name] as ((clause: Clause, scope: Scope, run: Run) => void) | undefined)?.(clause, scope, run);
}

export function writeEffects(clauses: readonly Clause[], scope: Scope, run: Run): Scope | undefined {
  return walkClauses(clauses, scope, (clause, within) => writeEffect(clause, within, run), true);
}
