// Boxes that belong together are laid out as one block, and lines that reach all of them become one.
// Otherwise a class with twenty subclasses gives a strip that no page can hold, and a list of objects a hairball.
import { largest, moved, type Point, type Rectangle, type Size } from "./geometry.js";
import { type Box, endsByBox, type Graph, groupBy, groupByAll, type Line, oneLine } from "./graph.js";
import { boxSize, roleSize } from "./measure.js";

export interface Block extends Size {
  /** Where its boxes stand within it. */
  readonly members: ReadonlyMap<Box, Rectangle>;
  /**
   * A `tree` holds subclasses. A `frame` holds the children of one feature; so does a `column`, where lines may also
   * lead to single boxes.
   */
  readonly kind: "box" | "tree" | "frame" | "column";
  /** The name of that feature. */
  readonly caption?: string;
  /** The straight lines of a tree, by their corners. */
  readonly branches?: readonly (readonly Point[])[];
}

/** A whole block, or one box of a column. */
export interface Anchor {
  readonly block: Block;
  readonly member?: Box;
}

export interface Connection {
  readonly line: Line;
  readonly from: Anchor;
  readonly to: Anchor;
}

export const GAP = 8;
export const CAPTION_HEIGHT = 19;
const TWIG = 12;
const SMALLEST_TREE = 3;

function single(box: Box): Block {
  const size = boxSize(box);
  return { kind: "box", ...size, members: new Map([[box, { x: 0, y: 0, ...size }]]) };
}

/** Stacks boxes at one width, and gives the corner that lies opposite to `start`. */
function stack(boxes: readonly Box[], start: Point, members: Map<Box, Rectangle>): Point {
  const width = largest(boxes.map((box) => boxSize(box).width));
  let y = start.y;
  for (const box of boxes) {
    const { height } = boxSize(box);
    members.set(box, { x: start.x, y, width, height });
    y += height + GAP;
  }
  return { x: start.x + width, y: y - GAP };
}

function columnsOf(boxes: readonly Box[], count: number): Box[][] {
  const rows = Math.ceil(boxes.length / count);
  return Array.from({ length: Math.ceil(boxes.length / rows) }, (_, at) => boxes.slice(at * rows, (at + 1) * rows));
}

/** About as many columns as make the boxes a square. */
function squareColumns(boxes: readonly Box[]): number {
  const sizes = boxes.map(boxSize);
  const height = sizes.reduce((sum, size) => sum + size.height + GAP, 0);
  return Math.sqrt(height / largest(sizes.map(({ width }) => width)));
}

function frame(boxes: readonly Box[], kind: "frame" | "column", caption: string): Block {
  const members = new Map<Box, Rectangle>();
  let [width, height] = [0, 0];
  for (const column of columnsOf(boxes, kind === "column" ? 1 : Math.max(1, Math.round(squareColumns(boxes))))) {
    const corner = stack(column, { x: width + GAP, y: CAPTION_HEIGHT }, members);
    [width, height] = [corner.x, Math.max(height, corner.y)];
  }
  width = Math.max(width, GAP + roleSize([caption]).width);
  return { kind, caption, width: width + GAP, height: height + GAP, members };
}

/** Pairs of columns, each on both sides of a trunk that hangs from a bar along the top. */
function tree(boxes: readonly Box[]): Block {
  const members = new Map<Box, Rectangle>();
  const branches: Point[][] = [];
  const columns = columnsOf(boxes, 2 * Math.max(1, Math.round(squareColumns(boxes) / 2)));
  const trunks: number[] = [];
  let [width, height] = [-TWIG, 0];
  for (let at = 0; at < columns.length; at += 2) {
    const [left = [], right = []] = columns.slice(at, at + 2);
    const leftCorner = stack(left, { x: width + TWIG, y: columns.length > 2 ? TWIG : 0 }, members);
    const x = leftCorner.x + TWIG;
    const rightCorner = stack(right, { x: x + TWIG, y: columns.length > 2 ? TWIG : 0 }, members);
    for (const box of [...left, ...right]) {
      const y = (members.get(box) as Rectangle).y + 13;
      branches.push([
        { x, y: 0 },
        { x, y },
        { x: left.includes(box) ? x - TWIG : x + TWIG, y },
      ]);
    }
    trunks.push(x);
    [width, height] = [rightCorner.x, Math.max(height, leftCorner.y, rightCorner.y)];
  }
  // The line from the supertype arrives in the middle, so a single trunk must stand there.
  const [first = 0] = trunks;
  const shift = trunks.length > 1 ? 0 : Math.max(0, width - 2 * first);
  const fullWidth = trunks.length > 1 ? width : 2 * (first + shift);
  branches.push([...trunks, fullWidth / 2 - shift].map((x) => ({ x, y: 0 })));
  const by = { x: shift, y: 0 };
  return {
    kind: "tree",
    width: fullWidth,
    height,
    members: new Map(Array.from(members, ([box, place]) => [box, moved(place, by)])),
    branches: branches.map((corners) => corners.map((corner) => moved(corner, by))),
  };
}

/** The sets of subclasses that have no line but the one to their supertype. */
function leafFamilies({ lines }: Graph): Box[][] {
  const ends = endsByBox(lines);
  const toLeaves = lines.filter(({ kind, to }) => kind === "inheritance" && ends.get(to.box)?.length === 1);
  const families = groupBy(toLeaves, ({ from }) => from.box).values();
  return [...families].map((family) => family.map(({ to }) => to.box)).filter(({ length }) => length >= SMALLEST_TREE);
}

/** The sets of objects that one feature contains, where no line leads from one of them to another. */
function siblings({ lines }: Graph): Box[][] {
  const containments = groupBy(
    lines.filter(({ kind }) => kind === "containment"),
    ({ from }) => from.box,
  );
  const lists = [...containments.values()].flatMap((own) => [...groupBy(own, ({ to }) => to.role).values()]);
  const listOf = new Map(lists.flatMap((list) => list.map(({ to }) => [to.box, list])));
  const tangled = new Set(
    lines.map(({ from, to }) => listOf.get(from.box) === listOf.get(to.box) && listOf.get(to.box)),
  );
  return lists.filter((list) => list.length > 1 && !tangled.has(list)).map((list) => list.map(({ to }) => to.box));
}

interface Bundle {
  readonly line: Line;
  /** The box, or the whole group that it is in. */
  readonly from: Box | readonly Box[];
  readonly to: Box | readonly Box[];
}

/** Joins like lines that differ only in which box of a group they have at `side`, if none of the group is missing. */
function bundled(
  bundles: readonly Bundle[],
  side: "from" | "to",
  groupOf: ReadonlyMap<unknown, readonly Box[]>,
): Bundle[] {
  const alike = groupByAll(bundles, (bundle) => {
    const { kind, from, to } = bundle.line;
    const ends = [groupOf.get(bundle[side]) ?? bundle, bundle[side === "to" ? "from" : "to"]];
    return [kind, from.role, to.role, ...ends];
  });
  return alike.flatMap((like) => {
    const first = like[0] as Bundle;
    const group = groupOf.get(first[side]);
    return group?.length === like.length ? [{ ...first, [side]: group }] : like;
  });
}

export function blocksOf(graph: Graph): { blocks: Block[]; connections: Connection[] } {
  const groups = graph.direction === "down" ? leafFamilies(graph) : siblings(graph);
  const groupOf = new Map<unknown, Box[]>(groups.flatMap((group) => group.map((box) => [box, group])));
  const lines = graph.lines.map((line) => ({ line, from: line.from.box, to: line.to.box }));
  const bundles = bundled(bundled(lines, "to", groupOf), "from", groupOf);
  const reached = new Set<unknown>(bundles.flatMap(({ from, to }) => [groupOf.get(from), groupOf.get(to)]));
  const holders = new Map<unknown, Line>(bundles.flatMap(({ line, to }) => (line.kind === "link" ? [] : [[to, line]])));
  const groupBlock = (group: Box[]): Block =>
    graph.direction === "down"
      ? tree(group)
      : frame(group, reached.has(group) ? "column" : "frame", oneLine(holders.get(group)?.to.role ?? ""));
  const blockOf = new Map<unknown, Block>();
  for (const box of graph.boxes) {
    const group = groupOf.get(box);
    if (!blockOf.has(group ?? box)) blockOf.set(group ?? box, group ? groupBlock(group) : single(box));
  }
  const anchor = (end: Bundle["to"]): Anchor =>
    groupOf.has(end)
      ? { block: blockOf.get(groupOf.get(end)) as Block, member: end as Box }
      : { block: blockOf.get(end) as Block };
  const connections = bundles.map(({ line, from, to }) => {
    const isCaptioned = Array.isArray(to) && holders.get(to) === line;
    return { line: isCaptioned ? { ...line, to: { box: line.to.box } } : line, from: anchor(from), to: anchor(to) };
  });
  return { blocks: [...blockOf.values()], connections };
}
