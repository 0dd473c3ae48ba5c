import { didYouMean, inputError, quote } from "../../diagnostics/index.js";
import { positionOf, resourceOf } from "../../ecore/index.js";
import { extensionOf, folderOf, stemOf } from "../../formats/index.js";
import { workspaceOf } from "../../workspace/index.js";
import type { BoardGame } from "../generated/board-game.js";
import { isBoardGame } from "../language.js";

const EXTENSIONS = [".game", ".xml", ".xmi", ".json"];

const bare = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
const asGameName = (uri: string): string => stemOf(uri).replace(/(?:^|[-_ ])(.)/g, (_, first) => first.toUpperCase());

/** The game that `game` extends: TicTacToe is tic-tac-toe.game, beside it, in ./models, or among the bundled ones. */
function parentOf(game: BoardGame.GameEngine, name: string): BoardGame.GameEngine {
  const at = positionOf(game, game.$table.requireSlot("extends").feature);
  const resource = resourceOf(game);
  const workspace = resource && workspaceOf(resource);
  if (!workspace) throw inputError("unknown-game", `${quote(name)} can be found only for a game in a workspace.`, at);
  const { locator } = workspace;
  const files = [folderOf(resource.uri), ...locator.library("models")].flatMap((folder) => {
    const here = [...workspace.resources.map(({ uri }) => uri), ...locator.filesIn(folder)];
    return EXTENSIONS.flatMap((wanted) =>
      here.filter((uri) => folderOf(uri) === folder && extensionOf(uri) === wanted),
    );
  });
  // A variant may keep the name of the game that it extends, and stand beside its own conversions.
  const isOwn = (uri: string): boolean =>
    folderOf(uri) === folderOf(resource.uri) && stemOf(uri) === stemOf(resource.uri);
  const named = files.filter((uri) => bare(stemOf(uri)) === bare(name));
  const uri = named.find((one) => !isOwn(one)) ?? named[0];
  if (uri === undefined) {
    const hint =
      didYouMean(name, files.filter((one) => extensionOf(one) === ".game").map(asGameName)) ??
      "Its file must be named after it, and lie beside this one or in ./models.";
    throw inputError("unknown-game", `There is no game ${quote(name)} to extend.`, at, hint);
  }
  const parent = workspace.links.destination(uri, resource.uri)?.resource?.roots[0];
  if (parent && isBoardGame(parent)) return parent;
  throw inputError(
    "unknown-game",
    `${quote(workspace.host.toPath(uri))} is no board game, so it cannot be extended.`,
    at,
  );
}

/** The game, the one that it extends, and so on. */
export function lineOf(game: BoardGame.GameEngine): BoardGame.GameEngine[] {
  const line = [game];
  for (let last = game; last.extends !== null; line.push(last)) {
    const at = positionOf(last, last.$table.requireSlot("extends").feature);
    last = parentOf(last, last.extends);
    if (!line.includes(last)) continue;
    const circle = [...line.slice(line.indexOf(last)), last].map(({ gameName }) => gameName).join(" extends ");
    throw inputError("circular-extends", `A game cannot extend itself: ${circle}.`, at);
  }
  return line;
}
