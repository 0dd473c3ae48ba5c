import { didYouMean, quote } from "../../../diagnostics/index.js";
import { allContents, append, type EClass, type EObject, isInstanceOf } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import {
  impliedEvents,
  impliedForPlayers,
  impliesMain,
  isMember,
  leftOver,
  MAIN_LEVEL,
  PLAYER_LISTS,
} from "../implied.js";
import type { Builder } from "./builder.js";

/** By class of what a link may lead to: what messages call it, and where a stand-in for it goes. */
const TARGETS = {
  MovableElement: ["piece", "dynamicGameElements"],
  Action: ["action", "actions"],
  Event: ["event", "events"],
  Rules: ["rule", "gameRules"],
  Goal: ["goal", "goals"],
  Level: ["level", "levels"],
  Variable: ["variable", "variables"],
} as const;

export type Target = keyof typeof TARGETS;

interface PendingLink {
  readonly object: EObject;
  readonly featureName: string;
  readonly target: Target;
  readonly name: string;
  readonly offset: number;
}

const CELL_HINT = "A cell's pieces are changed with put, move and remove.";
const HINTS: Readonly<Record<string, string>> = {
  "Variable kind": CELL_HINT,
  "Variable owner": CELL_HINT,
  "Variable count": CELL_HINT,
  "Action fill": "A puzzle's action has no name to link to. Write 'any'.",
  "Action start": "Write 'on start'.",
  "Action turnStart": "Write 'on turnStart'.",
  "Action turnEnd": "Write 'on turnEnd'.",
};

/** Sets the links of a game once all its members are read, and adds those that its text implies. */
export class Links {
  /** `no level main` clears it. */
  mayAddMain = true;
  readonly #pending: PendingLink[] = [];
  readonly #written = new Map<EObject, Set<string>>();
  readonly #members = new Map<string, BoardGame.Member>();

  constructor(readonly builder: Builder) {}

  add(link: PendingLink): void {
    this.#pending.push(link);
  }

  /** Reads a name, or `?`. */
  one(object: EObject, featureName: string, target: Target): void {
    const { cursor } = this.builder;
    const offset = cursor.offset;
    if (cursor.accept("?")) return;
    const name = cursor.name(`the name of ${/^[AE]/.test(target) ? "an" : "a"} ${TARGETS[target][0]}`);
    this.add({ object, featureName, target, name, offset });
  }

  /** Reads names, or `none`. They take the place of what would be implied. */
  list(object: EObject, featureName: string, target: Target): void {
    const { cursor } = this.builder;
    this.#written.set(object, (this.#written.get(object) ?? new Set<string>()).add(featureName));
    if (!cursor.accept("none")) cursor.list(() => this.one(object, featureName, target));
  }

  resolve(game: BoardGame.GameEngine): void {
    const objects = allContents([game]);
    for (const member of objects.filter(isMember)) this.#declare(member);
    const isOfLevel = ({ object }: PendingLink): boolean => isInstanceOf(object, BoardGame.Level);
    for (const link of this.#pending.filter(isOfLevel)) this.#link(game, link);
    this.#addMain(game);
    for (const link of this.#pending.filter((one) => !isOfLevel(one))) this.#link(game, link);
    const imply = (object: EObject, featureName: string, targets: readonly EObject[]): void => {
      if (this.#written.get(object)?.has(featureName)) return;
      for (const target of targets) append(object, object.$table.requireSlot(featureName), target);
    };
    for (const list of PLAYER_LISTS) {
      const all = impliedForPlayers(game, list);
      for (const player of game.gamePlayers) imply(player, list, all);
    }
    for (const action of objects.filter((object) => isInstanceOf(object, BoardGame.Action)))
      imply(action, "events", impliedEvents(action as BoardGame.Action));
  }

  #declare(member: BoardGame.Member): void {
    if (member.name === null) return;
    const { origin, cursor } = this.builder;
    const first = this.#members.get(member.name);
    if (!first) this.#members.set(member.name, member);
    else {
      const { line } = cursor.source.positionAt(origin.startOf(first));
      const hint = isInstanceOf(member.$container as EObject, BoardGame.Player)
        ? "For a variable that each player has, write 'every player { var … }' once."
        : "No two parts of a game may share a name, whatever their kinds.";
      const message = `The name ${quote(member.name)} is taken, on line ${line}.`;
      this.builder.report("duplicate-id", message, origin.startOf(member), hint);
    }
  }

  #addMain(game: BoardGame.GameEngine): void {
    const isAimedAt = this.#pending.some(({ target, name }) => target === "Level" && name === MAIN_LEVEL);
    const isWanted = impliesMain(game, game.levels) || (isAimedAt && game.extends === null);
    if (!this.mayAddMain || !isWanted || game.levels.some(({ name }) => name === MAIN_LEVEL)) return;
    const main = this.builder.create(BoardGame.Level, this.builder.origin.startOf(game));
    Object.assign(main, { name: MAIN_LEVEL, ...leftOver(game, game.levels) });
    game.levels.push(main);
    const taken = this.#members.get(MAIN_LEVEL);
    if (!taken) this.#members.set(MAIN_LEVEL, main);
    else this.builder.report("duplicate-id", "'main' is the name of a level.", this.builder.origin.startOf(taken));
  }

  #link(game: BoardGame.GameEngine, link: PendingLink): void {
    const { object, featureName, target, name, offset } = link;
    const eClass = BoardGame[target] as EClass<BoardGame.Member>;
    let member = this.#members.get(name);
    if (!member && game.extends !== null) {
      member = Object.assign(this.builder.create(eClass, offset), { name, inherited: true });
      append(game, game.$table.requireSlot(TARGETS[target][1]), member);
      this.#members.set(name, member);
    }
    if (member && isInstanceOf(member, eClass)) this.builder.set(object, featureName, member, offset);
    else {
      const message = `There is no ${TARGETS[target][0]} ${quote(name)}.`;
      this.builder.report("unknown-name", message, offset, this.#hintFor(game, link, member));
    }
  }

  #hintFor(game: BoardGame.GameEngine, link: PendingLink, other: EObject | undefined): string | undefined {
    const { featureName, target, name } = link;
    if (featureName === "triggers" && other && isInstanceOf(other, BoardGame.Trigger))
      return target === "Event" ? `It is an action: write 'after ${name}'.` : `It is an event: write 'on ${name}'.`;
    const isFixed = (object: EObject): boolean =>
      [BoardGame.Definition, BoardGame.Let, BoardGame.Choose].some((eClass) => eClass.isInstance(object)) &&
      (object as BoardGame.Let).name === name;
    if (target === "Variable" && allContents([game]).some(isFixed)) return "Only a 'var' or a 'tally' can be changed.";
    const names = [...this.#members].flatMap(([known, member]) => (member.$table.name === target ? [known] : []));
    const builtIn = featureName === "triggers" && target === "Event" ? ["start", "turnStart", "turnEnd"] : [];
    const declaration = { Variable: `var ${name} = …`, Event: `event ${name}` }[target as string];
    const listed = names.length > 0 ? `The game has ${names.slice(0, 10).map(quote).join(", ")}.` : undefined;
    return (
      HINTS[`${target} ${name}`] ??
      didYouMean(name, [...names, ...builtIn]) ??
      (declaration ? `Declare it: ${declaration}` : listed)
    );
  }
}
