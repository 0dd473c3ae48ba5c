// What the commands on games share.
import type { Command } from "commander";
import type { Resource } from "../ecore/index.js";
import { assignments, loadModel, openWorkspace } from "./options.js";

export interface GameFlags {
  position?: string;
  set?: Record<string, string>;
}

export function withGameOptions(command: Command, argument = "<game>"): Command {
  return command
    .argument(argument, "a game's file, or a bundled game such as chess")
    .option("--position <text>", "where to start, in the game's notation")
    .option("--set <name=value>", "a parameter of the game; may repeat", assignments);
}

export async function loadGameModel(path: string): Promise<Resource> {
  return loadModel(await openWorkspace({}), path, {});
}
