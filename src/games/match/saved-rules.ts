// A match keeps the rules that it began with.
import type { EObject, Resource } from "../../ecore/index.js";
import { fileNameOf } from "../../formats/index.js";
import type { Workspace } from "../../workspace/index.js";
import { isBoardGame } from "../language.js";
import { flattened } from "../text/inheritance.js";
import type { SavedRules } from "./saved-match.js";

/** The text of a game that `workspace` has opened. One that extends another is written out with all it inherits. */
export function rulesOf(workspace: Workspace, model: Resource<EObject>): SavedRules {
  const { root, uri } = model;
  const file = fileNameOf(uri);
  if (isBoardGame(root) && root.extends) {
    const whole = workspace.create(`whole-${file}.game`, [flattened(root)]);
    try {
      return { file: file.replace(/(\.[^.]*)?$/, ".game"), text: whole.toText() };
    } finally {
      workspace.close(whole);
    }
  }
  const isOnDisk = (workspace.host.stat(uri)?.size ?? 0) > 0;
  return { file, text: isOnDisk ? workspace.locator.readSource(uri).text : model.toText() };
}

/** The game that `rulesOf` saved. `workspace` must know the game languages. */
export function loadRules(workspace: Workspace, { file, text }: SavedRules): Resource<EObject> {
  const model = workspace.parse<EObject>(text, { name: file.replace(/.*[/\\]/, "") });
  // It must not stand in for a file of that name.
  workspace.close(model);
  return model;
}
