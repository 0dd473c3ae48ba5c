import type { EObject } from "../../ecore/index.js";
import type { GameInfo, ParameterInfo, VariableInfo } from "../game-info.js";
import type { BoardGame } from "../generated/board-game.js";
import { definitionValue, domainOf } from "./expressions/definitions.js";
import { constantScope } from "./expressions/scope.js";
import { constantText } from "./expressions/texts.js";
import type { Lowering } from "./lowering.js";
import { holderKind, nameOf, narrowed } from "./outline.js";
import { constraintsOf } from "./puzzle/constraints.js";
import { FILL_ACTION, fillOf } from "./puzzle/fill.js";
import { parametersOf } from "./stage.js";
import { actionsOf } from "./steps/actions.js";
import { kindInfos } from "./symbols.js";
import { numberOf, type Value } from "./values/value.js";
import { variableNamed } from "./variables.js";

const MOST_LISTED_CHOICES = 1000;

function parameterInfo(game: Lowering, parameter: BoardGame.Definition): ParameterInfo {
  const scope = constantScope(game);
  const name = nameOf(parameter);
  const value = holderKind(parameter) === "game" ? definitionValue(name, undefined, [], scope) : undefined;
  const type =
    value?.type === "Integer" || value?.type === "Boolean" || value?.type === "String" ? value.type : "other";
  const documentation = parameter.documentation ?? "";
  if (!value || type === "other")
    return { name, documentation, type, value: game.options.settings?.[name] ?? parameter.value ?? "" };
  const spelled = (one: Value): string => constantText(game, type, numberOf(one));
  const domain = domainOf(parameter, scope)?.items;
  return {
    name,
    documentation,
    type,
    value: spelled(value),
    choices: domain && domain.length <= MOST_LISTED_CHOICES ? domain.map(spelled) : undefined,
  };
}

/** The names that a chance action around a clause gives to what has come up. */
function namesOfChance(clause: EObject | null): string[] {
  const action = narrowed(clause, "Action");
  if (!action) return clause ? namesOfChance(clause.$container) : [];
  const namers = action.clauses.flatMap((one) => narrowed(one, "Choose") ?? narrowed(one, "Let") ?? []);
  return action.chance ? namers.map(nameOf) : [];
}

/** `face := n` shows what has come up, and `pot := pot + n` does not. */
function rolls(clause: BoardGame.Assign, variable: string): boolean {
  const words: string[] = clause.value?.match(/[\p{L}\d_]+/gu) ?? [];
  const isSet = clause.variable?.name === variable && !words.includes(variable);
  return isSet && namesOfChance(clause).some((name) => words.includes(name));
}

function variableInfo(game: Lowering, name: string): VariableInfo {
  const { per, itemType, form, source } = variableNamed(game, name);
  const element = narrowed(source.$container, "NonMovableElement");
  const isRolled = game.outline.all("Assign").some((clause) => rolls(clause, name));
  const isOfWholeGame = source.$container === game.outline.root && !source.tally && itemType !== "Boolean";
  return {
    name,
    per,
    type: itemType,
    isCollection: form !== "single",
    element: element && !element.invisible ? nameOf(element) : "",
    isRolled,
    isShown: element ? !element.invisible : isRolled || per !== "game" || isOfWholeGame,
  };
}

export function infoOf(game: Lowering): GameInfo {
  const { outline, board } = game;
  const fill = fillOf(game);
  return {
    name: outline.root.gameName ?? "",
    description: outline.root.description ?? "",
    players: game.seats.map(nameOf),
    board: {
      shape: board.shape.kind,
      sizes: board.shape.sizes,
      hasStacks: game.hasStacks,
      columnLabels: board.labels.columns,
      rowLabels: board.labels.rows,
      cells: board.sites.map(({ name, x, y, layer, isBeside }) => ({ name, x, y, layer, isBeside })),
      links: board.shape.kind === "graph" ? game.directions.links().map(([a, b]) => [a - 1, b - 1]) : [],
    },
    kinds: kindInfos(game),
    actions: actionsOf(game).map(({ name, isChance, choices }) => ({
      name,
      isChance,
      choices: choices.map(({ name, type }) => ({ name, type })),
    })),
    variables: [...outline.variables.keys()].map((name) => variableInfo(game, name)),
    parameters: parametersOf(outline).map((parameter) => parameterInfo(game, parameter)),
    rules: game.counted,
    usesHistory: game.usesHistory,
    puzzle: fill && {
      action: FILL_ACTION,
      values: fill.values,
      symbols: fill.symbols,
      constraints: constraintsOf(game).map(({ rule, term }) => ({ rule: nameOf(rule), term })),
    },
  };
}
