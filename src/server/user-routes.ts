import { Router } from "express";
import { z } from "zod";
import { balanceOf, chipsOf, ledgerOf } from "../bank/accounts.ts";
import { parseOptions } from "../engine/terms.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import { matchesOf } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import { AGENT_TOKEN_SECONDS, revokeAgent } from "./agents.ts";
import type { Callers } from "./callers.ts";
import { HttpError } from "./http-error.ts";
import {
  currentSummary,
  forAnyone,
  matchId,
  readable,
  readPage,
  sendPage,
  storedSummary,
} from "./summaries.ts";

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
export function userRoutes(
  rooms: ReadonlyMap<string, GameRoomClass>,
  store: Store,
  callers: Callers,
): Router {
  const { identity } = callers;
  return Router()
    .post("/auth/anonymous", async (request, response) => {
      response.json(await identity.newGuest(request.body?.options?.name, request.ip));
    })
    .post("/auth/name", async (request, response) => {
      response.json(await identity.rename(await callers.signedIn(request), request.body?.name));
    })
    .get("/auth/userdata", async (request, response) => {
      response.json({ user: await callers.signedIn(request) });
    })
    .get("/auth/agent", (_request, response) => {
      response.json({ audience: identity.agents.audience, tokenSeconds: AGENT_TOKEN_SECONDS });
    })
    .post("/auth/agent", async (request, response) => {
      response.json({ user: await identity.newAgent(request.body, request.ip) });
    })
    .delete("/auth/agent", async (request, response) => {
      const { id } = await callers.signedIn(request);
      if (!(await revokeAgent(store.db, id))) throw new HttpError(400, "Only an agent has a key.");
      response.status(204).end();
    })
    .get("/me", async (request, response) => {
      const user = await callers.signedIn(request);
      response.json({ ...user, ...(await chipsOf(store, user.id)) });
    })
    .get("/me/matches", async (request, response) => {
      const user = await callers.signedIn(request);
      const page = readPage(request);
      const rows = await matchesOf(store.db, user.id, page);
      const listed = await readable(rows, async ({ seat, ...row }) => {
        const game = rooms.get(row.game)?.game;
        let summary = seat === null ? storedSummary(row) : await currentSummary(row);
        if (seat === null && game) summary = await forAnyone(store, game, row, summary);
        return { ...summary, seat, yourTurn: seat !== null && summary.waiting.includes(seat) };
      });
      sendPage(request, response, listed, rows[page.limit - 1]?.id);
    })
    .get("/me/ledger", async (request, response) => {
      const user = await callers.signedIn(request);
      const query = parseOptions(ledgerQuery, request.query);
      await balanceOf(store, user.id);
      const entries = await ledgerOf(store.db, user.id, query);
      sendPage(request, response, entries, entries[query.limit - 1]?.number);
    });
}
