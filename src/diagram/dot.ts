import { type Box, escapeXml, type Graph, hasArrow, type Line, oneLine, roleText, shownCompartments } from "./graph.js";
import { stereotypeText } from "./measure.js";

/** Graphviz reads `\N` and its like as commands, even in a table, and takes a lone `]` for the end of a section. */
const html = (text: string): string =>
  escapeXml(oneLine(text)).replaceAll("\\", "\\\\").replaceAll("]", "&#93;") || " ";
const quoted = (text: string): string => `"${oneLine(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;

function label(box: Box): string {
  const tags = [box.kind !== "foreign" && "B", box.isAbstract && "I", box.kind === "object" && "U"].filter(Boolean);
  const title = tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, html(box.title));
  const header = `<TD BGCOLOR="#e3ecf7">${box.stereotype ? `${html(stereotypeText(box))}<BR/>` : ""}${title}</TD>`;
  const compartments = shownCompartments(box).map(
    (lines) => `<TD ALIGN="LEFT">${lines.map((line) => `${html(line)}<BR ALIGN="LEFT"/>`).join("")}</TD>`,
  );
  const rows = [header, ...compartments].map((cell) => `<TR>${cell}</TR>`).join("");
  return `<<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0" CELLPADDING="4">${rows}</TABLE>>`;
}

const TAILS = { inheritance: "empty", containment: "diamond", link: "none" };

/** Graphviz keeps room only for a label in the middle, so that holds both roles, in the order of their ends. */
function edgeAttributes(line: Line): string {
  const roles = [line.from, line.to].map(roleText).flatMap((role) => (role === undefined ? [] : [html(` ${role} `)]));
  const marks = `arrowtail=${TAILS[line.kind]} arrowhead=${hasArrow(line) ? "vee" : "none"}`;
  return roles.length > 0 ? `${marks} label=<${roles.join("<BR/>")}>` : marks;
}

export function writeDot({ title, direction, boxes, lines }: Graph): string {
  const ids = new Map(boxes.map((box, number) => [box, `n${number}`]));
  return [
    `digraph ${quoted(title)} {`,
    `  rankdir=${direction === "down" ? "TB" : "LR"}`,
    '  node [shape=plain fontname="Helvetica" fontsize=11]',
    '  edge [dir=both fontname="Helvetica" fontsize=10]',
    ...boxes.map((box) => `  ${ids.get(box)} [label=${label(box)}]`),
    ...lines.map((line) => `  ${ids.get(line.from.box)} -> ${ids.get(line.to.box)} [${edgeAttributes(line)}]`),
    "}\n",
  ].join("\n");
}
