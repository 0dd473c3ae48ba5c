// The trees of the expressions, paths, types and notations that a game holds as text.
import { MddError, type Position, SourceText } from "../../diagnostics/index.js";
import { asList, type EObject, read } from "../../ecore/index.js";
import type { Expression, TypeReference } from "../../ocl/index.js";
import type { BoardGame } from "../generated/board-game.js";
import { Cursor } from "./cursor.js";
import type { Fragment, NotationItem, PathSyntax } from "./fragment-syntax.js";
import { readNotation } from "./notation.js";
import { GameOrigin, holderOf } from "./origins.js";
import { readPath } from "./paths.js";
import { placesIn } from "./value-places.js";

export type Grammar<Tree = unknown> = (cursor: Cursor) => Tree;

export const GRAMMARS = {
  expression: (cursor: Cursor): Expression => cursor.readExpression(),
  type: (cursor: Cursor): TypeReference => cursor.bareType(),
  path: readPath,
  notation: readNotation,
};

interface Known {
  readonly grammar: unknown;
  readonly value: string;
  readonly fragment: Fragment<unknown>;
}

const known = new WeakMap<EObject, Map<string, Known>>();

function parse<Tree>(grammar: Grammar<Tree>, text: string, at: Fragment<Tree>["at"]): Fragment<Tree> {
  const source = new SourceText("", text);
  try {
    return { tree: Cursor.over(source, grammar), text, at };
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    const moved = (place?: Position): Position | undefined => place && at(source.offsetOf(place));
    throw new MddError(problem.diagnostics.map((diagnostic) => ({ ...diagnostic, at: moved(diagnostic.at) })));
  }
}

/** The tree that the reader of a `.game` file made, unless the value has been changed since. */
function asRead(grammar: Grammar, object: EObject, featureName: string, value: string): Fragment<unknown> | undefined {
  const origin = object.$origin;
  if (!(origin instanceof GameOrigin)) return undefined;
  const parsed = origin.parsedValues(object, featureName).find((one) => one.grammar === grammar && one.value === value);
  return parsed && { tree: parsed.tree, text: origin.source.text, at: (offset) => origin.source.positionAt(offset) };
}

function fragmentOf<Tree>(
  grammar: Grammar<Tree>,
  object: EObject,
  featureName: string,
  index = 0,
): Fragment<Tree> | undefined {
  const slot = object.$table.requireSlot(featureName);
  const value = asList(slot, read(object, slot))[index];
  if (typeof value !== "string" || value.trim() === "") return undefined;
  const own = known.get(object) ?? new Map<string, Known>();
  const key = `${featureName} ${index}`;
  let entry = own.get(key);
  if (entry?.value !== value || entry.grammar !== grammar) {
    const holder = holderOf(object, featureName);
    const fragment =
      asRead(grammar, holder, featureName, value) ?? parse(grammar, value, placesIn(holder, slot.feature, value));
    entry = { grammar, value, fragment };
    known.set(object, own.set(key, entry));
  }
  return entry.fragment as Fragment<Tree>;
}

/** Undefined where the attribute is unset or blank. A syntax error is thrown, as an MddError. */
export function expressionOf(object: EObject, featureName: string, index?: number): Fragment<Expression> | undefined {
  return fragmentOf(GRAMMARS.expression, object, featureName, index);
}

export function pathOf(object: EObject, featureName: string): Fragment<PathSyntax> | undefined {
  return fragmentOf(GRAMMARS.path, object, featureName);
}

export function typeOf(object: EObject, featureName: string): Fragment<TypeReference> | undefined {
  return fragmentOf(GRAMMARS.type, object, featureName);
}

export function notationOf(game: BoardGame.GameEngine): Fragment<readonly NotationItem[]> | undefined {
  return fragmentOf(GRAMMARS.notation, game, "notation");
}

/** An expression that stands in no model, such as a setting. Messages call it `name`. */
export function parseExpressionText(text: string, name: string): Fragment<Expression> {
  const source = new SourceText(name, text);
  return parse(GRAMMARS.expression, text, (offset) => source.positionAt(offset));
}
