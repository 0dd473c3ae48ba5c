// What the commands on games share.
import { type Command, InvalidArgumentError } from "commander";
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

/** Reads an option that is a whole number. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export async function loadGameModel(path: string): Promise<Resource> {
  return loadModel(await openWorkspace({}), path, {});
}

const LONGEST_SECONDS = 1_000_000;

/** Reads an option that is a time. */
export function seconds(text: string): number {
  const number = /^(\d+\.?\d*|\.\d+)s?$/.test(text) ? Number.parseFloat(text) : 0;
  if (number > 0 && number <= LONGEST_SECONDS) return number;
  throw new InvalidArgumentError("It must be a number of seconds, such as 10 or 0.5.");
}
