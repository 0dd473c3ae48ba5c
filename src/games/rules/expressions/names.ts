// A bare name is a local one, a member of the game, a property of an implicit source, or built in; in that order.
import { didYouMean, quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { holderKind, nameOf, narrowed } from "../outline.js";
import { isFill } from "../symbols.js";
import { constants } from "../values/collections.js";
import { cell, type Scalar, scalar, type Value } from "../values/value.js";
import { readVariable, variableNamed } from "../variables.js";
import { BUILT_IN_NAMES, builtInValue } from "./built-ins.js";
import { definitionValue } from "./definitions.js";
import { hintForWord } from "./everyday-words.js";
import { ownProperty, propertyNames } from "./members.js";
import type { Scope } from "./scope.js";

/** What there is one of the game's definition or variable of that name for. */
export function holderKindOf({ outline }: Lowering, name: string): BoardGame.Per | undefined {
  const [member] = outline.definitions.get(name) ?? outline.variables.get(name) ?? [];
  return member && holderKind(member);
}

/** After a cell and a dot, the game's own paths and directions hide what is built in. */
export function isOwnWay({ outline }: Lowering, name: string): boolean {
  const [definition] = outline.definitions.get(name) ?? [];
  return definition?.kind === "path" || definition?.kind === "direction";
}

/** The value of a definition or a variable, for a player, a cell or the whole game. */
export function memberValue(name: string, holder: Scalar | undefined, scope: Scope): Value {
  if (scope.game.outline.definitions.has(name)) return definitionValue(name, holder, [], scope);
  return readVariable(variableNamed(scope.game, name), holder, scope);
}

function gameValue(name: string, scope: Scope): Value | undefined {
  const { game, out } = scope;
  if (holderKindOf(game, name) === "game") return memberValue(name, undefined, scope);
  const kind = game.outline.kinds.findIndex((one) => one.name === name && !isFill(one));
  if (kind >= 0) return scalar("Kind", kind + 1);
  const seats = game.seatNumbers.filter((number) => game.seats[number - 1]?.player.name === name);
  if (seats.some((number) => game.seats[number - 1]?.player.count?.trim()))
    return constants(out, "Sequence", "Player", seats);
  const seat = game.seats.findIndex((one) => one.name === name);
  if (seat >= 0) return scalar("Player", seat + 1);
  const site = game.board.named(name);
  return site === undefined ? undefined : cell(site);
}

export function findName(name: string, scope: Scope): Value | undefined {
  const local = scope.names.get(name);
  if (local) {
    scope.out.note(local);
    return local;
  }
  let found = gameValue(name, scope);
  for (const source of scope.implicit) found ??= ownProperty(source, name, scope);
  if (!found && scope.me && holderKindOf(scope.game, name) === "player") return memberValue(name, scope.me, scope);
  return found ?? builtInValue(name, scope);
}

export function namesInSight({ game, names, implicit }: Scope): string[] {
  const { outline, seats, directions } = game;
  return [
    ...names.keys(),
    ...implicit.flatMap((source) => propertyNames(source, game)),
    ...outline.definitions.keys(),
    ...outline.variables.keys(),
    ...[...outline.kinds, ...seats].map(nameOf),
    ...directions.compass.keys(),
    ...BUILT_IN_NAMES,
  ];
}

/** Cells, seats and directions that other settings might give. */
const DEPENDS_ON_SETTINGS = /^(?:[A-Za-z]+\d[\d_]*|up|down|(?:north|south)(?:East|West)?|east|west)$/;

function hintForName(name: string, scope: Scope): string | undefined {
  const { game, action, defining } = scope;
  const namers = [...game.outline.all("Choose"), ...game.outline.all("Let")].filter((clause) => clause.name === name);
  const owners = namers.flatMap(({ $container }) => narrowed($container, "Action") ?? []);
  if (action && namers.length > 0)
    return `This also runs for the action ${quote(action)}, which has no such name. Name the actions that it is for, or add a 'let' there, such as 'let ${name} = nowhere'.`;
  if (owners[0])
    return defining.length > 0
      ? `It is a name in the action ${quote(owners[0].name)}. A definition needs it as a parameter.`
      : `It is known in the action ${quote(owners[0].name)} from where it is named, and to a rule or goal that says 'after ${owners[0].name}'.`;
  const corners = [game.board.sites[0]?.name, game.board.sites.at(-1)?.name];
  if (/^[a-z]\d+$/.test(name) && corners[0])
    return `The board has no such cell. Its first is ${corners.join(", and its last ")}.`;
  if (game.board.sites.some((site) => site.name === name.toLowerCase())) return didYouMean(name, [name.toLowerCase()]);
  const asText = /\s/.test(name) ? "Strings stand in single quotes: 'text'." : undefined;
  return hintForWord(name) ?? didYouMean(name, namesInSight(scope)) ?? asText;
}

export function evaluateName(name: string, scope: Scope): Value {
  const found = findName(name, scope);
  if (found) return found;
  const { game } = scope;
  const isOf = (source: Scalar): boolean => propertyNames(source, game).includes(name);
  const holder = holderKindOf(game, name) ?? (isOf(cell(0)) ? "cell" : isOf(scalar("Player", 0)) && "player");
  if (holder)
    throw new Misuse(
      `Each ${holder} has its own ${quote(name)}.`,
      `Say whose, as in '${holder === "cell" ? "c" : "me"}.${name}'.`,
      "unknown-name",
    );
  if (name === "self")
    throw new Misuse("There is no 'self' here.", "Name the item, as in 'cells->select(c | …)'.", "unknown-name");
  const code = DEPENDS_ON_SETTINGS.test(name) ? "not-in-this-game" : "unknown-name";
  throw new Misuse(`The name ${quote(name)} is not known here.`, hintForName(name, scope), code);
}
