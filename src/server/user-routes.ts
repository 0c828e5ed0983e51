import { Router } from "express";
import { z } from "zod";
import { parseOptions } from "../engine/terms.ts";
import { HttpError } from "../protocol/errors.ts";
import { storedSummary } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import { chipsOf, ledgerOf } from "../store/accounts.ts";
import { revokeAgent } from "../store/agents.ts";
import { matchesOf } from "../store/listings.ts";
import { AGENT_TOKEN_SECONDS } from "../users/agents.ts";
import { matchId, readPage, sendPage, signedIn, untilClosed } from "./requests.ts";
import { currentSummary, forAnyone, readable } from "./summaries.ts";

const ledgerQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(200),
  after: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional(),
  match: matchId.optional(),
});

/** Signing in, as guests and agents do it, and the routes under `/me`. */
export function userRoutes(host: Host): Router {
  const { store, callers, runtime } = host;
  const { identity } = callers;
  return Router()
    .post("/auth/anonymous", async (request, response) => {
      response.json(await identity.newGuest(request.body?.options?.name, request.ip));
    })
    .post("/auth/name", async (request, response) => {
      response.json(await identity.rename(await signedIn(callers, request), request.body?.name));
    })
    .get("/auth/userdata", async (request, response) => {
      response.json({ user: await signedIn(callers, request) });
    })
    .get("/auth/agent", (_request, response) => {
      response.json({ audience: identity.agents.audience, tokenSeconds: AGENT_TOKEN_SECONDS });
    })
    .post("/auth/agent", async (request, response) => {
      response.json({ user: await identity.newAgent(request.body, request.ip) });
    })
    .delete("/auth/agent", async (request, response) => {
      const { id } = await signedIn(callers, request);
      if (!(await revokeAgent(store.db, id))) throw new HttpError(400, "Only an agent has a key.");
      response.status(204).end();
    })
    .get("/me", async (request, response) => {
      const user = await signedIn(callers, request);
      response.json({ ...user, ...(await chipsOf(store, user.id)) });
    })
    .get("/me/matches", async (request, response) => {
      const user = await signedIn(callers, request);
      const page = readPage(request);
      const rows = await matchesOf(store.db, user.id, page);
      const signal = untilClosed(response);
      const listed = await readable(rows, async ({ seat, ...row }) => {
        const game = runtime.games.get(row.game)?.game;
        let summary = seat === null ? storedSummary(row) : await currentSummary(host, row);
        if (seat === null && game) summary = await forAnyone(host, game, row, summary, signal);
        return { ...summary, seat, yourTurn: seat !== null && summary.waiting.includes(seat) };
      });
      sendPage(request, response, listed, rows[page.limit - 1]?.id);
    })
    .get("/me/ledger", async (request, response) => {
      const user = await signedIn(callers, request);
      const query = parseOptions(ledgerQuery, request.query);
      // A new user's first entry, the starting chips, is written on the first look.
      await chipsOf(store, user.id);
      const entries = await ledgerOf(store.db, user.id, query);
      sendPage(request, response, entries, entries[query.limit - 1]?.number);
    });
}
