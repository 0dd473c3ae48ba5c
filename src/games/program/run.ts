import { inputError, type Position } from "../../diagnostics/index.js";

/** The input and output of a console program. */
export interface Terminal {
  print(line: string): void;
  /** Waits for the next word, and gives "" at the end of the input. */
  readWord(): string;
}

/** Runs what `javascriptOf` printed, and gives its exported routines. Each call has fields of its own. */
export function instantiate<Routines>(javascript: string, places: readonly Position[], terminal?: Terminal): Routines {
  const fault = (place: number, message: string): Error => inputError("rule-fault", message, places[place]);
  return new Function(`return ${javascript};`)()(fault, terminal);
}
