import { didYouMean, quote, usageError } from "../diagnostics/index.js";
import type { EObject } from "../ecore/index.js";
import { type Box, type End, type Graph, groupBy } from "./graph.js";

function boxesFor(graph: Graph, wanted: string | EObject): Box[] {
  const isNamed = typeof wanted === "string";
  const found = graph.boxes.filter(({ names, subject }) => (isNamed ? names.includes(wanted) : subject === wanted));
  if (found.length > 0) return found;
  if (!isNamed) throw usageError("unknown-focus", "The object to focus on is not in the diagram.");
  const known = graph.boxes.flatMap(({ names }) => names);
  throw usageError("unknown-focus", `Nothing in the diagram is called ${quote(wanted)}.`, didYouMean(wanted, known));
}

/** The part of a graph that is at most `depth` lines away from the focus. */
export function focused(graph: Graph, focus: readonly (string | EObject)[], depth: number): Graph {
  const centre = new Set(focus.flatMap((wanted) => boxesFor(graph, wanted)));
  const steps = graph.lines.flatMap(({ from, to }): [End, End][] => [
    [from, to],
    [to, from],
  ]);
  const stepsFrom = groupBy(steps, ([start]) => start.box);
  const boxOf = new Map(graph.boxes.map((box) => [box.subject, box]));
  const usersOf = groupBy(
    graph.boxes.flatMap((box) => (box.uses ?? []).map((type) => ({ box, type }))),
    ({ type }) => type,
  );
  const distances = new Map([...centre].map((box) => [box, 0]));
  for (const [box, distance] of distances) {
    if (distance >= depth) break;
    const neighbours = [
      ...(stepsFrom.get(box) ?? []).map(([, end]) => end.box),
      ...(box.uses ?? []).flatMap((type) => boxOf.get(type) ?? []),
      ...(distance === 0 ? (usersOf.get(box.subject) ?? []).map((user) => user.box) : []),
    ];
    for (const next of neighbours) if (!distances.has(next)) distances.set(next, distance + 1);
  }

  const kept = new Map<Box, Box>();
  for (const box of graph.boxes.filter((some) => distances.has(some))) {
    const isFocus = centre.has(box);
    const cut = (stepsFrom.get(box) ?? []).flatMap(([, end]) => (distances.has(end.box) ? [] : (end.asText ?? [])));
    const [first = [], ...rest] = box.compartments;
    // Around a focus, operations would only crowd it out.
    const compartments = isFocus ? [[...first, ...cut], ...rest] : [first];
    kept.set(box, { ...box, isFocus, compartments });
  }
  const lines = graph.lines.flatMap(({ kind, from, to }) => {
    const [start, end] = [kept.get(from.box), kept.get(to.box)];
    return start && end ? [{ kind, from: { ...from, box: start }, to: { ...to, box: end } }] : [];
  });
  return { ...graph, boxes: [...kept.values()], lines };
}
