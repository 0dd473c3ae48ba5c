// A BoardGame model to and from the plain data that the editor's forms change.
import { type Diagnostic, didYouMean, error, inputError, type Position, quote } from "../../diagnostics/index.js";
import {
  append,
  asList,
  create,
  type EClass,
  type EObject,
  isInstanceOf,
  isSet,
  type Origin,
  positionOf,
  read,
  type Slot,
  write,
} from "../../ecore/index.js";
import { BoardGame } from "../../games/generated/board-game.js";
import type { Anchor, Remarks } from "../../games/text/comments.js";
import {
  impliedEvents,
  impliedForPlayers,
  impliesMain,
  isMember,
  leftOver,
  MAIN_LEVEL,
  PLAYER_LISTS,
  sameList,
} from "../../games/text/implied.js";
import type { GameFile } from "../../games/text/reader/index.js";
import type { Part } from "../../web/shared/draft.js";

type Game = BoardGame.GameEngine;

const DEEPEST = 50;
/** What the name of a field starts with, where it stands for a file's name in a position. */
const FIELD = "field:";

const linesOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

export const fieldAt = (at: Position | undefined): string =>
  at?.file.startsWith(FIELD) ? at.file.slice(FIELD.length) : "";

/** The links that a list has when the text says nothing of it. Forms leave such a list out, so it follows their edits. */
function impliedLinks(game: Game, object: EObject, { name }: Slot): readonly EObject[] | undefined {
  if (isInstanceOf(object, BoardGame.Action) && name === "events") return impliedEvents(object as BoardGame.Action);
  const list = PLAYER_LISTS.find((one) => one === name);
  return list && isInstanceOf(object, BoardGame.Player) ? impliedForPlayers(game, list) : undefined;
}

/** A part carries its comments, so that they are still in the text after an edit in the forms. */
function remarksOf({ game, remarks }: GameFile, object: EObject): Part[] {
  return [...remarks].flatMap(([anchor, { above, beside }]) => {
    const keyword = typeof anchor === "string" ? anchor : undefined;
    const isOwn = (keyword === undefined ? anchor : game) === object;
    return isOwn && above.length + beside.length > 0 ? { $class: "Remarks", keyword, above, beside } : [];
  });
}

export function partOf(file: GameFile, object: EObject = file.game): Part {
  const { game } = file;
  const part: Part = { $class: object.$table.name, $remarks: remarksOf(file, object) };
  for (const slot of object.$table.slots) {
    const values = asList(slot, read(object, slot));
    const implied = impliedLinks(game, object, slot);
    if (implied ? sameList(values, implied) : !isSet(object, slot)) continue;
    const plain = values.map((value) => {
      if (!slot.isReference) return value;
      return slot.containment ? partOf(file, value as EObject) : (value as BoardGame.Member).name;
    });
    part[slot.name] = (slot.many ? plain : plain[0]) as Part[string];
  }
  return part;
}

/** Builds a game whose positions name the fields that its values came from. */
export class GameBuilder implements Origin {
  readonly problems: Diagnostic[] = [];
  readonly game: Game;
  readonly remarks = new Map<Anchor, Remarks>();
  readonly #built: { readonly object: EObject; readonly part: Part; readonly field: string }[] = [];

  constructor(root: Part) {
    this.game = this.#build({ ...root, $class: BoardGame.GameEngine.name ?? "" }, "", 0) as Game;
    this.#link();
    this.#imply();
  }

  locate(number: number, feature?: { readonly name: string | null }): Position {
    return { file: `${FIELD}${this.#built[number]?.field}${feature ? `/${feature.name}` : ""}` };
  }

  #build(part: Part, field: string, depth: number): EObject {
    const eClass = BoardGame.ePackage.eClassifiers.find((one) => one.name === part?.$class && "abstract" in one);
    if (!eClass || depth > DEEPEST) throw inputError("wrong-class", `There is no part of a game at ${quote(field)}.`);
    const object = create(eClass as EClass);
    object.$origin = this;
    object.$offset = this.#built.push({ object, part, field }) - 1;
    for (const { keyword, above, beside } of [part.$remarks ?? []].flat() as Part[])
      this.remarks.set((keyword as string | undefined) ?? object, { above: linesOf(above), beside: linesOf(beside) });
    for (const slot of object.$table.slots) {
      const value = part[slot.name];
      if (value === undefined || (slot.isReference && !slot.containment)) continue;
      const child = (inner: unknown, step = "") =>
        this.#build(inner as Part, `${field}/${slot.name}${step}`, depth + 1);
      if (!slot.containment) write(object, slot, value);
      else
        write(
          object,
          slot,
          Array.isArray(value) ? value.map((inner, index) => child(inner, `/${index}`)) : child(value),
        );
    }
    return object;
  }

  #link(): void {
    const members = this.#built.map(({ object }) => object).filter(isMember);
    for (const { object, part } of this.#built) {
      for (const slot of object.$table.slots.filter((one) => one.isReference && !one.containment)) {
        const candidates = members.filter((member) => member.$table.conformsTo(slot.type));
        const targets = [part[slot.name] ?? []].flat().flatMap((name) => {
          const target = candidates.find((member) => member.name === name);
          // What has been removed simply leaves the lists of players and levels.
          if (!target && (!slot.many || slot.name === "triggers")) {
            const hint = didYouMean(
              String(name),
              candidates.map((member) => member.name),
            );
            const message = `The game has no ${quote(String(name))}.`;
            this.problems.push(error("unknown-name", message, positionOf(object, slot.feature), hint));
          }
          return target ?? [];
        });
        write(object, slot, slot.many ? targets : (targets[0] ?? null));
      }
    }
  }

  #imply(): void {
    const { game } = this;
    for (const { object, part } of this.#built) {
      for (const slot of object.$table.slots) {
        const implied = part[slot.name] === undefined && impliedLinks(game, object, slot);
        if (implied) write(object, slot, implied);
      }
    }
    if (impliesMain(game, game.levels)) game.levels.push(BoardGame.Level.create({ name: MAIN_LEVEL }));
    const main = game.levels.find(({ name, inherited }) => name === MAIN_LEVEL && !inherited);
    for (const [name, members] of Object.entries(leftOver(game, game.levels))) {
      if (!main) return;
      const slot = main.$table.requireSlot(name);
      for (const member of members) append(main, slot, member);
      const order = (member: unknown): number => this.#built.findIndex(({ object }) => object === member);
      write(
        main,
        slot,
        asList(slot, read(main, slot)).toSorted((a, b) => order(a) - order(b)),
      );
    }
  }
}
