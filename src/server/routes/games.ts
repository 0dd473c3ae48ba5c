import type { ParameterInfo } from "../../games/game-info.js";
import type { GamePreview } from "../../web/shared/protocol.js";
import type { ReadyGame } from "../jobs/compiler.js";
import { LIMITS, MILLISECONDS } from "../limits.js";
import { bodyOf, checked, SHAPES } from "../requests.js";
import type { App, Services } from "../services.js";
import { EDITING } from "./editor.js";

/** Field by field, so that what the compiler comes to know of a parameter does not slip into the route. */
function published({ name, documentation, type, value, choices }: ParameterInfo) {
  return { name, description: documentation, type, value, choices: choices ?? null };
}

export function addGameRoutes(app: App, { catalogue, workers, editorsOnly }: Services): void {
  const pictures = new WeakMap<ReadyGame, Promise<GamePreview>>();
  const compiled = async (name: string, query: Record<string, string>) =>
    catalogue.compile(await catalogue.rulesOf(name), checked(SHAPES.settings, query));

  app.get("/api/games", (context) =>
    context.json({ games: catalogue.list().map(({ name, origin }) => ({ name, origin })) }),
  );

  app.get("/api/games/:name", async (context) => {
    const name = context.req.param("name");
    const { description, players, parameters } = (await compiled(name, context.req.query())).preview.info;
    return context.json({ name, description, players, parameters: parameters.map(published) });
  });

  app.get("/app/games/:name/preview", async (context) => {
    const name = context.req.param("name");
    const game = await compiled(name, context.req.query());
    const limit = { group: name, milliseconds: MILLISECONDS.move };
    if (!pictures.has(game))
      pictures.set(
        game,
        workers.compilers.run("illustrate", game.json, limit).catch(() => game.preview),
      );
    return context.json(await pictures.get(game));
  });

  app.put("/api/games/:name", editorsOnly, async (context) => {
    const name = context.req.param("name");
    const file = catalogue.savedPathOf(name);
    const { source } = await bodyOf(context, SHAPES.source, LIMITS.editorBodyBytes);
    await workers.compilers.run("verifyDraft", { source, file }, EDITING);
    await catalogue.save(name, source);
    return context.json({ name, file });
  });
}
