// Plain shapes and text with no style sheet, markers or ids, so that the picture can stand in any page or editor.
import type { EObject } from "../ecore/index.js";
import { GAP } from "./blocks.js";
import { boundsOf, distance, grown, type Point, type Rectangle, towards } from "./geometry.js";
import { type Box, escapeXml, groupBy, hasArrow, type Line, oneLine, shownCompartments } from "./graph.js";
import { type Picture, type Role, type Route, shapesOf } from "./layout/index.js";
import {
  compartmentHeight,
  FONT_FAMILY,
  FONT_SIZES,
  headerHeight,
  LINE_HEIGHT,
  PADDING,
  ROLE_HEIGHT,
  stereotypeText,
} from "./measure.js";

type LinkFor = (subject: EObject) => string | undefined;

const INK = "#1f2933";
const LINES = { inheritance: "#7b8794", containment: "#323f4b", link: "#2563a8" };
const HEADERS = { class: "#e3ecf7", object: "#e6f2e8", type: "#f7f0dc", foreign: "#f3f4f6", focus: "#ffe2a8" };
const MARGIN = 12;
const CORNER_RADIUS = 5;

/** The corners of each mark, as distances along the line from its end and to the side. */
const MARKS = {
  triangle: [
    [0, 0],
    [12, 6.5],
    [12, -6.5],
  ],
  diamond: [
    [0, 0],
    [7, 4],
    [14, 0],
    [7, -4],
  ],
  arrow: [
    [9, 4],
    [0, 0],
    [9, -4],
  ],
} as const;

const short = (value: number): number => Math.round(value * 10) / 10;
const spelt = (points: readonly Point[]): string => points.map(({ x, y }) => `${short(x)},${short(y)}`).join(" ");

function rectangle({ x, y, width, height }: Rectangle, style: string): string {
  return `<rect x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}" ${style}/>`;
}

function text(content: string, x: number, y: number, style = ""): string {
  return `<text x="${short(x)}" y="${short(y)}"${style && ` ${style}`}>${escapeXml(oneLine(content))}</text>`;
}

function drawBox(box: Box, place: Rectangle, linkFor: LinkFor | undefined): string {
  const { x, y, width } = place;
  const header = headerHeight(box);
  const title = [
    `text-anchor="middle" font-size="${FONT_SIZES.title}"`,
    box.kind === "foreign" ? "" : ' font-weight="bold"',
    box.isAbstract ? ' font-style="italic"' : "",
    box.kind === "object" ? ' text-decoration="underline"' : "",
  ].join("");
  const parts = [
    rectangle(place, 'fill="#fff"'),
    rectangle({ ...place, height: header }, `fill="${HEADERS[box.isFocus ? "focus" : box.kind]}"`),
    ...(box.stereotype ? [text(stereotypeText(box), x + width / 2, y + PADDING.y + 10, 'text-anchor="middle"')] : []),
    text(box.title, x + width / 2, y + header - PADDING.y - 4.5, title),
  ];
  let top = y + header;
  for (const lines of shownCompartments(box)) {
    parts.push(`<path d="M${spelt([{ x, y: top }])}h${short(width)}" stroke="${INK}" stroke-width="0.6"/>`);
    parts.push(...lines.map((line, row) => text(line, x + PADDING.x, top + PADDING.y + (row + 0.77) * LINE_HEIGHT)));
    top += compartmentHeight(lines);
  }
  parts.push(rectangle(place, `fill="none" stroke="${INK}"${box.kind === "foreign" ? ' stroke-dasharray="4 2"' : ""}`));
  const address = linkFor?.(box.subject);
  const [open, close] = address === undefined ? ["<g>", "</g>"] : [`<a href="${escapeXml(address)}">`, "</a>"];
  return [open, ...parts.map((part) => `  ${part}`), close].join("\n");
}

/** The mark at the first of a line's corners. */
function drawMark(kind: keyof typeof MARKS, [tip, next]: readonly Point[], colour: string): string {
  const { x, y } = tip as Point;
  const ahead = towards(tip as Point, next as Point, 1);
  const [dx, dy] = [ahead.x - x, ahead.y - y];
  const points = spelt(
    MARKS[kind].map(([along, aside]) => ({ x: x + along * dx - aside * dy, y: y + along * dy + aside * dx })),
  );
  if (kind === "arrow") return `<polyline points="${points}"/>`;
  return `<polygon points="${points}" fill="${kind === "diamond" ? colour : "#fff"}"/>`;
}

/** Round corners tell a line that branches off from one that only crosses. */
function pathOf(corners: readonly Point[]): string {
  const steps = corners.map((corner, index) => {
    const [before, after] = [corners[index - 1], corners[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${spelt([corner])}`;
    const radius = Math.min(CORNER_RADIUS, distance(before, corner) / 2, distance(corner, after) / 2);
    return `L${spelt([towards(corner, before, radius)])}Q${spelt([corner, towards(corner, after, radius)])}`;
  });
  return steps.join("");
}

/**
 * All lines of one kind are one path, so that where they run together they look no darker. Browsers need a stroke of
 * more than one pixel for that.
 */
function drawRoutes(kind: Line["kind"], routes: readonly Route[]): string[] {
  const marks = routes.flatMap(({ line, corners }) => [
    ...(line && kind !== "link"
      ? [drawMark(kind === "inheritance" ? "triangle" : "diamond", corners, LINES[kind])]
      : []),
    ...(line && hasArrow(line) ? [drawMark("arrow", corners.toReversed(), LINES[kind])] : []),
  ]);
  const path = `<path d="${routes.map(({ corners }) => pathOf(corners)).join("\n")}"/>`;
  return [`<g fill="none" stroke="${LINES[kind]}" stroke-width="1.1">`, path, ...new Set(marks), "</g>"];
}

function drawRole({ lines, place, alignment, kind }: Role): string[] {
  const x = alignment === "end" ? place.x + place.width : place.x;
  const style = `text-anchor="${alignment}" font-size="${FONT_SIZES.role}" fill="${kind === "link" ? LINES.link : INK}"`;
  return lines.map((line, row) => text(line, x, place.y + (row + 0.8) * ROLE_HEIGHT, style));
}

export function drawSvg(title: string, picture: Picture, linkFor?: LinkFor): string {
  const area = grown(boundsOf(shapesOf(picture)), MARGIN);
  const [width, height] = [Math.ceil(area.width), Math.ceil(area.height)];
  const viewBox = `${short(area.x)} ${short(area.y)} ${width} ${height}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${viewBox}"`,
    `  font-family="${FONT_FAMILY}" font-size="${FONT_SIZES.body}" fill="${INK}">`,
    `<title>${escapeXml(oneLine(title))}</title>`,
    rectangle({ ...area, width, height }, 'fill="#fff"'),
    ...picture.frames.flatMap(({ caption, place }) => [
      rectangle(place, 'rx="5" fill="#f6f7f9" stroke="#a9b2bc"'),
      text(caption, place.x + GAP, place.y + 13, `font-size="${FONT_SIZES.role}"`),
    ]),
    ...[...groupBy(picture.routes, ({ kind }) => kind)].flatMap(([kind, routes]) => drawRoutes(kind, routes)),
    ...picture.boxes.map(({ box, place }) => drawBox(box, place, linkFor)),
    ...picture.roles.flatMap(drawRole),
    "</svg>\n",
  ].join("\n");
}
