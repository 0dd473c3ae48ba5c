// The paper's concrete syntax: each part of a game is a class with a stereotype of its UML profile.
import type { EObject } from "../ecore/index.js";
import type { StereotypedClass } from "../workspace/index.js";
import { BoardGame } from "./generated/board-game.js";

/** The paper's Table 1. A subclass stands before its superclass. */
export const STEREOTYPES = [
  ["GameEngine", "BGEngine"],
  ["Board", "BGBoard"],
  ["MovableElement", "BGMovableElement"],
  ["NonMovableElement", "BGNonmovableElement"],
  ["GameElement", "BGElement"],
  ["Player", "BGPlayer"],
  ["GameState", "BGState"],
  ["Event", "BGEvent"],
  ["Action", "BGAction"],
  ["Goal", "BGGoal"],
  ["Rules", "BGRules"],
] as const;

const LONGEST_VALUE = 36;

function shortened(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}

/** `name = value` for those that have one. */
function settings(values: Readonly<Record<string, string | null | false>>): string[] {
  return Object.entries(values).flatMap(([name, value]) => (value ? [`${name} = ${shortened(value)}`] : []));
}

const names = (parts: readonly { name: string | null }[]): string => parts.map(({ name }) => name).join(", ");
const typed = ({ name, type }: BoardGame.Variable | BoardGame.Parameter): string =>
  `${name}${type ? ` : ${type}` : ""}`;

function ownSettings(part: EObject): string[] {
  if (BoardGame.GameEngine.isInstance(part)) {
    return settings({ extends: part.extends, levels: part.levels.length > 1 && names(part.levels) });
  }
  if (BoardGame.Board.isInstance(part)) return settings({ shape: part.shape });
  if (BoardGame.MovableElement.isInstance(part)) return settings({ reach: part.reach, count: part.count });
  if (BoardGame.Player.isInstance(part)) return settings({ count: part.count });
  if (BoardGame.Event.isInstance(part)) return part.parameters.map(typed);
  if (BoardGame.Action.isInstance(part)) {
    const choices = part.clauses.filter((clause) => BoardGame.Choose.isInstance(clause));
    return settings({ [part.chance ? "chance picks" : "choose"]: names(choices) });
  }
  return BoardGame.Reaction.isInstance(part) && part.condition ? [`{${shortened(part.condition)}}`] : [];
}

function attributesOf(part: EObject): string[] {
  if (!BoardGame.Scope.isInstance(part)) return ownSettings(part);
  const constants = part.definitions.filter(({ kind }) => kind === "const" || kind === "parameter");
  return [
    ...ownSettings(part),
    ...constants.flatMap(({ name, value }) => settings({ [name ?? ""]: value })),
    ...part.variables.map(typed),
  ];
}

function operationsOf(part: EObject): string[] {
  const definitions = BoardGame.Scope.isInstance(part)
    ? part.definitions.filter(({ kind }) => kind === "def" || kind === "path")
    : [];
  return [
    ...(BoardGame.GameEngine.isInstance(part) ? ["createGame(gameName)", "finishGame(gameName)"] : []),
    ...definitions.map(({ name, parameters }) => `${name}(${names(parameters)})`),
    ...(BoardGame.Rules.isInstance(part) ? part.rules.filter(isSingleRule).map(({ name }) => `${name}()`) : []),
  ];
}

/** One rule of a set is an operation of that set's class. */
function isSingleRule(part: EObject): boolean {
  const isInSet = BoardGame.Rules.isInstance(part) && BoardGame.Rules.isInstance(part.$container);
  return isInSet && part.rules.length === 0 && part.actions.length === 0;
}

export function stereotypedClassOf(part: EObject): StereotypedClass | undefined {
  // The name is asked first, so that other models do not have the metamodel of games read.
  if (part.$table.eClass.ePackage?.name !== "BoardGame" || isSingleRule(part)) return undefined;
  const [, stereotype] = STEREOTYPES.find(([name]) => part.$table.conformsTo(BoardGame[name])) ?? [];
  if (stereotype === undefined) return undefined;
  const name = BoardGame.GameEngine.isInstance(part) ? part.gameName : (part as BoardGame.Member).name;
  return { stereotype, name: name ?? part.$table.name, compartments: [attributesOf(part), operationsOf(part)] };
}
