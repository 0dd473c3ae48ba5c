// The first two phases of Graphviz's `dot`. They are told of numbered nodes only, so no text of a model can upset them.
import type { Viz } from "@viz-js/viz";
import { inputError } from "../../diagnostics/index.js";

/** `to` lies at least `length` past `from`, and each further unit costs `weight`. */
export interface Distance {
  readonly from: unknown;
  readonly to: unknown;
  readonly length: number;
  readonly weight: number;
}

/** A step between two neighbouring layers. It may name which of its nodes' parts it joins. */
export interface Step<Node> {
  readonly from: Node;
  readonly to: Node;
  readonly parts: readonly [from: number | undefined, to: number | undefined];
}

class Numbering extends Map<unknown, number> {
  of(node: unknown): number {
    if (!this.has(node)) this.set(node, this.size);
    return this.get(node) as number;
  }
}

function run(
  viz: Viz,
  statements: readonly string[],
  numbers: Numbering,
  result: "rank" | "order",
): (node: unknown) => number {
  const source = `digraph { phase=${result === "rank" ? 1 : 2}\n${statements.join("\n")}\n}`;
  const { output, errors } = viz.render(source, { format: "dot_json" });
  if (output === undefined) {
    const message = `Graphviz cannot lay this diagram out: ${errors.at(-1)?.message ?? "it gives no reason"}`;
    throw inputError("no-layout", message, undefined, "Draw a part of it with --focus NAME.");
  }
  const { objects = [] } = JSON.parse(output) as { objects?: Record<string, string>[] };
  const values = new Map(objects.map((node) => [Number(node.name), Number(node[result])]));
  return (node) => values.get(numbers.get(node) ?? -1) ?? 0;
}

/** The cheapest whole-numbered places that keep all distances, which must form no cycle. */
export function solve(viz: Viz, distances: readonly Distance[]): (node: unknown) => number {
  const numbers = new Numbering();
  const edges = distances.map(
    ({ from, to, length, weight }) =>
      `${numbers.of(from)}->${numbers.of(to)} [minlen=${Math.ceil(length)} weight=${weight}]`,
  );
  return edges.length > 0 ? run(viz, ["node [shape=point]", ...edges], numbers, "rank") : () => 0;
}

/** For each node, a place in its layer that leaves few crossings. The steps must join all nodes. */
export function order<Node>(
  viz: Viz,
  steps: readonly Step<Node>[],
  partsOf: (node: Node) => number,
): (node: Node) => number {
  const numbers = new Numbering();
  const end = (node: Node, part: number | undefined): string =>
    `${numbers.of(node)}${part === undefined ? "" : `:p${part}`}`;
  const edges = steps.map(({ from, to, parts }) => `${end(from, parts[0])}->${end(to, parts[1])}`);
  const nodes = Array.from(numbers, ([node, number]) => {
    const fields = Array.from({ length: partsOf(node as Node) }, (_, part) => `<p${part}>`);
    return fields.length > 1 ? `${number} [shape=record label="${fields.join("|")}"]` : `${number}`;
  });
  return edges.length > 0 ? run(viz, ["mclimit=4 node [shape=point]", ...nodes, ...edges], numbers, "order") : () => 0;
}
