// What compiling a turn does not come across: unused members, clashing names, and what a half-written game lacks.
import { type Diagnostic, error, quote } from "../../diagnostics/index.js";
import type { BoardGame } from "../generated/board-game.js";
import { expressionOf } from "../text/fragments.js";
import { named } from "./code/build.js";
import { definitionValue, isConstantKind } from "./expressions/definitions.js";
import { endsOf } from "./expressions/paths.js";
import { routeOfKind } from "./expressions/pieces.js";
import { checkUnused, GAP, scopeOf } from "./expressions/scope.js";
import { declaredType } from "./expressions/written-types.js";
import type { Lowering } from "./lowering.js";
import { Misuse } from "./misuse.js";
import { holderKind, nameOf, narrowed, type Outline, placeOf, RESULTS } from "./outline.js";
import { leafClasses } from "./steps/clauses.js";
import { checkTiming, raise, STANDING, standingRules } from "./steps/reactions.js";
import { isFill } from "./symbols.js";
import { anyValueOf } from "./values/derived.js";
import { isValueType } from "./values/types.js";
import { cell, type Scalar, scalar, type Value } from "./values/value.js";
import { variableNamed } from "./variables.js";

/** What is missing from the game as a whole. */
export function gapsOf(outline: Outline): Diagnostic[] {
  const { root } = outline;
  const { board } = root;
  const isPuzzle = root.dynamicGameElements.some(isFill);
  const endsSomehow = root.goals.length > 0 || RESULTS.some((result) => outline.all(result).length > 0);
  const gaps: [isLacking: boolean, message: string, hint: string][] = [
    [
      board
        ? !expressionOf(board, "shape") && board.cells.length + board.columnLabels.length === 0
        : outline.kinds.length > 0,
      "The game has no cells.",
      "Give its board a shape, as in 'board grid(8, 8)'.",
    ],
    [root.gamePlayers.length === 0, "The game has no player.", "Add one, as in 'player White'."],
    [
      !isPuzzle && outline.all("Action").every(({ clauses }) => clauses.length === 0),
      "No action says what a player does.",
      "Write one, as in 'action place { choose c in cells->select(empty)  put(Stone, c) }'.",
    ],
    [
      !isPuzzle && !endsSomehow,
      "No goal says how the game ends.",
      "Write one, as in 'goal full: when stuck then draw'.",
    ],
  ];
  return gaps.flatMap(([isLacking, message, hint]) => (isLacking ? [error(GAP, message, placeOf(root), hint)] : []));
}

function checkNames(game: Lowering): void {
  const { outline } = game;
  const members = [...outline.all("Definition"), ...outline.all("Variable")];
  const taken = new Set([...outline.kinds, ...outline.root.gamePlayers].map(nameOf));
  for (const [index, member] of members.entries()) {
    const isOfAnotherPlayer = (other: typeof member): boolean =>
      other.$table === member.$table &&
      other.$container !== member.$container &&
      holderKind(other) === "player" &&
      !!narrowed(member.$container, "Player");
    const clashes =
      taken.has(nameOf(member)) ||
      members.slice(0, index).some((other) => other.name === member.name && !isOfAnotherPlayer(other));
    if (clashes)
      game.problems.push(error("duplicate-name", `The game already has a ${quote(member.name)}.`, placeOf(member)));
  }
}

/** Uses a value, so that what was put off until its use is checked. */
function exercise(value: Value, game: Lowering): void {
  const collection = value.is === "path" ? endsOf(value.route, cell(named("unknown")), game) : value;
  if (collection.is === "collection" && !collection.items) collection.each(() => {});
}

/** Values for parameters, if each says its type. */
function samplesFor({ out }: Lowering, parameters: readonly BoardGame.Parameter[]): Value[] | undefined {
  const types = parameters.map(declaredType);
  return types.includes(undefined) ? undefined : types.map((type) => anyValueOf(out, type ?? "Any"));
}

/** Before the turn is compiled, so that a fault in a constant is reported where it stands, and first. */
export function checkMembers(game: Lowering): void {
  const { outline, out } = game;
  const me = scalar("Player", 1);
  const scope = scopeOf(game, me);
  const check = (member: BoardGame.Member | BoardGame.Definition, write: () => void): void =>
    void game.reporting(member, () => out.capture(write));
  checkNames(game);
  for (const [name, [definition]] of outline.definitions) {
    if (!definition) continue;
    const per = holderKind(definition);
    const holder = per === "game" ? undefined : scalar(per === "cell" ? "Cell" : "Player", named("unknown"));
    const use = (): void => {
      const given = samplesFor(game, definition.parameters);
      if (given) exercise(definitionValue(name, holder, given, scope), game);
    };
    check(
      definition,
      definition.kind === "parameter"
        ? use
        : () => checkUnused(scope, isConstantKind(definition) ? definition : use, use),
    );
  }
  for (const [name, [variable]] of outline.variables) if (variable) check(variable, () => variableNamed(game, name));
  for (const [index, kind] of outline.root.dynamicGameElements.entries())
    check(kind, () => exercise({ is: "path", type: "Path", route: routeOfKind(index + 1, me, game) }, game));
  for (const reaction of [...outline.all("Rules"), ...outline.root.goals, ...outline.all("SubGoal")])
    check(reaction, () => checkTiming(reaction));
  for (const rule of standingRules(game)) {
    check(rule, () => {
      if ([...leafClasses(rule.clauses)].some((deed) => !STANDING.includes(deed)))
        throw new Misuse(
          `The rule ${quote(rule.name)} does not say when it runs.`,
          "Give it a trigger, such as 'after any' or 'on turnEnd'.",
        );
    });
  }
  const raised = outline.all("Raise").map(({ event }) => event);
  for (const event of outline.root.events.filter((one) => !raised.includes(one))) {
    check(event, () => {
      const given = samplesFor(game, event.parameters);
      if (given?.every(({ type }) => isValueType(type))) raise(game, event, me, given as Scalar[], "taking");
    });
  }
}
