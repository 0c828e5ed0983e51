import { Router } from "express";
import { matchesOf } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { Callers } from "./callers.ts";
import { currentSummary, readPage, sendPage, storedSummary } from "./summaries.ts";

/** Signing in, as the stock client does it, and the routes under `/me`. */
export function userRoutes(store: Store, callers: Callers): Router {
  return Router()
    .post("/auth/anonymous", async (request, response) => {
      response.json(await callers.identity.newGuest(request.body?.options?.name, request.ip));
    })
    .get("/auth/userdata", async (request, response) => {
      response.json({ user: await callers.signedIn(request) });
    })
    .get("/me", async (request, response) => {
      response.json(await callers.signedIn(request));
    })
    .get("/me/matches", async (request, response) => {
      const user = await callers.signedIn(request);
      const page = readPage(request);
      const matches = (await matchesOf(store.db, user.id, page)).map(async ({ seat, ...row }) => {
        const summary = seat === null ? storedSummary(row) : await currentSummary(row);
        return { ...summary, seat, yourTurn: seat !== null && summary.waiting.includes(seat) };
      });
      sendPage(request, response, page, await Promise.all(matches));
    });
}
