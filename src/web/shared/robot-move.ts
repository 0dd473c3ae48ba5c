import { chooseMove } from "../../games/play/robot.js";
import type { Table } from "./table.js";

const THINKING_MILLISECONDS = 800;

export function robotMove(table: Table): string {
  const { engine, info } = table;
  const options = { info, random: Math.random, milliseconds: THINKING_MILLISECONDS };
  return table.guarded(() => engine.moveText(chooseMove(engine, options)));
}
