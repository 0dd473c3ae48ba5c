// Between two layers, each net runs sideways on a track of its own, unless it goes straight on.
import { largest } from "../geometry.js";

/** The places at which a net enters the space between two layers from above, and leaves it below. */
export interface Wire {
  readonly tops: number[];
  readonly bottoms: number[];
}

/** Lines that are nearer than this look like one. */
export const CLEARANCE = 6;
/** Two lines on top of each other are far worse than a crossing. */
const OVERLAP_COST = 100;

/** Gives each wire that needs one a track, counted from the top, in an order that leaves few crossings. */
export function assignTracks(wires: readonly Wire[]): Map<Wire, number> {
  const spans = wires
    .map((wire) => ({
      wire,
      left: Math.min(...wire.tops, ...wire.bottoms),
      right: Math.max(...wire.tops, ...wire.bottoms),
    }))
    .filter(({ left, right }) => left < right);
  type Span = (typeof spans)[number];
  const within = (places: readonly number[], { left, right }: Span): number =>
    places.filter((x) => x > left && x < right).length;
  const costIfAbove = (a: Span, b: Span): number => {
    const overlaps = a.wire.bottoms.some((x) => b.wire.tops.some((other) => Math.abs(x - other) < CLEARANCE));
    return within(a.wire.bottoms, b) + within(b.wire.tops, a) + (overlaps ? OVERLAP_COST : 0);
  };
  const rivals = new Map(
    spans.map((a) => [
      a,
      spans.filter((b) => a !== b && a.left < b.right + 2 * CLEARANCE && b.left < a.right + 2 * CLEARANCE),
    ]),
  );
  const regret = (a: Span, b: Span): number => Math.max(0, costIfAbove(a, b) - costIfAbove(b, a));
  const regrets = new Map(Array.from(rivals, ([a, others]) => [a, others.reduce((sum, b) => sum + regret(a, b), 0)]));
  const tracks = new Map<Wire, number>();
  while (regrets.size > 0) {
    const [next] = [...regrets].reduce((best, other) => (other[1] < best[1] ? other : best));
    regrets.delete(next);
    const others = rivals.get(next) ?? [];
    tracks.set(next.wire, largest(others.map(({ wire }) => (tracks.get(wire) ?? -1) + 1)));
    for (const other of others)
      if (regrets.has(other)) regrets.set(other, (regrets.get(other) ?? 0) - regret(other, next));
  }
  return tracks;
}
