// A path becomes nested loops over tables of neighbours.
import { type Code, differs, equal, known, or, TRUE } from "../code/build.js";
import type { Lowering } from "../lowering.js";
import { slot } from "../state.js";
import { constants, stream, withoutRepeats } from "../values/collections.js";
import { flooded } from "../values/derived.js";
import { type Collection, cell, type Route, type Scalar, type Visitor } from "../values/value.js";
import { constantEnds, hasOneRouteToEachEnd, isLinear } from "./path-analysis.js";

type Arrival = (reached: Code) => void;

export function mayCycle(direction: Code, { directions }: Lowering): boolean {
  const way = known(direction);
  return way === undefined || directions.isCyclic(way);
}

function slide(direction: Code, from: Code, game: Lowering, arrive: Arrival): void {
  const { out } = game;
  const reached = out.variable("cell", from);
  out.while(TRUE, (stopIf) => {
    out.assign(reached, game.neighbour(reached, direction));
    stopIf(equal(reached, 0));
    arrive(reached);
    stopIf(or(differs(slot(reached), 0), ...(mayCycle(direction, game) ? [equal(reached, from)] : [])));
  });
}

/** A linear path is one-to-one, so if it ever comes back, it comes back to its start. */
function repeatLinear(body: Route, atLeastOnce: boolean, from: Code, game: Lowering, arrive: Arrival): void {
  const { out } = game;
  const reached = out.variable("cell", from);
  out.while(TRUE, (stopIf) => {
    if (!atLeastOnce) arrive(reached);
    const next = out.variable("next", 0);
    walk(body, reached, game, (end) => out.assign(next, end));
    stopIf(equal(next, 0));
    out.assign(reached, next);
    if (atLeastOnce) arrive(reached);
    stopIf(equal(reached, from));
  });
}

function flood(body: Route, atLeastOnce: boolean, from: Code, game: Lowering, arrive: Arrival): void {
  const onwards = (start: Code, add: Arrival): void => walk(body, start, game, add);
  const region = flooded(game.out, (add) => (atLeastOnce ? onwards(from, add) : add(from)), onwards);
  region.each((reached) => arrive((reached as Scalar).code));
}

function walkInTurn([first, ...rest]: readonly Route[], from: Code, game: Lowering, arrive: Arrival): void {
  if (first) walk(first, from, game, (reached) => walkInTurn(rest, reached, game, arrive));
  else arrive(from);
}

/** Writes `arrive` for the end of each route from a cell of the board. An end is never `nowhere`. */
export function walk(route: Route, from: Code, game: Lowering, arrive: Arrival): void {
  const { out } = game;
  switch (route.kind) {
    case "step": {
      const reached = out.hold("cell", game.neighbour(from, route.direction));
      out.when(differs(reached, 0), () => arrive(reached));
      break;
    }
    case "slide":
      slide(route.direction, from, game, arrive);
      break;
    case "test":
      out.when(route.test(cell(from)), () => arrive(from));
      break;
    case "sequence":
      walkInTurn(route.parts, from, game, arrive);
      break;
    case "either":
      out.copies(route.parts, (part) => walk(part, from, game, arrive));
      break;
    case "any":
      route.among.each((item) => walk(route.body(item), from, game, arrive));
      break;
    case "repeat":
      (isLinear(route.body) ? repeatLinear : flood)(route.body, route.atLeastOnce, from, game, arrive);
  }
}

/** The same routes, from their ends to their start. */
export function backwards(route: Route, game: Lowering): Route {
  switch (route.kind) {
    case "step":
    case "slide":
      return { ...route, direction: game.reverse(route.direction) };
    case "test":
      return route;
    case "sequence":
    case "either":
      return { ...route, parts: route.parts.map((part) => backwards(part, game)).reverse() };
    case "any":
      return { ...route, body: (item) => backwards(route.body(item), game) };
    case "repeat":
      return { ...route, body: backwards(route.body, game) };
  }
}

/** The set of cells that a path leads to. */
export function endsOf(route: Route, from: Scalar, game: Lowering): Collection {
  const { out } = game;
  const start = known(from.code);
  const ends = start === undefined ? undefined : constantEnds(route, start, game);
  if (ends) return constants(out, "Set", "Cell", ends);
  const eachRoute = (visit: Visitor): void =>
    out.when(differs(from.code, 0), () => walk(route, from.code, game, (reached) => visit(cell(reached))));
  const routes = stream({ kind: "Bag", item: "Cell" }, out.cellCount, eachRoute);
  const distinct = withoutRepeats(out, routes, "Set");
  return { ...distinct, each: (visit) => (hasOneRouteToEachEnd(route, game) ? routes : distinct).each(visit) };
}
