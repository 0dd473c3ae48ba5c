import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { streamStates } from "../event-stream.js";
import { LIMITS } from "../limits.js";
import { Refusal } from "../refusal.js";
import { bodyOf, SHAPES, tokenOf } from "../requests.js";
import type { App, Services } from "../services.js";
import { textOf } from "../shared-text.js";

export function addMatchRoutes(app: App, { catalogue, matches }: Services): void {
  app.post("/api/matches", async (context) => {
    const request = await bodyOf(context, SHAPES.newMatch);
    return context.json(await matches.create({ ...request, rules: await catalogue.rulesOf(request.game) }));
  });

  app.get("/api/matches/:id", async (context) => context.json((await matches.get(context.req.param("id"))).state));

  app.post("/api/matches/:id/moves", async (context) => {
    const { move, ply } = await bodyOf(context, SHAPES.move);
    const match = await matches.get(context.req.param("id"));
    return context.json(await match.move(match.seatOf(tokenOf(context)), ply, move));
  });

  app.post("/api/matches/:id/undo", async (context) => {
    const { ply } = await bodyOf(context, SHAPES.takeBack);
    const match = await matches.get(context.req.param("id"));
    return context.json(await match.takeBack(match.seatOf(tokenOf(context)), ply));
  });

  app.get("/app/matches/:id/game", async (context) => {
    const { game } = await matches.get(context.req.param("id"));
    return context.body(textOf(game.json), 200, { "Content-Type": "application/json" });
  });

  let streams = 0;
  app.get("/api/matches/:id/events", async (context) => {
    const match = await matches.get(context.req.param("id"));
    if (streams >= LIMITS.streams || match.listeners.size >= LIMITS.streamsPerMatch)
      throw new Refusal(429, "too-many-streams", "Too many pages are watching.");
    const { incoming, outgoing } = context.env;
    if (outgoing.destroyed || incoming.method === "HEAD") return context.body(null);
    match.retryRobot();
    streams++;
    streamStates(match, outgoing, () => streams--);
    return RESPONSE_ALREADY_SENT;
  });
}
