// What a request must be and carry.
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { en } from "zod/locales";
import * as z from "zod/mini";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";
import { isTokenOf } from "./tokens.js";

z.config(en());

const text = (longest: number) => z.string().check(z.maxLength(longest));
const ply = z.int().check(z.minimum(0));
const seats = z.array(z.enum(["human", "robot"])).check(z.minLength(1), z.maxLength(LIMITS.seats));
const source = text(LIMITS.sourceLength);
const setting = z.union([text(LIMITS.settingLength), z.int(), z.boolean()], {
  error: `Expected a whole number, true, false, or a text of up to ${LIMITS.settingLength} characters`,
});
const settings = z
  .record(text(100), z.pipe(setting, z.transform(String)))
  .check(z.refine((all) => Object.keys(all).length <= LIMITS.settings, `Expected at most ${LIMITS.settings}`));

export const SHAPES = {
  settings,
  newMatch: z.strictObject({
    game: text(200),
    seats,
    settings: z.optional(settings),
    position: z.optional(text(LIMITS.bodyBytes)),
  }),
  move: z.strictObject({ move: text(LIMITS.moveLength), ply }),
  takeBack: z.strictObject({ ply }),
  source: z.strictObject({ source }),
  trial: z.strictObject({ source, seats }),
  draft: z.union([z.strictObject({ source }), z.strictObject({ model: z.record(z.string(), z.unknown()) })]),
};

export function checked<Shape extends z.ZodMiniType>(shape: Shape, value: unknown): z.output<Shape> {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 5).map(({ path, message }) => `${path.join(".") || "body"}: ${message}.`);
  throw new Refusal(400, "malformed", faults.join(" "));
}

export async function bodyOf<Shape extends z.ZodMiniType>(
  { env: { incoming } }: Context<{ Bindings: HttpBindings }>,
  shape: Shape,
  mostBytes: number = LIMITS.bodyBytes,
): Promise<z.output<Shape>> {
  const tooLarge = () => new Refusal(413, "too-large", `The body is limited to ${mostBytes / 1024} KB.`);
  if (Number(incoming.headers["content-length"]) > mostBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > mostBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return checked(shape, parsed(new TextDecoder().decode(Buffer.concat(chunks))));
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new Refusal(400, "malformed", "The body is not JSON.");
  }
}

export function tokenOf(context: Context): string {
  const token = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
  if (!token) throw new Refusal(401, "no-token", "This needs the header 'Authorization: Bearer TOKEN'.");
  return token;
}

export function editorsOnly(tokenHash: string): MiddlewareHandler {
  return (context, next) => {
    if (isTokenOf(tokenHash, tokenOf(context))) return next();
    throw new Refusal(403, "not-the-editor", "This needs the editor's token, which mdd serve prints as it starts.");
  };
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

/**
 * Keeps out the pages of other sites: by their Origin, and on loopback also by a Host that only leads here
 * because someone's name server says so.
 */
export function ownPagesOnly(isOnLoopback: () => boolean): MiddlewareHandler {
  return (context, next) => {
    const host = context.req.header("host") ?? "";
    if (isOnLoopback() && !isLoopback(host.replace(/:\d+$/, "")))
      throw new Refusal(403, "foreign-host", "This server answers only to localhost. Start it with --host for more.");
    const origin = context.req.header("origin");
    if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== host)
      throw new Refusal(403, "foreign-origin", "This server answers only its own pages.");
    return next();
  };
}
