// `fill` stands for a value on each cell, a piece that shows it, the action that sets a blank cell, and two goals.
import { count, inputError, quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { type Code, call, equal, int, item, known, not, plus } from "../code/build.js";
import { builtInValue, constantOf } from "../expressions/built-ins.js";
import { readTo } from "../expressions/evaluate.js";
import { constantScope, moverIn, type Scope } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse, placed } from "../misuse.js";
import { nameOf, placeOf } from "../outline.js";
import { LOST_ALONE, pieceOf, slot } from "../state.js";
import type { ActionParts } from "../steps/actions.js";
import { endGame, isGoingOn } from "../steps/goals.js";
import { isFill } from "../symbols.js";
import { some } from "../values/aggregates.js";
import { constants } from "../values/collections.js";
import { asCollection, both, filtered } from "../values/derived.js";
import { wrongType } from "../values/types.js";
import { type Collection, integer, numberOf, type Scalar, type Value } from "../values/value.js";
import { placeAmong } from "../variables.js";
import { breaksNoConstraint } from "./constraint-checks.js";

export const FILL_ACTION = "fill";
/** The name under which a grounded formula has the value of a cell. */
export const FILLED = "filled";

export interface Fill {
  readonly element: BoardGame.MovableElement;
  readonly piece: number;
  readonly values: readonly number[];
  readonly symbols: readonly string[];
  /** For each cell, the place of its value from 1, or 0 while it is blank. */
  readonly base: number;
}

function declare(game: Lowering, element: BoardGame.MovableElement): Fill {
  const values = readTo(element, "fill", constantScope(game), (value) => {
    const all = asCollection(game.out, value);
    if (all.type.item !== "Integer")
      throw wrongType("whole numbers", value.type, "To show letters, give symbols for the numbers.");
    return [...new Set(constantOf(all).items?.map(numberOf))];
  });
  const { symbols } = element;
  if (symbols.length > 0 && symbols.length < values.length)
    throw new Misuse(
      `${quote(element.name)} has ${count(values.length, "value")}, but only ${count(symbols.length, "symbol")}.`,
    );
  return {
    element,
    values,
    piece: known(pieceOf(game.outline.kinds.indexOf(element) + 1, 0)) as number,
    symbols: values.map((value, index) => symbols[index] ?? String(value)),
    base: game.state.allocate(game.out.cellCount + 1, "position"),
  };
}

export function fillOf(game: Lowering): Fill | undefined {
  return game.memo(fillOf, undefined, () => {
    const [element, second] = game.outline.root.dynamicGameElements.filter(isFill);
    if (second) throw inputError("wrong-rule", "A game has only one 'fill'.", placeOf(second));
    return (
      element &&
      placed(
        () => placeOf(element),
        () => declare(game, element),
      )
    );
  });
}

/** Zero for a blank cell. */
export function filledWith(game: Lowering, cell: Code): Scalar {
  const { base, values } = fillOf(game) as Fill;
  if (game.out.isGrounding) return integer(known(cell) === 0 ? 0 : call(FILLED, cell));
  const place = slot(plus(base, cell));
  return integer(
    values.every((value, index) => value === index + 1) ? place : item(game.out.table("values", [0, ...values]), place),
  );
}

const isBlank = (cell: Value): Code => equal(slot((cell as Scalar).code), 0);
const allCells = (scope: Scope): Collection => builtInValue("cells", scope) as Collection;

export function fillAction(game: Lowering): ActionParts[] {
  const fill = fillOf(game);
  if (!fill) return [];
  const { out } = game;
  const { element, values } = fill;
  const name = nameOf(element);
  const chosen = ({ names }: Scope, choice: string): Code => (names.get(choice) as Scalar).code;
  return [
    {
      name: FILL_ACTION,
      member: element,
      isChance: false,
      head: [
        {
          is: "choose",
          name: "cell",
          text: "the blank cells",
          among: (scope) => filtered(out, allCells(scope), isBlank),
        },
        { is: "choose", name, text: element.fill ?? "", among: () => constants(out, "Set", "Integer", values) },
      ],
      effects: (scope) => {
        out.run(call("putPiece", chosen(scope, "cell"), fill.piece));
        out.run(
          call("set", plus(fill.base, chosen(scope, "cell")), plus(placeAmong(game, values, chosen(scope, name)), 1)),
        );
        return scope;
      },
      ensures: [],
    },
  ];
}

export function writeFillGoals(scope: Scope): void {
  const { game, out } = scope;
  if (!fillOf(game)) return;
  const goal = (name: string, isMet: () => Code, winner: Code): void => {
    const count = game.counter(name, "goal");
    out.when(both(out, isGoingOn(game), isMet), () => {
      count();
      endGame(scope, winner, name);
    });
  };
  const isSolved = (): Code => both(out, not(some(out, allCells(scope), isBlank)), () => breaksNoConstraint(game));
  goal("Solved", isSolved, call("lastMover", moverIn(scope).code));
  goal("DeadEnd", () => call("isStuck"), int(game.seats.length === 1 ? LOST_ALONE : 0));
}
