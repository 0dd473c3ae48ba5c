// A game that is being edited.
import type { GamePreview, Problem } from "./protocol.js";

/** An object of the BoardGame metamodel as plain data. A link is the name of its target. */
export interface Part {
  $class: string;
  [feature: string]: string | boolean | string[] | Part | Part[] | undefined;
}

export interface FormProblem extends Problem {
  /** The way from the game to a part or to a feature of one, as in `/goals/0/condition`. */
  readonly field: string;
}

/** The game in both its forms. One is missing where faults in the other keep it from being made. */
export interface CheckedDraft {
  readonly source?: string;
  readonly model?: Part;
  readonly textProblems: readonly Problem[];
  readonly formProblems: readonly FormProblem[];
  /** Whether it may be saved. A game that only lacks something may be. */
  readonly isValid: boolean;
  /** Present if it can be played. */
  readonly preview?: GamePreview;
}
