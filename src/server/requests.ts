import { createHash, timingSafeEqual } from "node:crypto";
import { type AuthContext, createAuthContext } from "@colyseus/core";
import { json, type Request, type Response } from "express";
import { z } from "zod";
import type { User } from "../engine/input.ts";
import { HttpError, refused } from "../protocol/errors.ts";
import type { Host } from "../room/host.ts";
import { type Callers, tokenIn } from "../users/callers.ts";

/** The user who made a request, or nothing if it came with no token. */
export const userOf = (callers: Callers, { headers, ip }: Request): Promise<User | undefined> =>
  callers.of({ token: tokenIn(headers.authorization), address: ip });

/** A request as Colyseus's hooks get it. */
export function authContextOf(request: Request): AuthContext {
  const headers = request.headers as Record<string, string>;
  const context = createAuthContext({
    headers,
    token: tokenIn(headers.authorization),
    req: request,
  });
  return Object.assign(context, { ip: request.ip });
}

/** The user who made a request that needs one. */
export async function signedIn(callers: Callers, request: Request): Promise<User> {
  const user = await userOf(callers, request);
  if (!user) throw new HttpError(401, "Send your token as `Authorization: Bearer TOKEN`.");
  return user;
}

/** Reads a body as JSON whatever its type claims, since `curl -d` and a bare `fetch` claim others. */
export const jsonBody = (limit: number) => json({ limit, type: () => true });

/** A signal that is aborted once a request is answered, or its caller has gone. */
export function untilClosed(response: Response): AbortSignal {
  const controller = new AbortController();
  if (response.closed) controller.abort();
  response.once("close", () => controller.abort());
  return controller.signal;
}

/** A match's id in a query. */
export const matchId = z.string().regex(/^\w{1,80}$/, "must be a match's id");

/** A step in a query. */
export const stepNumber = z
  .string()
  .regex(/^\d{1,9}$/, "must be a whole number")
  .transform(Number);

/** Which page of a listing a request asks for. */
export const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  after: matchId.optional(),
});

/** After a full page, adds a `Link` header to the page that follows `last`. */
export function linkNext(request: Request, response: Response, last?: string | number): void {
  if (last === undefined) return;
  const query = new URL(request.url, "http://base").searchParams;
  query.set("after", String(last));
  response.links({ next: `?${query}` });
}

/** The game that has an id. Throws if there is none. */
export function hostedOf({ runtime }: Host, game: string) {
  const hosted = runtime.games.get(game);
  if (!hosted) throw refused("no-game", { game });
  return hosted;
}

/** The row of a match, which must be of a game if one is named. Throws if there is none. */
export async function rowOf({ store }: Host, id: string, game?: string) {
  const row = /^\w+$/.test(id) ? await store.match(id) : undefined;
  if (!row || row.game !== (game ?? row.game)) throw refused("no-match", { id });
  return row;
}

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Compares what a caller gave with a secret, in a time that tells nothing of the secret. */
export const isSecret = (given: string, secret: string) =>
  timingSafeEqual(digest(given), digest(secret));
