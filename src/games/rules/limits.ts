// docs/rules.md lists these.
export const MAX_CELLS = 10_000;
export const MAX_DIMENSIONS = 5;
export const MAX_SEATS = 30;
export const MAX_KINDS = 250;
/** Of one collection. */
export const MAX_ITEMS = 200_000;
/** The numbers that a position consists of. */
export const MAX_STATE = 200_000;
/** The expressions that compiling may work out. */
export const MAX_WORK = 5_000_000;
export const MAX_STATEMENTS = 500_000;
/** Events that raise events, and tests of `can` within each other. */
export const MAX_NESTING = 100;
