// How each sort of slot is written in a position.
import { quote } from "../../../diagnostics/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { known } from "../code/build.js";
import { constantText, typeNumber } from "../expressions/texts.js";
import type { Lowering } from "../lowering.js";
import { Misuse } from "../misuse.js";
import { type Fill, fillOf } from "../puzzle/fill.js";
import { pieceOf } from "../state.js";
import { isFill, isNeutral, kindInfos } from "../symbols.js";
import type { CollectionType, SimpleType } from "../values/types.js";
import type { StateVariable } from "../variables.js";
import type { Field, Spelling } from "./fields.js";

/** What a notation says about a field, beyond its name. */
export interface Dress {
  readonly blank?: string;
  readonly hasRuns: boolean;
  /** Nothing separates it from the next, so a number has one character. */
  readonly isCompact: boolean;
  readonly spelledAs?: (type: SimpleType) => readonly Spelling[];
}

const DIGITS = [..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LARGEST_INTEGER = 2 ** 31 - 1;

export const asWord = (name: string): string => name.replace(/[\s,]+/g, "_");

const cellName = ({ board }: Lowering, cell: number): string => board.sites[cell - 1]?.name ?? "nowhere";
const blankAs = (text: string | undefined): Spelling[] => (text === undefined ? [] : [[text, 0]]);

function checkCell(cell: number): void {
  if (cell === 0) throw new Misuse("A position has nothing to say about 'nowhere'.");
}

function pieceSpellings(game: Lowering, blank: string): Spelling[] {
  return kindInfos(game).flatMap(({ symbols }, index) => {
    const kind = game.outline.kinds[index] as BoardGame.GameElement;
    const spelling = (text: string, owner: number): Spelling => [text, known(pieceOf(index + 1, owner)) as number];
    // A cell's value tells that it is filled.
    if (isFill(kind) || isNeutral(kind)) return [spelling(symbols[0] || blank, 0)];
    const owned = game.seatNumbers.map((seat) => spelling(symbols[seat - 1] as string, seat));
    return game.mayPutUnowned ? [...owned, spelling(`?${symbols[0]}`, 0)] : owned;
  });
}

export function symbolField(game: Lowering, cell: number, { blank = ".", hasRuns, spelledAs }: Dress): Field {
  checkCell(cell);
  if (spelledAs) throw new Misuse("A piece's symbols are given with the piece.");
  if (hasRuns && game.hasStacks)
    throw new Misuse("On a board with stacks, a number is the height of a stack, so there are no runs.");
  const spellings = game.memo(symbolField, blank, () => [...blankAs(blank), ...pieceSpellings(game, blank)]);
  return {
    form: hasRuns ? "RUN" : game.hasStacks ? "STACK" : "NAMED",
    slot: cell,
    spellings,
    what: `the piece on ${cellName(game, cell)}`,
  };
}

export function countField(game: Lowering, cell: number, kind: number, owner: number): Field {
  checkCell(cell);
  const what = `the number of ${constantText(game, "Player", owner)}'s pieces on ${cellName(game, cell)}`;
  return { form: "TALLY", slot: cell, numbers: [known(pieceOf(kind, owner)) as number], what };
}

export function fillField(game: Lowering, cell: number, { blank = ".", hasRuns, isCompact }: Dress): Field {
  checkCell(cell);
  const { base, values, symbols, element } = fillOf(game) as Fill;
  const spellings = game.memo(fillField, `${isCompact} ${blank}`, () => {
    const texts = isCompact && element.symbols.length === 0 ? values.map((value) => DIGITS[value] ?? "") : symbols;
    if (texts.includes(""))
      throw new Misuse(
        `Some values of ${quote(element.name)} need more than one character.`,
        "Give this 'each' a separator, such as ','.",
      );
    // Puzzles are often passed around with 0 for a blank.
    return [
      ...blankAs(blank),
      ...texts.map((text, index): Spelling => [text, index + 1]),
      ...blankAs(texts.includes("0") ? undefined : "0"),
    ];
  });
  return {
    form: hasRuns ? "RUN" : "NAMED",
    slot: base + cell,
    spellings,
    what: `the ${element.name} on ${cellName(game, cell)}`,
  };
}

export function moverField(game: Lowering, { spelledAs }: Dress): Field {
  const names = game.seats.map(({ name }, index): Spelling => [asWord(name), index + 1]);
  const spellings = spelledAs?.("Player") ?? [
    ...names.map(([name, seat]): Spelling => [name.toLowerCase(), seat]),
    ...names,
  ];
  return { form: "NAMED", slot: game.state.known.ME, spellings, what: "the player to move" };
}

export function levelField({ outline, state }: Lowering): Field {
  return {
    form: "NAMED",
    slot: state.known.LEVEL,
    spellings: outline.levels.map((name, index) => [asWord(name), index + 1]),
    what: "the level",
  };
}

function spellingsOf(
  game: Lowering,
  { itemType, domain, form }: StateVariable,
  { spelledAs, isCompact }: Dress,
): readonly Spelling[] | undefined {
  if (spelledAs) return spelledAs(itemType);
  if (itemType !== "Integer") {
    const numbers = domain
      ? new Set([...(form === "single" && itemType !== "Boolean" ? [0] : []), ...domain])
      : game.namesOf(itemType).keys();
    return [...numbers].map((number) => [asWord(constantText(game, itemType, number)) || "-", number]);
  }
  if (isCompact)
    return DIGITS.flatMap((digit, number): Spelling[] => (!domain || domain.includes(number) ? [[digit, number]] : []));
  const hasGaps =
    domain &&
    domain.reduce((a, b) => Math.max(a, b), -Infinity) - domain.reduce((a, b) => Math.min(a, b), Infinity) >=
      domain.length;
  return form === "counts" || hasGaps ? domain?.map((number) => [String(number), number]) : undefined;
}

export function variableField(game: Lowering, variable: StateVariable, holder: number, dress: Dress): Field {
  const { name, form, domain, most, per, itemType } = variable;
  const whose = per === "game" ? "" : ` of ${constantText(game, per === "cell" ? "Cell" : "Player", holder)}`;
  const field = { slot: variable.base + holder * variable.width, text: dress.blank, what: `${quote(name)}${whose}` };
  if (form === "list") return { ...field, form: "LIST", numbers: [most, typeNumber(itemType)] };
  const key = `${dress.isCompact} ${dress.blank}`;
  const spellings = dress.spelledAs
    ? spellingsOf(game, variable, dress)
    : game.memo(variable, key, () => spellingsOf(game, variable, dress));
  if (form === "counts") {
    const places = (spellings ?? []).flatMap(([text, value]): Spelling[] =>
      domain?.includes(value) ? [[text, domain.indexOf(value)]] : [],
    );
    const mostOfOne = (variable.type as CollectionType).kind === "Set" ? 1 : LARGEST_INTEGER;
    return { ...field, form: "ITEMS", spellings: places, numbers: [Math.min(most, LARGEST_INTEGER), mostOfOne] };
  }
  if (spellings) {
    const withBlank = dress.spelledAs
      ? [...blankAs(dress.blank), ...spellings]
      : game.memo(spellings, key, () => [...blankAs(dress.blank), ...spellings]);
    return { ...field, form: dress.hasRuns ? "RUN" : "NAMED", spellings: withBlank };
  }
  const bound = (which: "min" | "max"): number | undefined =>
    domain?.reduce((a, b) => Math[which](a, b), domain[0] ?? 0);
  return { ...field, form: "NUMBER", numbers: [bound("min") ?? -LARGEST_INTEGER, bound("max") ?? LARGEST_INTEGER] };
}
