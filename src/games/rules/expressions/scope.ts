import { inputError, MddError, type Position, quote } from "../../../diagnostics/index.js";
import type { EObject } from "../../../ecore/index.js";
import type { Span } from "../../../ocl/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import type { Fragment } from "../../text/fragment-syntax.js";
import { text } from "../code/build.js";
import type { Emitter } from "../code/emitter.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { classOf, placeOf } from "../outline.js";
import type { Scalar, Value } from "../values/value.js";

/** Where an expression stands. */
export interface Scope {
  readonly game: Lowering;
  readonly out: Emitter;
  readonly names: ReadonlyMap<string, Value>;
  /** Those whose properties may be named bare, innermost first. */
  readonly implicit: readonly Value[];
  readonly me?: Scalar;
  readonly fragment?: Fragment<unknown>;
  /** The value must not depend on the state, so a fault in working it out is one of the game. */
  readonly isConstant?: boolean;
  /** The turn has begun and nothing will change before the move, so its legal moves can be listed. */
  readonly isAtTurnStart?: boolean;
  /** The definitions that are being worked out. */
  readonly defining: readonly BoardGame.Definition[];
  /** The action for which a rule on any action is being compiled. */
  readonly action?: string;
}

export function scopeOf(game: Lowering, me?: Scalar): Scope {
  return { game, out: game.out, names: new Map(), implicit: [], defining: [], me };
}

export const constantScope = (game: Lowering): Scope => ({ ...scopeOf(game), isConstant: true });

export function naming(scope: Scope, name: string, value: Value): Scope {
  return { ...scope, names: new Map(scope.names).set(name, value) };
}

export function startOf({ fragment }: Scope, { start }: Pick<Span, "start">): Position | undefined {
  return fragment?.at(start);
}

export function moverIn({ me }: Scope): Scalar {
  if (me) return me;
  throw new Misuse("There is no player to move here.", "A constant must not depend on the state. Make it a 'def'.");
}

/** A half-written game is valid, but cannot be played. */
export const GAP = "not-playable";

export function present<T>(value: T | null | undefined, object: EObject, feature: string): T {
  if (value !== null && value !== undefined) return value;
  throw inputError(GAP, `This ${classOf(object)} lacks its ${quote(feature)}.`, placeOf(object));
}

/** A value that cannot be worked out stops the game only if play comes to it. */
export function valueFault(scope: Scope, node: Span, message: string): void {
  if (scope.isConstant) throw new Misuse(message, undefined, "bad-value");
  scope.out.fail(startOf(scope, node), text(message));
}

/** These may be right under other settings, for which the code is meant. */
const FORGIVEN = ["bad-value", "too-large", "not-constant", "not-in-this-game"];

/** Checks the types of code that never runs under the present settings. */
export function checkUnused({ game, out }: Scope, subject: object, write: () => unknown): void {
  game.memo(checkUnused, subject, () => {
    try {
      out.capture(write);
    } catch (problem) {
      const code =
        problem instanceof MddError ? problem.diagnostics[0]?.code : problem instanceof Misuse && problem.code;
      if (!code || !FORGIVEN.includes(code)) throw problem;
    }
  });
}
