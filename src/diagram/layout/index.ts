import type { Viz } from "@viz-js/viz";
import { type Block, blocksOf } from "../blocks.js";
import { type Graph, groupBy } from "../graph.js";
import { layOutConnected } from "./connected.js";
import { type Picture, packed } from "./picture.js";

export { type Picture, type Role, type Route, shapesOf } from "./picture.js";

export function layOut(graph: Graph, viz: Viz): Picture {
  const { blocks, connections } = blocksOf(graph);
  const islands = new Map(blocks.map((block) => [block, [block]]));
  for (const { from, to } of connections) {
    const [island, other] = [islands.get(from.block), islands.get(to.block)] as [Block[], Block[]];
    for (const block of island === other ? [] : other) {
      island.push(block);
      islands.set(block, island);
    }
  }
  const within = groupBy(connections, ({ from }) => islands.get(from.block));
  return packed(
    [...new Set(islands.values())].map((island) =>
      layOutConnected(viz, island, within.get(island) ?? [], graph.direction),
    ),
  );
}
