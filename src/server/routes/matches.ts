import { streamSSE } from "hono/streaming";
import { LIMITS } from "../limits.js";
import { Refusal } from "../refusal.js";
import { bodyOf, SHAPES, tokenOf } from "../requests.js";
import type { App, Services } from "../services.js";
import { textOf } from "../shared-text.js";

/** Proxies close a connection that is silent for long. */
const HEARTBEAT_MILLISECONDS = 20_000;
const RECONNECT_MILLISECONDS = 1000;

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
    const { game, start } = await matches.get(context.req.param("id"));
    const body = `{"start":${JSON.stringify(start ?? null)},"game":${textOf(game.json)}}`;
    return context.body(body, 200, { "Content-Type": "application/json" });
  });

  let streams = 0;
  // Each event is the whole state, so a reader who is slow, or was away, needs only the latest.
  app.get("/api/matches/:id/events", async (context) => {
    const match = await matches.get(context.req.param("id"));
    if (streams >= LIMITS.streams || match.listeners.size >= LIMITS.streamsPerMatch)
      throw new Refusal(429, "too-many-streams", "Too many pages are watching.");
    match.retryRobot();
    const { outgoing } = context.env;
    return streamSSE(context, async (stream) => {
      let hasNews = true;
      let wake = (): void => {};
      const listener = (): void => {
        hasNews = true;
        wake();
      };
      const heartbeat = setInterval(() => wake(), HEARTBEAT_MILLISECONDS);
      const leave = (): void => {
        if (match.listeners.delete(listener)) streams--;
        clearInterval(heartbeat);
        wake();
      };
      streams++;
      match.listeners.add(listener);
      if (outgoing.destroyed) leave();
      outgoing.once("close", leave);
      while (match.listeners.has(listener)) {
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        const data = hasNews && JSON.stringify(match.state);
        hasNews = false;
        await (data ? stream.writeSSE({ data, retry: RECONNECT_MILLISECONDS }) : stream.write(":\n\n"));
        await woken;
      }
    });
  });
}
