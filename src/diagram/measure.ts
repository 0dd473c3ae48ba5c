// The sizes of text and boxes. Helvetica, Arial and Liberation Sans have the same widths, and every system has one.
import { largest, type Size } from "./geometry.js";
import { type Box, oneLine, shownCompartments } from "./graph.js";

export const FONT_FAMILY = "Helvetica, Arial, 'Liberation Sans', sans-serif";
export const FONT_SIZES = { title: 13, body: 11, role: 10.5 };
export const LINE_HEIGHT = 14;
export const PADDING = { x: 8, y: 4 };
export const ROLE_HEIGHT = 11;
const TITLE_HEIGHT = 18;
const NARROWEST_BOX = 72;

/** By width, in thousandths of the font's size. All other letters of alphabets count as a digit does. */
const WIDTHS: readonly (readonly [number, string])[] = [
  [222, "ijl'"],
  [278, " !,./:;I[\\]ft|"],
  [334, '()-`r{}"'],
  [389, "*"],
  [500, "Jcksvxyz^"],
  [584, "+<=>~"],
  [611, "FTZ"],
  [667, "&ABEKPSVXY"],
  [722, "CDHNRUw"],
  [778, "GOQ"],
  [833, "Mm"],
  [1000, "%@W…"],
];
const WIDTH_OF = new Map(WIDTHS.flatMap(([width, letters]) => Array.from(letters, (letter) => [letter, width])));

function characterWidth(character: string): number {
  const code = character.codePointAt(0) as number;
  if (code < 0x80 || WIDTH_OF.has(character)) return WIDTH_OF.get(character) ?? 556;
  return code >= 0x2100 ? 1000 : /\p{Lu}/u.test(character) ? 780 : 600;
}

function textWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return (width * fontSize) / 1000;
}

export const stereotypeText = ({ stereotype }: Box): string => (stereotype ? `«${oneLine(stereotype)}»` : "");
export const headerHeight = (box: Box): number => 2 * PADDING.y + TITLE_HEIGHT + (box.stereotype ? LINE_HEIGHT - 2 : 0);
export const compartmentHeight = (lines: readonly string[]): number => 2 * PADDING.y + lines.length * LINE_HEIGHT;

export function boxSize(box: Box): Size {
  const compartments = shownCompartments(box);
  const boldness = 1.1;
  const widths = [stereotypeText(box), ...compartments.flat()].map((line) => textWidth(line, FONT_SIZES.body));
  const widest = largest([boldness * textWidth(oneLine(box.title), FONT_SIZES.title), ...widths]);
  return {
    width: Math.max(NARROWEST_BOX, Math.ceil(widest + 2 * PADDING.x + 2)),
    height: compartments.reduce((sum, lines) => sum + compartmentHeight(lines), headerHeight(box)),
  };
}

export function roleSize(lines: readonly string[]): Size {
  const width = Math.ceil(largest(lines.map((line) => textWidth(line, FONT_SIZES.role))));
  return { width, height: lines.length * ROLE_HEIGHT };
}
