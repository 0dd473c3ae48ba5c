// What can be told of a path before play, by walking it on the empty board.
import { known } from "../code/build.js";
import type { Lowering } from "../lowering.js";
import { cell, type Route } from "../values/value.js";

/** It has at most one end. */
export function isLinear(route: Route): boolean {
  return route.kind === "step" || route.kind === "test" || (route.kind === "sequence" && route.parts.every(isLinear));
}

/** The same path with each `any` spelt out, if all its directions are known. */
export function spelledOut(route: Route, game: Lowering): Route | undefined {
  const all = (parts: readonly (Route | undefined)[], kind: "sequence" | "either"): Route | undefined => {
    const spelled = parts.map((part) => part && spelledOut(part, game));
    return spelled.includes(undefined) ? undefined : { kind, parts: spelled as Route[] };
  };
  switch (route.kind) {
    case "step":
    case "slide":
      return known(route.direction) === undefined ? undefined : route;
    case "test":
      return route;
    case "sequence":
    case "either":
      return all(route.parts, route.kind);
    case "any":
      return (
        route.among.items &&
        all(
          route.among.items.map((item) => game.out.attempt(() => route.body(item))),
          "either",
        )
      );
    case "repeat": {
      const body = spelledOut(route.body, game);
      return body && { ...route, body };
    }
  }
}

/** Walks a path that is spelt out. A test that depends on the state is taken to hold. */
class Survey {
  dependsOnState = false;
  hasMeeting = false;

  constructor(
    readonly game: Lowering,
    readonly triesTests: boolean,
  ) {}

  ends(route: Route, from: number): number[] {
    switch (route.kind) {
      case "step": {
        const next = this.game.directions.next(known(route.direction) as number)[from];
        return next ? [next] : [];
      }
      case "slide":
        this.dependsOnState = true;
        return this.ends({ kind: "repeat", body: { ...route, kind: "step" }, atLeastOnce: true }, from);
      case "test": {
        const verdict = this.triesTests ? this.game.out.attempt(() => known(route.test(cell(from)))) : undefined;
        this.dependsOnState ||= verdict === undefined;
        return verdict === 0 ? [] : [from];
      }
      case "sequence":
        return route.parts.reduce((cells, part) => this.#joined(cells.flatMap((one) => this.ends(part, one))), [from]);
      case "either":
        return this.#joined(route.parts.flatMap((part) => this.ends(part, from)));
      case "repeat": {
        const reached = new Set(route.atLeastOnce ? this.ends(route.body, from) : [from]);
        for (const one of reached) for (const next of this.ends(route.body, one)) reached.add(next);
        return [...reached];
      }
      case "any":
        return [];
    }
  }

  #joined(cells: number[]): number[] {
    const distinct = cells.length > 1 ? [...new Set(cells)] : cells;
    this.hasMeeting ||= distinct.length < cells.length;
    return distinct;
  }
}

/** The ends of a path from a known cell, unless they depend on the state. */
export function constantEnds(route: Route, from: number, game: Lowering): number[] | undefined {
  const spelled = spelledOut(route, game);
  const survey = new Survey(game, true);
  const ends = spelled && (from === 0 ? [] : survey.ends(spelled, from));
  return survey.dependsOnState ? undefined : ends;
}

function shapeOf(route: Route): string {
  if ("direction" in route) return `${route.kind}${known(route.direction)}`;
  if ("parts" in route) return `${route.kind}(${route.parts.map(shapeOf).join()})`;
  return route.kind === "repeat" ? `(${shapeOf(route.body)})${route.atLeastOnce ? "+" : "*"}` : "";
}

/** Walking it from every cell of a larger board would take longer than it saves. */
const LARGEST_SURVEYED_BOARD = 400;

/** Whether no two routes can meet, so that no end needs to be marked as seen. */
export function hasOneRouteToEachEnd(route: Route, game: Lowering): boolean {
  if (isLinear(route) || route.kind === "repeat" || route.kind === "slide") return true;
  const spelled = game.out.cellCount <= LARGEST_SURVEYED_BOARD && spelledOut(route, game);
  if (!spelled) return false;
  return game.memo(Survey, shapeOf(spelled), () => {
    const survey = new Survey(game, false);
    for (const from of game.board.cells) if (!survey.hasMeeting) survey.ends(spelled, from);
    return !survey.hasMeeting;
  });
}
