// A position is one array of ints. Slot 0 stands for `nowhere`, and each cell's slot has the cell's number.
import { count } from "../../diagnostics/index.js";
import { binary, type Code, item, type Operand } from "./code/build.js";
import { MAX_STATE } from "./limits.js";
import { Misuse } from "./misuse.js";

/** A cell's slot holds its piece's kind above these bits, and its owner in them. */
const OWNER_BITS = 5;
const KIND_MASK = 255;
/** What `nowhere` holds: not empty, yet with no kind and no owner. */
const WALL = 1 << 20;

/** What the slot of the outcome holds, in place of a winner, once the game has ended. */
export const NO_WINNER = -1;
export const LOST_ALONE = -2;

export const slot = (index: Operand): Code => item("state", index);
export const pieceOf = (kind: Operand, owner: Operand): Code => binary(binary(kind, "<<", OWNER_BITS), "|", owner);
export const ownerOn = (cell: Code): Code => binary(slot(cell), "&", (1 << OWNER_BITS) - 1);
export const kindOn = (cell: Code): Code => binary(binary(slot(cell), ">>", OWNER_BITS), "&", KIND_MASK);

/** Whether a slot makes two positions differ (`position`), only what follows from them (`tally`), or nothing. */
export type Role = "position" | "tally" | "working";

export class StateLayout {
  readonly initial: number[] = [WALL];
  readonly roles: Role[] = ["working"];
  /** The slots that the run-time support knows, by its names for them. */
  readonly known: Readonly<
    Record<
      "COUNTS" | "ME" | "LEVEL" | "OUTCOME" | "ENDING" | "NEXT_MOVER" | "NEXT_LEVEL" | "AGAIN" | "POPULATION",
      number
    >
  >;

  constructor(cells: number, kinds: number, hasStacks: boolean) {
    this.allocate(cells, "position");
    this.known = {
      COUNTS: hasStacks ? this.allocate(cells + 1, "position") : 0,
      ME: this.allocate(1, "position"),
      LEVEL: this.allocate(1, "position"),
      OUTCOME: this.allocate(1, "position"),
      ENDING: this.allocate(1, "working"),
      NEXT_MOVER: this.allocate(1, "working"),
      NEXT_LEVEL: this.allocate(1, "working"),
      AGAIN: this.allocate(1, "working"),
      // For each piece, on how many cells it stands.
      POPULATION: this.allocate((kinds + 1) << OWNER_BITS, "working"),
    };
    this.initial[this.known.ME] = 1;
  }

  /** The first of `length` new slots. */
  allocate(length: number, role: Role): number {
    const first = this.initial.length;
    if (first + length > MAX_STATE)
      throw new Misuse(
        `A position may consist of ${count(MAX_STATE, "number")}, and this needs more.`,
        undefined,
        "too-large",
      );
    for (let added = 0; added < length; added++) {
      this.initial.push(0);
      this.roles.push(role);
    }
    return first;
  }

  slots(...roles: Role[]): number[] {
    return this.roles.flatMap((role, index) => (roles.includes(role) ? [index] : []));
  }
}
