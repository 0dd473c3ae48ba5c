import { type Diagnostic, error, quote } from "../../../diagnostics/index.js";
import {
  allContents,
  asList,
  describeObject,
  EObject,
  isInstanceOf,
  positionOf,
  readStored,
  type Slot,
} from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import { isMember } from "../implied.js";

export function loss(object: EObject, what: string, featureName = ""): Diagnostic {
  const at = positionOf(object, object.$table.slotNamed(featureName)?.feature);
  return error("not-expressible", `A .game file cannot say ${what}.`, at, "Change that, or save it as .xml or .json.");
}

function fitsTiming({ timing, triggers }: BoardGame.Reaction): boolean {
  const eClass = { before: BoardGame.Action, after: BoardGame.Action, on: BoardGame.Event }[timing as string];
  return triggers.every((trigger) => eClass && isInstanceOf(trigger, eClass));
}

/** What the model has that no text would give back. */
export function lossesOf(game: BoardGame.GameEngine): Diagnostic[] {
  const objects = allContents([game]);
  const members = new Map<string | null, EObject>();
  const losses: Diagnostic[] = [];
  for (const member of objects.filter(isMember)) {
    if (member.name === null) continue;
    if (members.has(member.name)) losses.push(loss(member, `that two members are named ${quote(member.name)}`, "name"));
    else members.set(member.name, member);
  }
  const isOwn = new Set(objects);
  for (const object of objects) {
    const described = describeObject(object);
    if (object.$table.eClass.ePackage !== BoardGame.ePackage) losses.push(loss(object, `what ${described} is`));
    else if (isInstanceOf(object, BoardGame.Board) && object !== game.board)
      losses.push(loss(object, `that there is a further board, ${described}`));
    else if (isInstanceOf(object, BoardGame.Reaction) && !fitsTiming(object as BoardGame.Reaction))
      losses.push(loss(object, `that ${described} has triggers that do not fit its timing`, "triggers"));
    for (const slot of object.$table.slots.filter(({ isReference }) => isReference)) {
      for (const target of asList(slot, readStored(object, slot)) as BoardGame.Member[]) {
        if (!isOwn.has(target)) losses.push(loss(object, `that ${described} links to another file`, slot.name));
        else if (!slot.containment && target.name === null)
          losses.push(loss(object, `that ${described} links to a member without a name`, slot.name));
      }
    }
  }
  return losses;
}

/** For two games that are not equal: the first value of `game` that `other` lacks. */
export function firstDifference(game: EObject, other: EObject): Diagnostic {
  const others = allContents([other]);
  const show = (object: EObject | undefined, slot: Slot): string =>
    object?.$table.slots.includes(slot) ? JSON.stringify(asList(slot, readStored(object, slot)).map(spell)) : "";
  const spell = (value: unknown): unknown => (value instanceof EObject ? describeObject(value) : value);
  for (const [index, object] of allContents([game]).entries()) {
    const slot = object.$table.slots.find((one) => show(object, one) !== show(others[index], one));
    if (slot) return loss(object, `the ${slot.name} of ${describeObject(object)}`, slot.name);
  }
  return loss(game, "all that this game holds");
}
