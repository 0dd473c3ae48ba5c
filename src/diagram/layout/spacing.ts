// Where things stand within their layers: apart from each other, with room for roles, and with lines as straight as
// can be. Ports may slide along their box, and a box grows where it has more of them than fit.
import type { Viz } from "@viz-js/viz";
import { type Block, CAPTION_HEIGHT, GAP } from "../blocks.js";
import type { Size } from "../geometry.js";
import { groupBy } from "../graph.js";
import { type Distance, solve } from "./graphviz.js";
import { type Node, type Path, type Port, STRENGTH, stepsOf } from "./layers.js";
import { CLEARANCE } from "./tracks.js";

/** How the picture is turned, and what that means for roles. */
export interface Orientation {
  /** From sizes in the picture to those in rows, or back. */
  turn<Shape extends Size>(shape: Shape): Shape;
  /** The room that a port's role takes before and after its line. */
  roomAround(port: Port): { readonly before: number; readonly after: number };
}

export interface Spacing {
  of(port: Port): number;
  /** Where each part of a block starts and ends. */
  readonly parts: ReadonlyMap<Node, readonly (readonly [start: number, end: number])[]>;
}

const GAPS = { blocks: 24, lineAndBlock: 16, lines: 11, ports: 17, corner: 12 };
/** Keeps a box at its size against the pull of any number of lines. */
const RIGID = 2000;
/** Past this, solving again takes seconds, and the picture is a tangle anyway. */
const MOST_UNTANGLED_STEPS = 1500;

function breadthsOf(block: Block, { turn }: Orientation): number[] {
  if (block.kind === "frame") return [CAPTION_HEIGHT - GAP, turn(block).width - CAPTION_HEIGHT - GAP];
  if (block.kind !== "column") return [turn(block).width];
  return [CAPTION_HEIGHT - GAP, ...Array.from(block.members.values(), (place) => turn(place).width)];
}

/** Two lines that just swap places would have to share a stretch. Gives a start and an end that must step apart. */
function swapsAmong(steps: readonly [Port, Port][], of: (port: Port) => number): [Port, Port][] {
  const meet = (a: Port, b: Port): boolean => Math.abs(of(a) - of(b)) < CLEARANCE;
  return [...groupBy(steps, ([upper]) => upper.node.layer).values()].flatMap((layer) =>
    layer.flatMap(([start, end]) =>
      layer
        .filter(
          ([otherStart, otherEnd]) =>
            of(start) < of(otherStart) && end !== otherEnd && meet(start, otherEnd) && meet(end, otherStart),
        )
        .map(([, otherEnd]): [Port, Port] => [start, otherEnd]),
    ),
  );
}

export function spaceOut(
  viz: Viz,
  layers: readonly Node[][],
  paths: readonly Path[],
  orientation: Orientation,
): Spacing {
  const distances: Distance[] = [];
  const keep = (from: unknown, to: unknown, length: number, weight = 0): void => {
    if (from && to) distances.push({ from, to, length, weight });
  };
  const room = orientation.roomAround;
  const between = (a: Port, b: Port): number =>
    Math.max(a.end || b.end ? GAPS.ports : GAPS.lines, room(a).after + room(b).before + GAPS.lines);

  /** Gives the unknowns for the start and the end of a part. */
  const placePart = (node: Node, part: number, breadth: number): [object, object] => {
    const [start, end] = [{}, {}];
    const sides = [node.top, node.bottom].map((ports) => ports.filter((port) => port.part === part));
    const needs = sides.map((ports) =>
      ports.reduce((sum, port, at) => sum + (at === 0 ? 2 * GAPS.corner : between(ports[at - 1] as Port, port)), 0),
    );
    const size = 2 * Math.ceil(Math.max(breadth, ...needs) / 2);
    keep(start, end, size, RIGID);
    for (const ports of sides) {
      const margin = ports.length === 1 ? size / 2 : GAPS.corner;
      keep(start, ports[0], margin);
      keep(ports.at(-1), end, margin);
    }
    return [start, end];
  };

  const unknowns = new Map<Node, [object, object][]>();
  for (const nodes of layers) {
    let previous: { node: Node; end: unknown } | undefined;
    for (const node of nodes) {
      const parts = node.block
        ? breadthsOf(node.block, orientation).map((size, part) => placePart(node, part, size))
        : [];
      unknowns.set(node, parts);
      for (const [part, [start]] of parts.entries()) keep(parts[part - 1]?.[1], start, GAP, RIGID);
      const start = parts[0]?.[0] ?? node.top[0];
      if (previous) {
        const blocks = [previous.node, node].filter(({ block }) => block).length;
        const padding = previous.node.block?.caption === undefined ? 0 : GAP;
        keep(previous.end, start, padding + ([GAPS.lines, GAPS.lineAndBlock, GAPS.blocks][blocks] as number));
        // A role may stick out past its box.
        for (const port of [node.top[0], node.bottom[0]]) if (port) keep(previous.end, port, room(port).before + GAP);
        for (const port of [previous.node.top.at(-1), previous.node.bottom.at(-1)])
          if (port) keep(port, start, room(port).after + GAP);
      }
      previous = { node, end: parts.at(-1)?.[1] ?? start };
    }
    for (const side of ["top", "bottom"] as const) {
      const ports = nodes.flatMap((node) => node[side]);
      for (const [at, port] of ports.slice(1).entries()) keep(ports[at], port, between(ports[at] as Port, port));
    }
  }
  // An unknown that must lie before both ends of a step, and is pulled towards both, pulls them into line.
  const steps = stepsOf(paths);
  for (const step of steps) {
    const weight = STRENGTH[step[0].kind] * (step.some(({ end }) => end) ? 1 : 4);
    for (const port of step) keep(step, port, 0, weight);
  }
  for (const { ports } of paths) {
    const [first, last] = [ports[0] as Port, ports.at(-1) as Port];
    if (first.node === last.node && first.part === last.part) keep(first, last, 0, 50);
  }
  let of = solve(viz, distances);
  for (let round = 0; round < 2 && steps.length < MOST_UNTANGLED_STEPS; round++) {
    const swaps = swapsAmong(steps, of);
    for (const [upper, lower] of swaps) keep(upper, lower, CLEARANCE);
    if (swaps.length > 0) of = solve(viz, distances);
  }
  const parts = new Map(
    Array.from(unknowns, ([node, all]) => [node, all.map(([start, end]) => [of(start), of(end)] as const)]),
  );
  return { of, parts };
}
