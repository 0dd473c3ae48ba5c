// Sorts connected blocks into layers, and orders each layer. Here and in what follows, layers are rows, whichever
// way the picture will be turned.
import type { Viz } from "@viz-js/viz";
import type { Anchor, Block, Connection } from "../blocks.js";
import { type End, groupBy, groupByAll, type Line } from "../graph.js";
import { order, solve } from "./graphviz.js";

/** A block in its layer, or a line that passes through the layer. */
export interface Node {
  readonly block?: Block;
  readonly layer: number;
  readonly top: Port[];
  readonly bottom: Port[];
}

/** Where lines meet a node. A line that passes has one port, on both sides. */
export interface Port {
  readonly node: Node;
  /** Lines to all of a frame or a column end at its caption, which is part 0. In a column, its boxes follow. */
  readonly part: number;
  readonly kind: Line["kind"];
  readonly end?: End;
}

export interface Path {
  readonly connection: Connection;
  /** It runs from the connection's `to` down to its `from`. */
  readonly isReversed: boolean;
  /** One for each layer, from the top down; for a loop, two at the bottom of one node. */
  readonly ports: readonly Port[];
  /** The same for paths that share an end, and run together as far as they can. */
  readonly net: unknown;
}

interface Oriented {
  readonly connection: Connection;
  readonly isReversed: boolean;
  readonly upper: Anchor & { readonly end: End };
  readonly lower: Anchor & { readonly end: End };
}

export const STRENGTH = { inheritance: 4, containment: 3, link: 1 };

const partCount = ({ block }: Node): number => (block?.kind === "column" ? block.members.size + 1 : 1);

/** Turns round those that would close a cycle. Links give way first, and inheritance last. */
function orient(connections: readonly Connection[]): Oriented[] {
  const below = new Map<Block, Block[]>();
  const leads = (start: Block, goal: Block): boolean => {
    const reached = new Set([start]);
    for (const block of reached) for (const other of below.get(block) ?? []) reached.add(other);
    return reached.has(goal);
  };
  return connections
    .toSorted((a, b) => STRENGTH[b.line.kind] - STRENGTH[a.line.kind])
    .map((connection) => {
      const from = { ...connection.from, end: connection.line.from };
      const to = { ...connection.to, end: connection.line.to };
      const isReversed = leads(to.block, from.block);
      const [upper, lower] = isReversed ? [to, from] : [from, to];
      below.set(upper.block, [...(below.get(upper.block) ?? []), lower.block]);
      return { connection, isReversed, upper, lower };
    });
}

/** Like lines that leave one place share that end. Of the rest, those that reach one place share that. */
function netsOf(all: readonly Oriented[]): { shared: "upper" | "lower"; members: Oriented[] }[] {
  const sharing = (some: readonly Oriented[], side: "upper" | "lower"): Oriented[][] =>
    groupByAll(some, (one) => {
      const { kind, to } = one.connection.line;
      const { block, member, end } = one[side];
      if (one.upper.block === one.lower.block || (kind === "inheritance" && side === "lower")) return [one];
      // UML lets all that a container holds hang from one diamond.
      return [kind, one.isReversed, block, member, end.role, end.bounds, kind === "link" && to.role];
    });
  const fans = groupBy(sharing(all, "upper"), ({ length }) => length > 1);
  return [
    ...(fans.get(true) ?? []).map((members) => ({ shared: "upper" as const, members })),
    ...sharing(fans.get(false)?.flat() ?? [], "lower").map((members) => ({ shared: "lower" as const, members })),
  ];
}

function pathsOf(oriented: readonly Oriented[], nodes: Map<unknown, Node>): Path[] {
  return netsOf(oriented).flatMap((net) => {
    const { kind } = (net.members[0] as Oriented).connection.line;
    const made = new Map<unknown, Port>();
    const once = (key: unknown, make: () => Port): Port => made.get(key) ?? (made.set(key, make()).get(key) as Port);
    const portAt = ({ block, member, end }: Oriented["upper"], side: "top" | "bottom"): Port => {
      const node = nodes.get(block) as Node;
      const port = { node, kind, end, part: member ? [...block.members.keys()].indexOf(member) + 1 : 0 };
      node[side].push(port);
      return port;
    };
    const passage = (layer: number): Port => {
      const node: Node = { layer, top: [], bottom: [] };
      const port = { node, kind, part: 0 };
      for (const side of [node.top, node.bottom]) side.push(port);
      nodes.set(node, node);
      return port;
    };
    return net.members.map(({ connection, isReversed, upper, lower }) => {
      const first = once(net.shared === "upper" ? net : upper, () => portAt(upper, "bottom"));
      const last = once(net.shared === "lower" ? net : lower, () =>
        portAt(lower, upper.block === lower.block ? "bottom" : "top"),
      );
      const ports = [first];
      for (let layer = first.node.layer + 1; layer < last.node.layer; layer++)
        ports.push(once(layer, () => passage(layer)));
      return { connection, isReversed, net, ports: [...ports, last] };
    });
  });
}

/** The pairs of ports that paths join, each once, and without loops. */
export function stepsOf(paths: readonly Path[]): [upper: Port, lower: Port][] {
  const steps = paths.flatMap(({ ports }) => ports.slice(1).map((port, at): [Port, Port] => [ports[at] as Port, port]));
  return groupByAll(steps, (step) => step).flatMap(([step]) => (step && step[0].node !== step[1].node ? [step] : []));
}

/** Puts the ports of each side in the order of where their lines go. Loops come last. */
function sortPorts(layers: readonly Node[][], steps: readonly [Port, Port][]): void {
  const places = new Map<Port, number>();
  const towards = { bottom: groupBy(steps, ([upper]) => upper), top: groupBy(steps, ([, lower]) => lower) };
  for (const side of ["top", "bottom", "top", "bottom"] as const) {
    const goalOf = (port: Port): number => {
      const others = (towards[side].get(port) ?? []).map((step) => places.get(step[side === "top" ? 0 : 1]) ?? 0);
      return others.length > 0 ? others.reduce((sum, place) => sum + place) / others.length : Number.MAX_SAFE_INTEGER;
    };
    for (const nodes of layers) {
      nodes.forEach(({ [side]: ports }, place) => {
        ports.sort((a, b) => a.part - b.part || goalOf(a) - goalOf(b));
        for (const [index, port] of ports.entries()) places.set(port, place + (index + 1) / (ports.length + 1));
      });
    }
  }
}

export function layersOf(
  viz: Viz,
  blocks: readonly Block[],
  connections: readonly Connection[],
): { layers: Node[][]; paths: Path[] } {
  const oriented = orient(connections);
  const layerOf = solve(
    viz,
    oriented
      .filter(({ upper, lower }) => upper.block !== lower.block)
      .map(({ upper, lower, connection }) => ({
        from: upper.block,
        to: lower.block,
        length: 1,
        weight: STRENGTH[connection.line.kind],
      })),
  );
  const nodes = new Map<unknown, Node>(
    blocks.map((block) => [block, { block, layer: layerOf(block), top: [], bottom: [] }]),
  );
  const paths = pathsOf(oriented, nodes);
  const steps = stepsOf(paths);
  const partOf = ({ node, part }: Port): number | undefined => (partCount(node) > 1 ? part : undefined);
  const placeOf = order(
    viz,
    steps.map(([upper, lower]) => ({
      from: upper.node,
      to: lower.node,
      parts: [partOf(upper), partOf(lower)] as const,
    })),
    partCount,
  );
  const sorted = [...nodes.values()].sort((a, b) => a.layer - b.layer || placeOf(a) - placeOf(b));
  const layers = [...groupBy(sorted, ({ layer }) => layer).values()];
  sortPorts(layers, steps);
  return { layers, paths };
}
