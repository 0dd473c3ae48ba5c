import type { Command } from "commander";

export function addPerft(_program: Command): void {}
