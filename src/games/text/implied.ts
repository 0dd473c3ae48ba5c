// The links that a game's text leaves unsaid, though the model has them.
import { allContents, type EObject, isInstanceOf } from "../../ecore/index.js";
import { BoardGame } from "../generated/board-game.js";

export const MAIN_LEVEL = "main";
export const PLAYER_LISTS = ["movableElements", "actions", "goals"] as const;
export type PlayerList = (typeof PLAYER_LISTS)[number];

export const isMember = (object: EObject): object is BoardGame.Member => isInstanceOf(object, BoardGame.Member);

export function sameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

const own = <T extends BoardGame.Member>(members: readonly T[]): T[] => members.filter(({ inherited }) => !inherited);

/** What a player has who names none: all of them. In a game that extends another, merging decides. */
export function impliedForPlayers(game: BoardGame.GameEngine, list: PlayerList): BoardGame.Member[] {
  if (game.extends !== null) return [];
  if (list !== "actions") return own<BoardGame.Member>(list === "goals" ? game.goals : game.dynamicGameElements);
  const actions = allContents([game]).filter((object) => isInstanceOf(object, BoardGame.Action));
  return own(actions as BoardGame.Action[]).filter(({ chance }) => !chance);
}

/** The events that an action's own clauses raise. */
export function impliedEvents(action: BoardGame.Action): BoardGame.Event[] {
  const raises = allContents([action]).filter((object) => isInstanceOf(object, BoardGame.Raise));
  return [...new Set((raises as BoardGame.Raise[]).flatMap(({ event }) => event ?? []))];
}

/** What none of `levels` names, which belongs to the level main. */
export function leftOver(
  game: BoardGame.GameEngine,
  levels: readonly BoardGame.Level[],
): Pick<BoardGame.Level, "actions" | "rules" | "goals"> {
  const named = new Set<EObject>(levels.flatMap(({ actions, rules, goals }) => [...actions, ...rules, ...goals]));
  const rest = <T extends BoardGame.Member>(members: readonly T[]): T[] =>
    own(members).filter((one) => !named.has(one));
  return { actions: rest(game.actions), rules: rest(game.gameRules), goals: rest(game.goals) };
}

/** Whether the text of a game with `levels` gives it the level main as well. */
export function impliesMain(game: BoardGame.GameEngine, levels: readonly BoardGame.Level[]): boolean {
  if (game.extends !== null || levels.some(({ name }) => name === MAIN_LEVEL)) return false;
  return levels.length === 0 || Object.values(leftOver(game, levels)).some((members) => members.length > 0);
}
