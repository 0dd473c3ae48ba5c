import { join } from "node:path";
import { LIMITS, MILLISECONDS } from "../limits.js";
import { bodyOf, SHAPES } from "../requests.js";
import type { App, Services } from "../services.js";

/** The editor's jobs are a group of their own, whose name no game has. */
export const EDITING = { group: "", milliseconds: MILLISECONDS.compile };

export function addEditorRoutes(app: App, { catalogue, matches, workers, editorsOnly }: Services): void {
  const { compilers, thinkers } = workers;
  // A draft stands where it would be saved, so that it extends the same games. No game can extend one of this name.
  const file = join(catalogue.savedFolder, "(draft).game");
  app.use("/app/editor/*", editorsOnly);

  app.get("/app/editor/games", (context) => {
    const games = catalogue.list().filter(({ path }) => !path.endsWith(".bgd"));
    return context.json({ games: games.map(({ name, origin }) => ({ name, origin })) });
  });

  app.get("/app/editor/games/:name", async (context) => {
    const { path } = catalogue.find(context.req.param("name"));
    return context.json(await compilers.run("openDraft", path, EDITING));
  });

  app.post("/app/editor/check", async (context) => {
    const draft = await bodyOf(context, SHAPES.draft, LIMITS.editorBodyBytes);
    return context.json(await compilers.run("checkDraft", { ...draft, file }, EDITING));
  });

  app.post("/app/editor/trial", async (context) => {
    const { source, seats } = await bodyOf(context, SHAPES.trial, LIMITS.editorBodyBytes);
    const rules = await compilers.run("draftRules", { source, file }, EDITING);
    return context.json(await matches.create({ game: "draft", rules, seats, isTrial: true }));
  });

  app.post("/app/editor/analysis", async (context) => {
    const { source } = await bodyOf(context, SHAPES.source, LIMITS.editorBodyBytes);
    const limit = { ...EDITING, milliseconds: MILLISECONDS.analysis };
    const json = await thinkers.run("analyzeDraft", { source, file }, limit);
    return context.body(json, 200, { "Content-Type": "application/json" });
  });
}
