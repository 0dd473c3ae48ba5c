// Where the pieces stand, and what they reach.
import type { BoardGame } from "../../generated/board-game.js";
import { pathOf } from "../../text/fragments.js";
import {
  and,
  binary,
  type Code,
  call,
  conditional,
  differs,
  equal,
  FALSE,
  int,
  known,
  or,
  plus,
  TRUE,
} from "../code/build.js";
import type { Lowering } from "../lowering.js";
import { kindOn, ownerOn, pieceOf, slot } from "../state.js";
import { stream } from "../values/collections.js";
import { type Collection, cell, held, type Route, type Scalar, scalar, type Visitor } from "../values/value.js";
import { spelledOut } from "./path-analysis.js";
import { routeFrom } from "./path-syntax.js";
import { backwards, endsOf, mayCycle, walk } from "./paths.js";
import { type Scope, scopeOf } from "./scope.js";

const CELLS = { kind: "Set", item: "Cell" } as const;

/** The cells of a player's pieces, or of those of one kind. */
export function cellsOf(player: Scalar, wanted: Scalar | undefined, { game, out }: Scope): Collection {
  const owner = held(out, "owner", player);
  const kind = wanted && held(out, "kind", wanted).code;
  const occupant = { owner, kind: kind && known(kind) };
  const kinds = kind ? [kind] : game.outline.kinds.map((_, index) => int(index + 1));
  const size = (): Code =>
    kinds.map((one) => slot(plus(game.state.known.POPULATION, pieceOf(one, owner.code)))).reduce(plus, int(0));
  const has = ({ code }: Scalar): Code => {
    if (kind) return and(differs(kind, 0), equal(slot(code), pieceOf(kind, owner.code)));
    return and(equal(ownerOn(code), owner.code), known(owner.code) ? TRUE : differs(kindOn(code), 0));
  };
  const each = (visit: Visitor): void => {
    const left = out.variable("left", size());
    // A lone piece, such as a king, is looked for where it was last seen.
    const at = out.variable(
      "cell",
      kind ? conditional(equal(left, 1), call("whereIs", pieceOf(kind, owner.code)), 1) : 1,
    );
    out.while(binary(left, ">", 0), () => {
      out.when(has(cell(at)), () => {
        out.increase(left, -1);
        visit({ ...cell(at), occupant });
      });
      out.increase(at);
    });
  };
  return { ...stream(CELLS, out.cellCount, each), size, has };
}

/** The kinds that have a reach, by number. */
function reachingKinds({ outline }: Lowering): number[] {
  return outline.root.dynamicGameElements.flatMap(({ reach }, index) => (reach?.trim() ? [index + 1] : []));
}

export function routeOfKind(kind: number, owner: Scalar, game: Lowering): Route {
  const fragment = pathOf(game.outline.kinds[kind - 1] as BoardGame.MovableElement, "reach");
  return fragment ? routeFrom(fragment.tree, { ...scopeOf(game, owner), fragment }) : { kind: "either", parts: [] };
}

export function reachOf(source: Scalar, { game, out }: Scope): Collection {
  const from = held(out, "from", source);
  const byKind = (use: (ends: Collection) => void): void => {
    const owner = from.occupant?.owner ?? scalar("Player", out.hold("owner", ownerOn(from.code)));
    const kind = from.occupant?.kind === undefined ? kindOn(from.code) : int(from.occupant.kind);
    out.switch(kind, reachingKinds(game), (one) => use(endsOf(routeOfKind(one, owner, game), from, game)));
  };
  return {
    ...stream(CELLS, out.cellCount, (visit) => byKind((ends) => ends.each(visit))),
    eachLoosely: (visit) => byKind((ends) => (ends.eachLoosely ?? ends.each)(visit)),
  };
}

function alternativesOf(route: Route): readonly Route[] {
  return route.kind === "either" ? route.parts.flatMap(alternativesOf) : [route];
}

/** The ways back from a cell, each with the kinds that may stand at its end. Kinds share their common rays. */
function waysBack(owner: Scalar, game: Lowering): { route: Route; kinds: number[] }[] {
  const ways = new Map<unknown, { route: Route; kinds: number[] }>();
  for (const kind of reachingKinds(game)) {
    const whole = backwards(routeOfKind(kind, owner, game), game);
    for (const route of alternativesOf(spelledOut(whole, game) ?? whole)) {
      const key =
        "direction" in route && known(route.direction) !== undefined
          ? `${route.kind} ${known(route.direction)}`
          : route;
      ways.set(key, { route, kinds: [...(ways.get(key)?.kinds ?? []), kind] });
    }
  }
  return [...ways.values()];
}

export function isReachedBy(target: Scalar, player: Scalar, game: Lowering): Code {
  const { out } = game;
  const signature = { name: "isReached", parameters: [{ name: "target", type: "int" }], result: "boolean" } as const;
  const routine = game.routineFor(player, "reached", signature, (owner, [start = int(0)]) => {
    out.when(equal(start, 0), () => out.return(FALSE));
    for (const { route, kinds } of waysBack(owner, game)) {
      const look = (at: Code): void => {
        const piece = out.hold("piece", slot(at));
        out.when(or(...kinds.map((kind) => equal(piece, pieceOf(kind, owner.code)))), () => out.return(TRUE));
      };
      if (route.kind === "step") look(game.neighbour(start, route.direction));
      else if (route.kind === "slide" && !mayCycle(route.direction, game)) {
        // `nowhere` is not empty, so the edge of the board ends the ray too.
        const at = out.variable("cell", game.neighbour(start, route.direction));
        out.while(equal(slot(at), 0), () => out.assign(at, game.neighbour(at, route.direction)));
        look(at);
      } else walk(route, start, game, look);
    }
    out.return(FALSE);
  });
  return routine.call(target.code);
}
