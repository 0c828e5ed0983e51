import { createHash, timingSafeEqual } from "node:crypto";
import { json, type Request, type Response } from "express";
import { z } from "zod";
import type { User } from "../engine/input.ts";
import { parseOptions } from "../engine/terms.ts";
import { HttpError } from "../protocol/errors.ts";
import type { Page } from "../store/listings.ts";
import { type Callers, tokenIn } from "../users/callers.ts";

/** The user who made a request, or nothing if it came with no token. */
export const userOf = (callers: Callers, { headers, ip }: Request): Promise<User | undefined> =>
  callers.of({ token: tokenIn(headers.authorization), address: ip });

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
export const matchId = z.string().regex(/^\w{1,64}$/, "must be a match's id");

const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  after: matchId.optional(),
});

/** Which page of a listing a request asks for. */
export const readPage = (request: Request): Page => parseOptions(pageSchema, request.query);

/** Sends one page as a list. For a full page, `last` makes a `Link` header to the next. */
export function sendPage(
  request: Request,
  response: Response,
  items: object[],
  last?: string | number,
) {
  if (last !== undefined) {
    const query = new URL(request.url, "http://base").searchParams;
    query.set("after", String(last));
    response.links({ next: `?${query}` });
  }
  response.json(items);
}

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Compares what a caller gave with a secret, in a time that tells nothing of the secret. */
export const isSecret = (given: string, secret: string) =>
  timingSafeEqual(digest(given), digest(secret));
