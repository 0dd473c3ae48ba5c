import { BoardGame } from "../../../src/games/index.js";
import { Workspace } from "../../../src/index.js";
import { PROJECT } from "../../support/cli.js";
import { failureOf } from "../../support/workspace.js";

export function readGame(text: string, name = "test.game") {
  return new Workspace({ folder: PROJECT }).parse(text, { name, root: BoardGame.GameEngine });
}

/** A game of these members, the first of which stands on line 2. */
export const gameOf = (members: string, head = "game Test") => readGame(`${head} {\n${members}\n}`).root;

export const namesOf = (members) => members.map(({ name }) => name).join(" ");

/** `line:column message hint` for each error. */
export async function errorsOf(action: () => unknown) {
  const found = await failureOf(action);
  return found.map(({ at, message, hint }) => [`${at?.line}:${at?.column}`, message, hint].filter(Boolean).join(" "));
}
