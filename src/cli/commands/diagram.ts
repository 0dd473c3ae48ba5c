import type { Command } from "commander";

export function addDiagram(_program: Command): void {}
