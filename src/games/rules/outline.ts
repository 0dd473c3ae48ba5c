import type { Position } from "../../diagnostics/index.js";
import { type EObject, positionOf, walk } from "../../ecore/index.js";
import type { BoardGame } from "../generated/board-game.js";

/** The classes that the compiler tells apart, by name. */
export interface Classes {
  Action: BoardGame.Action;
  Again: BoardGame.Again;
  Always: BoardGame.Always;
  Assign: BoardGame.Assign;
  Choose: BoardGame.Choose;
  Definition: BoardGame.Definition;
  Draw: BoardGame.Draw;
  Ensure: BoardGame.Ensure;
  Event: BoardGame.Event;
  For: BoardGame.For;
  GiveTurn: BoardGame.GiveTurn;
  Goto: BoardGame.Goto;
  If: BoardGame.If;
  Let: BoardGame.Let;
  Lose: BoardGame.Lose;
  Merge: BoardGame.Merge;
  Most: BoardGame.Most;
  Move: BoardGame.Move;
  NonMovableElement: BoardGame.NonMovableElement;
  Player: BoardGame.Player;
  Prefer: BoardGame.Prefer;
  PreferMax: BoardGame.PreferMax;
  PreferMin: BoardGame.PreferMin;
  Put: BoardGame.Put;
  Raise: BoardGame.Raise;
  Remove: BoardGame.Remove;
  Require: BoardGame.Require;
  Rules: BoardGame.Rules;
  Say: BoardGame.Say;
  SubGoal: BoardGame.SubGoal;
  TakeOut: BoardGame.TakeOut;
  Variable: BoardGame.Variable;
  Win: BoardGame.Win;
}

export type ClassName = keyof Classes;

export const RESULTS: readonly ClassName[] = ["Win", "Lose", "Draw", "Most"];

export const classOf = (object: EObject): ClassName => object.$table.eClass.name as ClassName;

/** The object, if it is of exactly that class. */
export function narrowed<Name extends ClassName>(object: EObject | null, name: Name): Classes[Name] | undefined {
  return object && classOf(object) === name ? (object as Classes[Name]) : undefined;
}

export const nameOf = ({ name }: { readonly name: string | null }): string => name ?? "";

export function placeOf(object: EObject, feature?: string): Position | undefined {
  return positionOf(object, feature === undefined ? undefined : object.$table.requireSlot(feature).feature);
}

/** The rule sets around a member, outermost first. */
export function setsAround(member: EObject): BoardGame.Rules[] {
  const set = narrowed(member.$container, "Rules");
  return set ? [...setsAround(set), set] : [];
}

/** What there is one of a definition or a variable for. Inside a player, each player has its own. */
export function holderKind(member: BoardGame.Definition | BoardGame.Variable): BoardGame.Per {
  return narrowed(member.$container, "Player") ? "player" : member.per;
}

function byName<T extends { readonly name: string | null }>(members: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const member of members) groups.set(nameOf(member), [...(groups.get(nameOf(member)) ?? []), member]);
  return groups;
}

/** The members of a game, wherever they stand in it. */
export class Outline {
  readonly definitions: ReadonlyMap<string, readonly BoardGame.Definition[]>;
  readonly variables: ReadonlyMap<string, readonly BoardGame.Variable[]>;
  /** What can stand on a cell. */
  readonly kinds: readonly BoardGame.GameElement[];
  readonly levels: readonly string[];
  readonly #objects = new Map<string, EObject[]>();

  constructor(readonly root: BoardGame.GameEngine) {
    walk([root], (object) => {
      this.#objects.get(classOf(object))?.push(object) ?? this.#objects.set(classOf(object), [object]);
    });
    this.definitions = byName(this.all("Definition"));
    this.variables = byName(this.all("Variable"));
    const shown = root.staticGameElements.filter(({ symbols, glyphs }) => symbols.length + glyphs.length > 0);
    this.kinds = [...root.dynamicGameElements, ...shown];
    this.levels = [...new Set([...root.levels.map(nameOf), "main"])];
  }

  /** In the order of the model. */
  all<Name extends ClassName>(name: Name): readonly Classes[Name][] {
    return (this.#objects.get(name) ?? []) as Classes[Name][];
  }

  /** The levels, from 1, that name a member, or else the nearest set around it; failing that, `main`. */
  levelsOf(member: EObject): number[] {
    for (const named of [member, ...setsAround(member).reverse()]) {
      const levels = this.root.levels.filter(({ actions, rules, goals }) =>
        [actions, rules, goals].some((members: readonly EObject[]) => members.includes(named)),
      );
      if (levels.length > 0) return levels.map((level) => this.levelNumber(nameOf(level)));
    }
    return [this.levelNumber("main")];
  }

  levelNumber(name: string): number {
    return this.levels.indexOf(name) + 1;
  }

  /** An action that only other players list is theirs alone. */
  mayTake({ actions }: BoardGame.Player, action: EObject): boolean {
    const lists = (some: readonly EObject[]): boolean => some.includes(action);
    return actions.length === 0 || lists(actions) || !this.root.gamePlayers.some((other) => lists(other.actions));
  }
}
