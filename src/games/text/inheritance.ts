import { type Diagnostic, didYouMean, error, inReadingOrder, quote, throwIfErrors } from "../../diagnostics/index.js";
import {
  allContents,
  append,
  asList,
  contentsOf,
  copy,
  describeObject,
  detach,
  type EObject,
  isInstanceOf,
  positionOf,
  read,
  type Slot,
  splice,
  write,
} from "../../ecore/index.js";
import { BoardGame } from "../generated/board-game.js";
import { lineOf } from "./ancestors.js";
import { impliedForPlayers, isMember, leftOver, MAIN_LEVEL, PLAYER_LISTS, sameList } from "./implied.js";
import { MergedOrigin } from "./origins.js";

type Game = BoardGame.GameEngine;
type Named = BoardGame.Member | BoardGame.Definition;

const INHERITED_VALUES = ["description", "notation", "setup"] as const;

const isStandIn = (object: EObject): boolean => isMember(object) && object.inherited;
const isWithin = (object: EObject | null, top: EObject): boolean =>
  object !== null && (object === top || isWithin(object.$container, top));

/** What has a name that holds in the whole game. A player's definitions go with their player. */
function namedIn(root: EObject): Named[] {
  const isShared = (object: EObject): boolean =>
    isInstanceOf(object, BoardGame.Definition) && !isInstanceOf(object.$container as EObject, BoardGame.Player);
  return allContents([root]).filter((object): object is Named => isMember(object) || isShared(object));
}

function putInPlace(old: EObject, replacement: EObject): void {
  const [container, slot] = [old.$container as EObject, old.$containment as Slot];
  if (slot.many) splice(container, slot, asList(slot, read(container, slot)).indexOf(old), 1, [replacement]);
  else write(container, slot, replacement);
}

/** Merges a copy of one game into a copy of the game that it extends. */
class Merger {
  readonly problems: Diagnostic[] = [];
  readonly #merged: Game;
  readonly #child: Game;
  readonly #parentName: string;
  /** Players' lists that hold all there is, and so grow with the game. */
  readonly #wholeLists: [BoardGame.Player, (typeof PLAYER_LISTS)[number]][];

  constructor(
    readonly parent: Game,
    readonly game: Game,
  ) {
    [this.#merged, this.#child] = [copy(parent), copy(game)];
    this.#parentName = quote(game.extends);
    this.#wholeLists = [this.#merged, this.#child].flatMap((one) =>
      PLAYER_LISTS.flatMap((list) => {
        const all = impliedForPlayers(one, list);
        const players = one.gamePlayers.filter((player) => sameList(player[list], all));
        return players.map((player): [BoardGame.Player, typeof list] => [player, list]);
      }),
    );
  }

  merge(): Game {
    this.#takeValues();
    for (const name of this.game.drops) this.#drop(name);
    for (const standIn of allContents([this.#child]).filter(isStandIn)) detach(standIn);
    const added = namedIn(this.#child);
    this.#override(added.filter((named) => named.override));
    this.#addTheRest();
    this.#checkNames(added);
    this.#relink();
    this.#completeLinks();
    return this.#merged;
  }

  #report(code: string, message: string, object: EObject, featureName: string, hint?: string): void {
    this.problems.push(error(code, message, positionOf(object, object.$table.slotNamed(featureName)?.feature), hint));
  }

  #takeValues(): void {
    const { game, parent } = this;
    const inherited = INHERITED_VALUES.filter((name) => game[name] === null && !game.drops.includes(name));
    for (const name of [...INHERITED_VALUES, "gameName", "author", "documentation"] as const)
      if (!inherited.some((one) => one === name)) this.#merged[name] = game[name];
    this.#merged.$origin = new MergedOrigin(game, new Map(inherited.map((name) => [name, parent])));
  }

  #drop(name: string): void {
    const dropped = namedIn(this.#merged).filter((named) => named.name === name);
    for (const named of dropped) detach(named);
    const names = [...INHERITED_VALUES, ...namedIn(this.parent).map((named) => named.name)];
    if (names.includes(name)) return;
    const message = `${this.#parentName} has no ${quote(name)} to drop.`;
    this.#report("unknown-name", message, this.game, "drops", didYouMean(name, names));
  }

  #override(overrides: readonly Named[]): void {
    const inherited = namedIn(this.#merged);
    for (const named of overrides) {
      named.override = false;
      const isBoard = named === this.#child.board;
      const olds = inherited.filter((one) => (isBoard ? one === this.#merged.board : one.name === named.name));
      const old = olds.find((one) => one.$table === named.$table) ?? olds[0];
      if (!old) {
        const hint =
          didYouMean(
            named.name ?? "",
            inherited.map(({ name }) => name),
          ) ?? "Leave out 'override'.";
        const message = `${this.#parentName} has no ${quote(named.name)} to override.`;
        this.#report("unknown-name", message, named, "name", hint);
      } else if (!named.$table.conformsTo(old.$containment?.type ?? null)) {
        const message = `${describeObject(named)} cannot override ${describeObject(old)}.`;
        const way = isInstanceOf(old, BoardGame.SubGoal) ? "override subgoal" : "drop";
        this.#report("wrong-class", message, named, "name", `Write '${way} ${old.name}'.`);
        detach(named);
      } else if (isWithin(old, this.#merged) && !isWithin(named, this.#merged)) putInPlace(old, named);
    }
  }

  #addTheRest(): void {
    const merged = this.#merged;
    for (const member of contentsOf(this.#child)) {
      const slot = member.$containment as Slot;
      // Play starts in the first level, so a new one that came after main would be out of reach.
      const main = slot.name === "levels" ? merged.levels.findIndex(({ name }) => name === MAIN_LEVEL) : -1;
      if (main >= 0) splice(merged, slot, main, 0, [member]);
      else if (slot.many) append(merged, slot, member);
      else if (merged.board === null) write(merged, slot, member);
      else {
        const message = `${this.#parentName} has a board already.`;
        this.#report("duplicate-name", message, member, "name", "Write 'override board' to replace it.");
      }
    }
  }

  #checkNames(added: readonly Named[]): void {
    const isAdded = new Set(added);
    const inherited = namedIn(this.#merged).filter((named) => !isAdded.has(named));
    for (const named of added) {
      const clashes = inherited.some((one) => one.name === named.name && isMember(one) === isMember(named));
      if (!clashes || !isWithin(named, this.#merged)) continue;
      const message = `${this.#parentName} has ${quote(named.name)} already.`;
      this.#report("duplicate-name", message, named, "name", "Write 'override' before it to replace that one.");
    }
  }

  /** Links go by name, so that they lead to what overrides their target, and past stand-ins. */
  #relink(): void {
    const objects = allContents([this.#merged]);
    const members = new Map(objects.filter(isMember).map((member) => [member.name, member]));
    for (const object of objects) {
      for (const slot of object.$table.slots.filter((one) => one.isReference && !one.containment)) {
        const targets = (asList(slot, read(object, slot)) as BoardGame.Member[]).flatMap((target) => {
          const found = members.get(target.name);
          if (
            found?.$table.conformsTo(slot.type) &&
            (!target.inherited || found.$table.conformsTo(target.$table.eClass))
          )
            return [found];
          const isMereListing = slot.many && slot.name !== "triggers" && !target.inherited;
          if (!isMereListing) this.#reportLost(object, slot, target, [...members.values()]);
          return [];
        });
        write(object, slot, slot.many ? targets : (targets[0] ?? null));
      }
    }
  }

  #reportLost(object: EObject, slot: Slot, target: BoardGame.Member, members: readonly BoardGame.Member[]): void {
    const names = members.filter((member) => member.$table.conformsTo(slot.type)).map(({ name }) => name);
    const message = `${quote(this.game.gameName)} has no ${describeObject(target)}.`;
    const hint = target.inherited
      ? didYouMean(target.name ?? "", names)
      : "It is dropped, so drop or override what needs it too.";
    this.#report("unknown-name", message, object, slot.name, hint);
  }

  #completeLinks(): void {
    const merged = this.#merged;
    for (const [player, list] of this.#wholeLists)
      write(player, player.$table.requireSlot(list), impliedForPlayers(merged, list));
    const main = merged.levels.find(({ name }) => name === MAIN_LEVEL);
    for (const [name, members] of Object.entries(leftOver(merged, merged.levels)))
      for (const member of members) if (main) append(main, main.$table.requireSlot(name), member);
  }
}

function checkInheritsNothing(game: Game): void {
  const hint = "Name the other game: game Variant extends Original { … }.";
  const claims = [
    ...(game.drops.length > 0 ? [positionOf(game, game.$table.requireSlot("drops").feature)] : []),
    ...namedIn(game).flatMap((named) => (named.override || isStandIn(named) ? [positionOf(named)] : [])),
  ];
  const message = "This game extends no other, so it has nothing to inherit, override or drop.";
  throwIfErrors(claims.map((at) => error("nothing-inherited", message, at, hint)));
}

/**
 * The game itself; or for one that extends another, a detached copy with all that it inherits. Its objects keep their
 * places in their own files. Throws MddError.
 */
export function flattened(game: Game): Game {
  const line = lineOf(game);
  checkInheritsNothing(line.at(-1) as Game);
  return line.reduceRight((parent, child) => {
    const merger = new Merger(parent, child);
    const merged = merger.merge();
    throwIfErrors(inReadingOrder(merger.problems));
    return merged;
  });
}
