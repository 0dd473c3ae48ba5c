import type { HttpBindings } from "@hono/node-server";
import type { Hono, MiddlewareHandler } from "hono";
import type { Catalogue } from "./catalogue.js";
import type { Matches } from "./matches.js";
import type { Workers } from "./worker-pool.js";

export type App = Hono<{ Bindings: HttpBindings }>;

/** What the routes work with. */
export interface Services {
  readonly catalogue: Catalogue;
  readonly matches: Matches;
  readonly workers: Workers;
  readonly editorsOnly: MiddlewareHandler;
}
