import { type Box, type End, type Graph, hasArrow, type Line, oneLine, roleText, shownCompartments } from "./graph.js";

/** Mermaid reads most punctuation as syntax, Markdown or HTML, and `#NUMBER;` as the character of that number. */
function escaped(text: string, plain = ""): string {
  return oneLine(text).replace(/[^\p{L}\p{N} .,=/'…]/gu, (character) =>
    plain.includes(character) ? character : `#${character.codePointAt(0)};`,
  );
}

/** Brackets make a member an operation, so only those of the later compartments keep them. */
function classOf(box: Box, id: string): string[] {
  const stereotype = box.stereotype ?? (box.isAbstract ? "abstract" : undefined);
  const hasAttributes = box.compartments[0]?.length !== 0;
  const members = shownCompartments(box).flatMap((lines, index) =>
    lines.map((line) => {
      const isOperation = (index > 0 || !hasAttributes) && /^[^()]+\([^()]*\)[^()]*$/.test(line);
      const text = escaped(line, isOperation ? "()[]:" : "[]:").replace(/(?<=\.\.)#42;(?=\])/g, "*");
      return isOperation ? text.replace(") : ", ") ") : text;
    }),
  );
  const body = [...(stereotype ? [`<<${escaped(stereotype)}>>`] : []), ...members];
  const head = `class ${id}${id === box.title ? "" : `["${escaped(box.title, ":")}"]`}`;
  return body.length > 0 ? [`${head} {`, ...body.map((line) => `  ${line}`), "}"] : [head];
}

const TAILS = { inheritance: "<|", containment: "*", link: "" };
const KEYWORDS =
  /^(class|classDef|classDiagram|cssClass|namespace|note|link|click|call|callback|href|style|direction|o|n\d+|acc\w*)$/i;

function relationOf(line: Line, ids: ReadonlyMap<Box, string>): string {
  const { kind, from, to } = line;
  const role = (end: End): string => escaped(roleText(end) ?? "", "[]").replace(/(?<=\.\.)#42;/g, "*");
  const arrow = `${TAILS[kind]}--${hasArrow(line) ? ">" : ""}`;
  if (from.role !== undefined) return `${ids.get(from.box)} "${role(from)}" ${arrow} "${role(to)}" ${ids.get(to.box)}`;
  return `${ids.get(from.box)} ${arrow} ${ids.get(to.box)}${to.role === undefined ? "" : ` : ${role(to)}`}`;
}

export function writeMermaid({ direction, boxes, lines }: Graph): string {
  const taken = new Set<string>();
  const ids = new Map(
    boxes.map((box, number) => {
      const isUsable = /^[A-Za-z][A-Za-z\d]*$/.test(box.title) && !KEYWORDS.test(box.title) && !taken.has(box.title);
      taken.add(box.title);
      return [box, isUsable ? box.title : `n${number}`];
    }),
  );
  const body = [
    `direction ${direction === "down" ? "TB" : "LR"}`,
    ...Array.from(ids, ([box, id]) => classOf(box, id)).flat(),
    ...lines.map((line) => relationOf(line, ids)),
  ];
  return `classDiagram\n${body.map((line) => `  ${line}\n`).join("")}`;
}
