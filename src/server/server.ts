import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { type Diagnostic, error, messageOf, quote, usageError } from "../diagnostics/index.js";
import { Workspace } from "../node/index.js";
import { Catalogue } from "./catalogue.js";
import { lockFolder } from "./folder-lock.js";
import { LIMITS } from "./limits.js";
import { MatchStore } from "./match-store.js";
import { Matches } from "./matches.js";
import { Refusal, refusalOf } from "./refusal.js";
import { editorsOnly, isLoopback, ownPagesOnly } from "./requests.js";
import { addEditorRoutes } from "./routes/editor.js";
import { addGameRoutes } from "./routes/games.js";
import { addMatchRoutes } from "./routes/matches.js";
import { addPageRoutes } from "./routes/pages.js";
import type { App, Services } from "./services.js";
import { hashOf, newToken } from "./tokens.js";
import { startWorkers } from "./worker-pool.js";

const REQUEST_MILLISECONDS = 30_000;
const KEEP_ALIVE_MILLISECONDS = 65_000;

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  /** The folder for matches and saved games. */
  readonly data: string;
  /** Hears of what goes wrong while the server runs. */
  report(diagnostics: readonly Diagnostic[]): void;
}

function createApp(services: Services, isOnLoopback: () => boolean, report: ServerOptions["report"]): App {
  const app: App = new Hono();
  app.use(({ env: { outgoing } }, next) => {
    outgoing.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    return next();
  });
  app.use(ownPagesOnly(isOnLoopback));
  addMatchRoutes(app, services);
  addGameRoutes(app, services);
  addEditorRoutes(app, services);
  addPageRoutes(app);
  app.notFound((context) => context.json(new Refusal(404, "unknown-route", "There is no such route.").reply, 404));
  app.onError((problem, context) => {
    const known = refusalOf(problem);
    const hasLeft = context.env.incoming.errored !== null;
    if (!known && !hasLeft) report([error("failed-request", `A request failed: ${messageOf(problem)}`)]);
    const refusal =
      known ?? new Refusal(500, "internal", "The server failed, and changed nothing. Its output says why.");
    if (refusal.status === 401) context.header("WWW-Authenticate", "Bearer");
    return context.json(refusal.reply, refusal.status);
  });
  return app;
}

function listen(server: Server, host: string, port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    server.once("error", ({ code, message }: NodeJS.ErrnoException) => {
      const otherPort = "Name another with --port; --port 0 takes any free one.";
      if (code === "EADDRINUSE") reject(usageError("cannot-listen", `Port ${port} is in use.`, otherPort));
      else if (code === "EACCES") reject(usageError("cannot-listen", `Port ${port} is not allowed.`, otherPort));
      else reject(usageError("cannot-listen", `The server cannot listen on ${quote(host)}: ${message}.`));
    });
    server.listen({ host, port, backlog: LIMITS.connections }, resolve);
  });
}

/** The process may end at any moment, with or without `close`. */
export async function startServer(options: ServerOptions) {
  const unlock = await lockFolder(options.data);
  try {
    return await startInLockedFolder(options, unlock);
  } catch (problem) {
    await unlock();
    throw problem;
  }
}

async function startInLockedFolder({ host, port, data, report }: ServerOptions, unlock: () => Promise<void>) {
  const workers = startWorkers();
  const catalogue = new Catalogue(await Workspace.open(), join(data, "games"), workers.compilers);
  const matches = new Matches(new MatchStore(join(data, "matches")), catalogue, workers, report);
  const editorToken = newToken();
  const services = { catalogue, matches, workers, editorsOnly: editorsOnly(hashOf(editorToken)) };
  const app = createApp(services, () => isOnLoopback, report);
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  server.maxConnections = LIMITS.connections;
  server.requestTimeout = REQUEST_MILLISECONDS;
  server.headersTimeout = REQUEST_MILLISECONDS;
  server.keepAliveTimeout = KEEP_ALIVE_MILLISECONDS;
  await listen(server, host, port);
  server.on("error", (problem) => report([error("failed-connection", messageOf(problem))]));
  const bound = server.address() as AddressInfo;
  const isOnLoopback = isLoopback(bound.address);
  const isOnAll = bound.address === "0.0.0.0" || bound.address === "::";
  const shownHost = isOnAll ? "localhost" : bound.family === "IPv6" ? `[${bound.address}]` : bound.address;
  const stop = async (): Promise<void> => {
    const closed = new Promise((done) => server.close(done));
    server.closeAllConnections();
    for (const pool of Object.values(workers)) pool.close();
    await Promise.all([closed, matches.settled()]);
    await unlock();
  };
  let stopped: Promise<void> | undefined;
  const close = (): Promise<void> => {
    stopped ??= stop();
    return stopped;
  };
  return { address: `http://${shownHost}:${bound.port}`, editorToken, isOnLoopback, close };
}
