// How a piece is drawn, from its glyph. Fonts draw discs and noughts poorly, so those become shapes.
import type { GameInfo } from "../../games/game-info.js";
import { svg } from "../dom.js";
import type { CellContent } from "../shared/protocol.js";

export const INK = "#26252b";
const COLOURS: Readonly<Record<string, string>> = {
  white: "#faf6ec",
  black: INK,
  red: "#d9453c",
  blue: "#2f6fd0",
  green: "#2b9560",
  orange: "#e58a1f",
  purple: "#8a56c9",
  brown: "#8a5a36",
  yellow: "#f6c935",
  pink: "#d9569b",
  gold: "#b88a14",
  silver: "#85909c",
  grey: "#77808a",
  gray: "#77808a",
};
const SEAT_COLOURS = ["red", "blue", "green", "orange", "purple", "brown"];
const NO_OWNER = "#77736b";
const DISCS: Readonly<Record<string, string>> = {
  white: "○◯⚪⛀⛁",
  black: "●⬤⚫⛂⛃",
  red: "🔴",
  blue: "🔵",
  green: "🟢",
  orange: "🟠",
  purple: "🟣",
  brown: "🟤",
  yellow: "🟡",
};
const CROWNED = "⛁⛃♔♕♚♛";
const CROWN = "M-17 12-20-10-9-1 0-16 9-1 20-10 17 12Z";
const HOLLOW_CHESSMEN = "♔♕♖♗♘♙";
const SOLID_CHESSMEN = "♚♛♜♝♞♟";
const IVORY = "#fffdf7";
const CROSSES = "X×✕✖✗";
const NOUGHTS = "O○◯";
/** Keeps a glyph from being drawn as an emoji. */
const AS_TEXT = "\ufe0e";

const isOneOf = (glyphs: string, glyph: string): boolean => [...glyphs].includes(glyph);
const isLight = (colour: string): boolean => colour === COLOURS.white || colour === COLOURS.yellow;

function glyphOf(info: GameInfo, kind: number, owner: number): string {
  return (info.kinds[kind]?.glyphs.at(owner) ?? "").replace(/[\ufe0e\ufe0f]/g, "");
}

/** The colour of the disc that a glyph stands for, if it does. Beside a cross, a ring is a nought. */
export function discColourOf(info: GameInfo, kind: number, owner: number): string | undefined {
  if (info.kinds[kind]?.glyphs.some((glyph) => isOneOf(CROSSES, glyph))) return undefined;
  const glyph = glyphOf(info, kind, owner);
  const drawn = Object.keys(DISCS).find((colour) => isOneOf(DISCS[colour] as string, glyph));
  return drawn && (namedColourOf(info, owner) ?? COLOURS[drawn]);
}

export const isBlackOrWhite = (colour: string | undefined): boolean =>
  colour === COLOURS.black || colour === COLOURS.white;

function namedColourOf({ players }: GameInfo, seat: number): string | undefined {
  const name = players[seat]?.toLowerCase() ?? "";
  return Object.hasOwn(COLOURS, name) ? COLOURS[name] : undefined;
}

export function colourOf(info: GameInfo, seat: number): string {
  // Red digits would look like mistakes.
  const spare = COLOURS[SEAT_COLOURS[info.puzzle ? seat + 1 : seat] ?? ""] ?? `hsl(${(seat * 137) % 360} 55% 45%)`;
  return seat < 0 ? NO_OWNER : (discColourOf(info, 0, seat) ?? namedColourOf(info, seat) ?? spare);
}

/** A colour that shows on paper. */
export function inkOf(info: GameInfo, seat: number): string {
  const colour = colourOf(info, seat);
  return isLight(colour) ? NO_OWNER : colour;
}

function disc(colour: string, ...marks: SVGElement[]): SVGElement[] {
  return [
    svg("circle", { class: "shadow", r: 41, cy: 3.5 }),
    svg("circle", { class: "disc", r: 40, fill: colour }),
    svg("circle", { class: isLight(colour) ? "rim on-light" : "rim", r: 30 }),
    ...marks,
  ];
}

function chessman(index: number, colour: string): SVGElement[] {
  const layer = (glyphs: string, name: string, fill?: string) =>
    svg("text", { class: `chessman ${name}`, y: 33, fill, stroke: fill }, glyphs[index] + AS_TEXT);
  if (colour === INK) return [layer(SOLID_CHESSMEN, "dark")];
  return [layer(SOLID_CHESSMEN, "body", colour), layer(HOLLOW_CHESSMEN, "lines")];
}

/** Where seats share a chessman, only their own colours tell whose it is. */
function chessmanColourOf(info: GameInfo, kind: number, owner: number): string {
  const glyph = glyphOf(info, kind, owner);
  const isShared = owner >= 0 && info.players.some((_, seat) => seat !== owner && glyphOf(info, kind, seat) === glyph);
  return isShared ? colourOf(info, owner) : isOneOf(HOLLOW_CHESSMEN, glyph) ? IVORY : INK;
}

/** It is made small enough for `longest` to fit a cell. */
export function lettering(text: string, colour: string, size: number, longest = text): SVGElement {
  const fitted = size / Math.max(1, [...longest].length * 0.62);
  return svg("text", { class: "lettering", fill: colour, "font-size": fitted, y: fitted * 0.36 }, text);
}

function shapesOf(info: GameInfo, kind: number, owner: number, isOnPaper: boolean): SVGElement[] {
  const glyph = glyphOf(info, kind, owner);
  const isAmongDiscs = discColourOf(info, 0, 0) !== undefined;
  const chessmanIndex = [...HOLLOW_CHESSMEN, ...SOLID_CHESSMEN].indexOf(glyph);
  if (chessmanIndex >= 0 && !isAmongDiscs) return chessman(chessmanIndex % 6, chessmanColourOf(info, kind, owner));
  const discColour = discColourOf(info, kind, owner);
  if (discColour || isAmongDiscs || !isOnPaper) {
    const colour = discColour ?? colourOf(info, owner);
    if (isOneOf(CROWNED, glyph)) return disc(colour, svg("path", { class: "crown", d: CROWN }));
    const needsGlyph = !discColour && info.kinds.length > 1;
    return needsGlyph ? disc(colour, lettering(glyph, isLight(colour) ? INK : "#fff", 40)) : disc(colour);
  }
  const stroke = inkOf(info, owner);
  if (isOneOf(CROSSES, glyph)) return [svg("path", { class: "pen", stroke, d: "M-22-22 22 22M22-22-22 22" })];
  if (isOneOf(NOUGHTS, glyph)) return [svg("circle", { class: "pen", stroke, r: 24 })];
  return [lettering(glyph, stroke, 68)];
}

/** It is centred on the origin, in a square of 100. */
export function drawPiece(info: GameInfo, kind: number, owner: number, isOnPaper: boolean): SVGGElement {
  return svg("g", { class: "piece" }, shapesOf(info, kind, owner, isOnPaper));
}

/** What stands for a seat: the first kind of piece that it starts with, or the game's first, or else its colour. */
export function drawEmblem(
  info: GameInfo,
  seat: number,
  start: readonly CellContent[],
  isOnPaper: boolean,
): SVGElement {
  const kind = info.kinds.findIndex((_, index) => start.some((cell) => cell.owner === seat && cell.kind === index));
  if (info.kinds.length > 0 && !info.puzzle) return drawPiece(info, Math.max(kind, 0), seat, isOnPaper);
  return svg("circle", { r: 22, fill: inkOf(info, seat) });
}

export function drawCount(count: number, x: number, y: number): SVGElement {
  const badge = svg("circle", { class: "badge", r: 21 });
  return svg("g", { transform: `translate(${x} ${y})` }, badge, lettering(String(count), INK, 30));
}

const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export function drawDie(value: string): SVGGElement {
  const pips = [...(PIPS[Number(value) - 1] ?? "")].map((place) =>
    svg("circle", { r: 7.5, cx: ((Number(place) % 3) - 1) * 21, cy: (Math.floor(Number(place) / 3) - 1) * 21 }),
  );
  return svg(
    "g",
    { class: "die", role: "img", "aria-label": `Die showing ${value}` },
    svg("rect", { class: "shadow", x: -40, y: -35, width: 80, height: 80, rx: 16 }),
    svg("rect", { class: "face", x: -40, y: -40, width: 80, height: 80, rx: 16 }),
    pips.length > 0 ? pips : lettering(value, INK, 48),
  );
}
