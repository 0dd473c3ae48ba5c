// Constants are worked out once. A def becomes a routine where that saves code, and is else written in place.
import { count, inputError, MddError, quote, usageError } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { expressionOf, parseExpressionText, pathOf } from "../../text/fragments.js";
import { call, equal, known } from "../code/build.js";
import { keyOfOperand } from "../code/program-parts.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { holderKind, nameOf, placeOf } from "../outline.js";
import { includes } from "../values/aggregates.js";
import { branch } from "../values/branch.js";
import { pick, typeOfAll } from "../values/pick.js";
import { commonType, wrongType } from "../values/types.js";
import {
  type Collection,
  constantKey,
  held,
  isConstant,
  noneOf,
  numberOf,
  path,
  programType,
  type Scalar,
  scalar,
  type Value,
} from "../values/value.js";
import { constantOf } from "./built-ins.js";
import { evaluate, readTo } from "./evaluate.js";
import { asRoute, routeFrom } from "./path-syntax.js";
import { constantScope, present, type Scope } from "./scope.js";
import { conformed, declaredType } from "./written-types.js";

type Definition = BoardGame.Definition;

export const isConstantKind = ({ kind, parameters }: Definition): boolean =>
  kind !== "def" && kind !== "path" && parameters.length === 0;

/** Where a definition's own expression stands. */
function inside(definition: Definition, holder: Scalar | undefined, given: readonly Value[], outer: Scope): Scope {
  if (outer.defining.includes(definition))
    throw new Misuse(
      `${quote(definition.name)} is defined in terms of itself.`,
      "For cells that are connected, use a path with '+' or '*'.",
    );
  const names = new Map(definition.parameters.map((parameter, index) => [nameOf(parameter), given[index] as Value]));
  if (holder) names.set("self", holder);
  const me = holder?.type === "Player" ? holder : outer.me;
  return {
    ...outer,
    names,
    me,
    implicit: holder?.type === "Cell" ? [holder] : [],
    defining: [...outer.defining, definition],
    action: undefined,
  };
}

function bodyOf(definition: Definition, scope: Scope): Value {
  const { out } = scope;
  if (definition.kind !== "path")
    return readTo(definition, "value", scope, (value) => conformed(out, value, declaredType(definition)));
  const fragment = present(pathOf(definition, "value"), definition, "value");
  return path(routeFrom(fragment.tree, { ...scope, fragment }));
}

/** What `within` says. */
export function domainOf(member: Definition | BoardGame.Variable, scope: Scope): Collection | undefined {
  const all = (value: Value): Collection => {
    if (value.is === "collection") return constantOf(value);
    throw wrongType("the values that it may have", value.type, "Write them as '1..6', or as 'Set{2, 4}'.");
  };
  return expressionOf(member, "domain") && readTo(member, "domain", scope, all);
}

function settingOf(definition: Definition, standard: Value, scope: Scope): Value {
  const { settings = {} } = scope.game.options;
  const name = nameOf(definition);
  const given = definition.kind === "parameter" && Object.hasOwn(settings, name) ? settings[name] : undefined;
  const refusal = (why: string): MddError => {
    const message = `The parameter ${quote(name)} cannot be ${quote(given ?? definition.value)}.`;
    return given === undefined
      ? inputError("bad-value", message, placeOf(definition, "value"), why)
      : usageError("bad-setting", message, why, placeOf(definition));
  };
  let value = standard;
  if (given !== undefined && standard.type === "String") value = scalar("String", scope.game.strings.of(given));
  else if (given !== undefined) {
    try {
      const fragment = parseExpressionText(given, name);
      value = conformed(scope.out, evaluate(fragment.tree, { ...scope, fragment }), standard.type);
    } catch (problem) {
      if (!(problem instanceof MddError || problem instanceof Misuse)) throw problem;
      const cause = problem instanceof MddError ? problem.diagnostics[0]?.message : problem.message;
      throw refusal(`${cause} It takes a value such as ${definition.value}.`);
    }
  }
  const domain = domainOf(definition, scope);
  const isAllowed =
    !domain || (commonType(domain.type.item, value.type) && known(includes(scope.out, domain, value)) !== 0);
  if (!isAllowed) throw refusal(`It must be within ${definition.domain}.`);
  return value;
}

function constantValue(definition: Definition, holder: Scalar | undefined, outer: Scope): Value {
  const { game, out } = outer;
  return game.memo(definition, holder ? numberOf(holder) : "game", () => {
    const scope = inside(definition, holder, [], { ...constantScope(game), defining: outer.defining });
    const wasGrounding = out.isGrounding;
    out.isGrounding = false;
    const value = out.attempt(() => settingOf(definition, bodyOf(definition, scope), scope));
    out.isGrounding = wasGrounding;
    if (!value || !(isConstant(value) || value.is === "path")) {
      const message = `The constant ${quote(definition.name)} depends on the state, or cannot be worked out before play.`;
      throw inputError("wrong-rule", message, placeOf(definition), "Make it a 'def'.");
    }
    if (value.type === "Direction" && !holder) game.directions.name(numberOf(value), nameOf(definition));
    if (definition.kind === "direction" && !asRoute(value)) throw wrongType("one or more directions", value.type);
    return value;
  });
}

function applied(definition: Definition, holder: Scalar | undefined, given: readonly Value[], outer: Scope): Value {
  const { game, out, me } = outer;
  if (isConstantKind(definition)) return constantValue(definition, holder, outer);
  const operands = [me, holder, ...given];
  const isOpen = (one: Value | undefined): one is Scalar => one?.is === "scalar" && !isConstant(one);
  const keyOf = (one: Value | undefined): string | undefined =>
    !one ? "-" : one.is === "scalar" ? `${one.type}:${keyOfOperand(one.code)}` : constantKey(one);
  const parts = operands.map(keyOf);
  const key = `def ${game.outline.all("Definition").indexOf(definition)} ${outer.isAtTurnStart} ${parts.join(" ")}`;
  const canBeRoutine = !out.isGrounding && !outer.isConstant && !parts.includes(undefined);
  const results = game.memo(applied, "results", () => new Map<string, Scalar["type"]>());
  let result = canBeRoutine ? results.get(key) : undefined;
  if (!result) {
    const inPlace = out.capture(() => bodyOf(definition, inside(definition, holder, given, outer)));
    if (inPlace.block.length === 0 || inPlace.result.is !== "scalar" || !canBeRoutine) {
      out.emit(...inPlace.block);
      return inPlace.result;
    }
    result = inPlace.result.type;
    results.set(key, result);
  }
  const open = operands.filter(isOpen);
  const parameters = open.map(({ type }) => ({ name: type.toLowerCase(), type: programType(type) }));
  const signature = {
    name: nameOf(definition),
    parameters,
    result: programType(result),
    comment: definition.documentation ?? undefined,
  };
  const { name } = out.routine(key, signature, (codes) => {
    const [mover, owner, ...values] = operands.map((one) => (isOpen(one) ? scalar(one.type, codes.shift() ?? 0) : one));
    const scope = inside(definition, owner as Scalar | undefined, values as Value[], {
      ...outer,
      me: mover as Scalar | undefined,
    });
    out.return((bodyOf(definition, scope) as Scalar).code);
  });
  return scalar(result, call(name, ...open.map(({ code }) => code)));
}

/** That of a player's own definitions which is for a seat. */
function definitionFor(game: Lowering, name: string, seat: number): Definition | undefined {
  const all = game.outline.definitions.get(name) ?? [];
  const own = all.find(({ $container }) => $container === game.seats[seat - 1]?.player);
  return own ?? all.find(({ $container }) => !game.seats.some(({ player }) => player === $container));
}

function checkedArguments(definition: Definition, given: readonly Value[], { out }: Scope): Value[] {
  const { name, parameters } = definition;
  if (given.length !== parameters.length)
    throw new Misuse(`${quote(name)} takes ${count(parameters.length, "argument")}, but is given ${given.length}.`);
  return parameters.map((parameter, index) =>
    held(out, nameOf(parameter), conformed(out, given[index] as Value, declaredType(parameter))),
  );
}

export function definitionValue(
  name: string,
  whose: Scalar | undefined,
  values: readonly Value[],
  scope: Scope,
): Value {
  const { game, out } = scope;
  const all = game.outline.definitions.get(name) as readonly Definition[];
  const first = all[0] as Definition;
  const given = checkedArguments(first, values, scope);
  if (!whose) return applied(first, undefined, given, scope);
  const holder = held(out, "holder", whose);
  const isShared = all.length === 1 && !game.seats.some(({ player }) => player === first.$container);
  if (isShared && !isConstantKind(first)) return applied(first, holder, given, scope);
  const numbers = holderKind(first) === "cell" ? game.board.cells : game.seatNumbers;
  const definitionOf = (number: number): Definition | undefined =>
    isShared ? first : definitionFor(game, name, number);
  const owners = numbers.filter(definitionOf);
  const valueFor = (number: number): Value =>
    applied(definitionOf(number) as Definition, scalar(holder.type, number), given, scope);
  const none = (): Value => noneOf(out.capture(() => valueFor(owners[0] as number)).result.type);
  const only = known(holder.code);
  if (only !== undefined) return only > 0 && definitionOf(only) ? valueFor(only) : none();
  if (all.every(isConstantKind) && owners.every((number) => isConstant(valueFor(number)))) {
    const type = typeOfAll(owners.map(valueFor));
    return pick(
      out,
      [0, ...numbers].map((number) => (number > 0 && definitionOf(number) ? valueFor(number) : noneOf(type))),
      holder.code,
      type,
    );
  }
  const from = (index: number): Value => {
    const number = owners[index];
    return number === undefined
      ? none()
      : branch(
          out,
          equal(holder.code, number),
          () => valueFor(number),
          () => from(index + 1),
        );
  };
  return from(0);
}
