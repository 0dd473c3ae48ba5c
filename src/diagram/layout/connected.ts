// Lays out blocks that lines join: in layers, with lines that turn at right angles, as UML is drawn by hand.
import type { Viz } from "@viz-js/viz";
import { type Block, CAPTION_HEIGHT, type Connection, GAP } from "../blocks.js";
import { largest, moved, type Point, type Rectangle, type Size } from "../geometry.js";
import { type Graph, oneLine, roleText } from "../graph.js";
import { roleSize } from "../measure.js";
import { layersOf, type Node, type Path, type Port } from "./layers.js";
import type { Picture, Role } from "./picture.js";
import { type Orientation, type Spacing, spaceOut } from "./spacing.js";
import { assignTracks, type Wire } from "./tracks.js";

const TRACK_GAP = 9;
/** The straight end of a line, which holds its mark. */
const STUB = 20;

class Turn implements Orientation {
  /** How far a role stands from its line, and from its box. */
  readonly offsets: { readonly aside: number; readonly along: number };

  constructor(readonly isDown: boolean) {
    this.offsets = isDown ? { aside: 7, along: 3 } : { aside: 3, along: 13 };
  }

  readonly turn = <Shape extends Partial<Rectangle>>(shape: Shape): Shape =>
    this.isDown ? shape : { ...shape, x: shape.y, y: shape.x, width: shape.height, height: shape.width };

  linesOf({ end }: Port): string[] {
    const lines = end ? (this.isDown ? [end.role, end.bounds] : [roleText(end)]) : [];
    return lines.flatMap((line) => (line === undefined ? [] : [oneLine(line)]));
  }

  sizeOf(port: Port): Size {
    return this.turn(roleSize(this.linesOf(port)));
  }

  /** Roles stand above level lines. Beside upright ones they stand to the left, but for the last of a side. */
  isAfter(port: Port): boolean {
    return this.isDown && (port === port.node.top.at(-1) || port === port.node.bottom.at(-1));
  }

  readonly roomAround = (port: Port): { before: number; after: number } => {
    const room = port.end?.role === undefined ? 0 : this.sizeOf(port).width + this.offsets.aside;
    return this.isAfter(port) ? { before: 0, after: room } : { before: room, after: 0 };
  };

  stubOf(port: Port): number {
    return port.end ? Math.max(STUB, this.sizeOf(port).height + this.offsets.along + 7) : 0;
  }
}

/** For each layer, the wire of each net that runs below it. */
function wiresOf(paths: readonly Path[], spacing: Spacing): Map<number, Map<unknown, Wire>> {
  const wires = new Map<number, Map<unknown, Wire>>();
  for (const { ports, net } of paths) {
    ports.slice(1).forEach((lower, at) => {
      const upper = ports[at] as Port;
      const below = wires.get(upper.node.layer) ?? new Map<unknown, Wire>();
      const wire = below.get(net) ?? { tops: [], bottoms: [] };
      wires.set(upper.node.layer, below.set(net, wire));
      for (const port of [upper, lower]) {
        const places = port.node.layer === upper.node.layer ? wire.tops : wire.bottoms;
        if (!places.includes(spacing.of(port))) places.push(spacing.of(port));
      }
    });
  }
  return wires;
}

function addBlock(picture: Picture, block: Block, parts: readonly Rectangle[]): void {
  const [first, ...rest] = parts as [Rectangle, ...Rectangle[]];
  const last = rest.at(-1);
  const place = last ? { ...first, height: last.y + last.height + GAP - first.y } : first;
  const corner = { x: place.x + (place.width - block.width) / 2, y: last ? last.y - CAPTION_HEIGHT : place.y };
  for (const [index, [box, inner]] of [...block.members].entries()) {
    const stretched = block.kind === "box" ? place : block.kind === "column" ? rest[index] : undefined;
    picture.boxes.push({ box, place: stretched ?? moved(inner, corner) });
  }
  if (block.caption !== undefined) picture.frames.push({ caption: block.caption, place });
  for (const corners of block.branches ?? [])
    picture.routes.push({ kind: "inheritance", corners: corners.map((point) => moved(point, corner)) });
}

export function layOutConnected(
  viz: Viz,
  blocks: readonly Block[],
  connections: readonly Connection[],
  direction: Graph["direction"],
): Picture {
  const orientation = new Turn(direction === "down");
  const { turn, offsets } = orientation;
  const { layers, paths } = layersOf(viz, blocks, connections);
  const spacing = spaceOut(viz, layers, paths, orientation);
  const wires = wiresOf(paths, spacing);
  const depthOf = ({ block }: Node): number => (block ? turn(block).height : 0);
  const stubsOf = (ports: readonly Port[]): number => largest(ports.map((port) => orientation.stubOf(port)));

  const tops: number[] = [];
  const trackPlaces = new Map<Wire | undefined, number>();
  let y = 0;
  for (const [layer, nodes] of layers.entries()) {
    y += stubsOf(nodes.flatMap(({ top }) => top));
    tops.push(y);
    y += largest(nodes.map((node) => depthOf(node) + Math.max(GAP, stubsOf(node.bottom)))) + 2;
    const tracks = assignTracks([...(wires.get(layer)?.values() ?? [])]);
    for (const [wire, track] of tracks) trackPlaces.set(wire, y + track * TRACK_GAP);
    y += largest([...tracks.values()]) * TRACK_GAP + 2;
  }

  const inset = (part: number): number => (part > 0 ? GAP : 0);
  const pointOf = (port: Port): Point => {
    const { node, part } = port;
    const depth = node.top.includes(port) ? inset(part) : depthOf(node) - inset(part);
    return { x: spacing.of(port), y: (tops[node.layer] as number) + depth };
  };
  const roleOf = (port: Port): Role[] => {
    const [lines, size, { x, y: edge }] = [orientation.linesOf(port), orientation.sizeOf(port), pointOf(port)];
    const [isAbove, isAfter, along] = [port.node.top.includes(port), orientation.isAfter(port), offsets.along];
    const place = {
      ...size,
      x: isAfter ? x + offsets.aside : x - offsets.aside - size.width,
      y: isAbove ? edge - along - size.height : edge + along,
    };
    const alignment = (orientation.isDown ? !isAfter : isAbove) ? "end" : "start";
    return lines.length > 0 ? [{ kind: port.kind, lines, alignment, place: turn(place) }] : [];
  };

  const picture: Picture = { boxes: [], frames: [], routes: [], roles: [] };
  for (const node of layers.flat()) {
    const parts = (spacing.parts.get(node) ?? []).map(([x, end], part) =>
      turn({
        x,
        y: (tops[node.layer] as number) + inset(part),
        width: end - x,
        height: depthOf(node) - 2 * inset(part),
      }),
    );
    if (node.block) addBlock(picture, node.block, parts);
    picture.roles.push(...[...node.top, ...node.bottom].flatMap(roleOf));
  }
  for (const { connection, isReversed, ports, net } of paths) {
    const turns = ports.slice(1).flatMap((lower, at) => {
      const upper = ports[at] as Port;
      const track = trackPlaces.get(wires.get(upper.node.layer)?.get(net)) as number;
      return spacing.of(upper) === spacing.of(lower)
        ? []
        : [upper, lower].map((port) => ({ x: spacing.of(port), y: track }));
    });
    const corners = [pointOf(ports[0] as Port), ...turns, pointOf(ports.at(-1) as Port)].map(turn);
    picture.routes.push({
      kind: connection.line.kind,
      line: connection.line,
      corners: isReversed ? corners.reverse() : corners,
    });
  }
  return picture;
}
