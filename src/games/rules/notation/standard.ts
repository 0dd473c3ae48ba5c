// The parts of a position, as they are written where the game's own notation does not say.
import type { Lowering } from "../lowering.js";
import { nameOf } from "../outline.js";
import { fillOf } from "../puzzle/fill.js";
import { LOST_ALONE, NO_WINNER } from "../state.js";
import { planOf } from "../steps/goals.js";
import { holdersOf, variableNamed } from "../variables.js";
import { type Field, literal, optional, type Spelling, separated } from "./fields.js";
import { asWord, type Dress, fillField, levelField, moverField, symbolField, variableField } from "./slots.js";

interface Part {
  /** What leads it where it follows a notation that leaves it out. */
  readonly label: string;
  readonly fields: readonly Field[];
  /** The slots of each field. */
  readonly width?: number;
}

const PLAIN: Dress = { hasRuns: false, isCompact: false };

const listed = (numbers: readonly number[], field: (number: number) => Field, separator: string): Field[] =>
  separated(
    numbers.map((number) => [field(number)]),
    separator,
  );

function boardParts(game: Lowering): Part[] {
  const { board, outline } = game;
  const fill = fillOf(game);
  const rows = [...board.rows(), board.cells.filter((cell) => !board.pointOf(cell))].filter((row) => row.length > 0);
  const grid = (field: typeof symbolField, separator: string): Field[] =>
    separated(
      rows.map((row) => listed(row, (cell) => field(game, cell, PLAIN), separator)),
      "/",
    );
  const parts: Part[] = [];
  if (fill) {
    const separator = fill.symbols.some(({ length }) => length > 1) ? "," : "";
    parts.push({ label: `${nameOf(fill.element)}=`, fields: grid(fillField, separator) });
  }
  if (!fill || outline.kinds.length > 1) parts.push({ label: "pieces:", fields: grid(symbolField, "") });
  return parts;
}

function variablePart(game: Lowering, name: string): Part {
  const variable = variableNamed(game, name);
  const [blank, separator] = variable.form === "single" ? [undefined, ","] : ["-", ";"];
  const field = (holder: number): Field => variableField(game, variable, holder, { ...PLAIN, blank });
  return { label: `${name}=`, fields: listed(holdersOf(game, variable.per), field, separator), width: variable.width };
}

function turnParts(game: Lowering): Part[] {
  const { variables, levels } = game.outline;
  return [
    { label: "me:", fields: [moverField(game, PLAIN)] },
    ...[...variables.keys()].map((name) => variablePart(game, name)),
    ...(levels.length > 1 ? [{ label: "level:", fields: [levelField(game)] }] : []),
  ];
}

/** How many sub-goals each player has met. */
function progressParts(game: Lowering): Part[] {
  return game.outline.root.goals.flatMap((goal) => {
    const { stages = [], progress = 0 } = planOf(game, goal) ?? {};
    const what = `the number of sub-goals of ${nameOf(goal)} that are met`;
    const field = (seat: number): Field => ({
      form: "NUMBER",
      slot: progress + seat,
      numbers: [0, stages.length],
      what,
    });
    return progress ? { label: `${nameOf(goal)}=`, fields: listed(game.seatNumbers, field, ",") } : [];
  });
}

function endPart({ endings, seats, state }: Lowering): Part {
  const goals = endings.all.map((name, number): Spelling => [asWord(name), number]).slice(1);
  const results = seats.map(({ name }, index): Spelling => [asWord(name), index + 1]);
  results.push(["draw", NO_WINNER]);
  if (seats.length === 1) results.push(["lost", LOST_ALONE]);
  const fields: Field[] = [
    { form: "NAMED", slot: state.known.ENDING, spellings: goals, what: "the goal that ended the game" },
    ...literal(","),
    { form: "NAMED", slot: state.known.OUTCOME, spellings: results, what: "the result" },
  ];
  return { label: "end:", fields };
}

const fieldsOf = (parts: readonly Part[]): (readonly Field[])[] =>
  parts.map(({ fields }) => fields).filter(({ length }) => length > 0);

/** The rows, and then, if they are given, the player to move, the variables and the level. */
export function standardFields(game: Lowering): Field[] {
  const [grids, others] = [fieldsOf(boardParts(game)), fieldsOf(turnParts(game))];
  const first = separated(grids.length > 0 ? grids : others.splice(0, 1), " ");
  return [...first, ...others.flatMap((fields) => optional([...literal(" "), ...fields]))];
}

/** All that decides how a game goes on, and that a notation with these fields leaves out. */
export function extraFields(game: Lowering, written: readonly Field[]): Field[] {
  const isWritten = new Set(written.map(({ slot }) => slot));
  return [...boardParts(game), ...turnParts(game), ...progressParts(game), endPart(game)].flatMap((part): Field[] => {
    const { label, fields, width = 1 } = part;
    const slots = fields.flatMap(({ slot }) => slot ?? []).sort((a, b) => a - b);
    if (slots.every((slot) => isWritten.has(slot))) return [];
    const numbers = [fields.length, (slots.at(-1) as number) + width] as const;
    return [{ form: "EXTRA", text: ` ${asWord(label)}`, slot: slots[0], numbers }, ...fields];
  });
}
