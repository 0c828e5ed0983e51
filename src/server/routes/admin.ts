import type { RequestHandler } from "express";
import { z } from "zod";
import { type TournamentOrder, tournamentSchema } from "../../competition/tournaments/setup.ts";
import { HttpError } from "../../protocol/errors.ts";
import { tokenIn } from "../../users/callers.ts";
import { type Admin, adjustmentSchema, type MatchOrder, orderSchema } from "../backend/admin.ts";
import { isSecret, linkNext, pageSchema } from "../requests.ts";
import * as answers from "./answers.ts";
import { type Asked, type Contract, type Route, route } from "./route.ts";

/** Lets only the holder of `ADMIN_TOKEN` pass. */
export function onlyAdmin(token: string | undefined): RequestHandler {
  return (request, response, next) => {
    response.set("Cache-Control", "no-store");
    if (token && isSecret(tokenIn(request.headers.authorization) ?? "", token)) return next();
    throw new HttpError(
      401,
      token ? "This needs ADMIN_TOKEN." : "This is off until ADMIN_TOKEN is set.",
    );
  };
}

const answer = answers.unlisted;
const list = { query: pageSchema, answer: z.array(answer) };

/** Sends a page of a list, and links the next. */
async function paged(
  { request, response, query }: Asked<{ limit: number }>,
  page: Promise<{ id: string }[]>,
) {
  const rows = await page;
  // A page of events can have more rows than its limit, as each listener has a row of its own.
  if (rows.length >= query.limit) linkNext(request, response, rows.at(-1)?.id);
  return rows;
}

/** The routes under `/admin`. Each calls the function of its name. */
export function adminRoutes(admin: Admin): Route[] {
  const ofId = (
    name: string,
    at: Contract["at"],
    summary: string,
    run: (id: string) => Promise<unknown>,
  ) => route({ name, at, summary, answer }, async ({ part }) => (await run(part("id"))) ?? {});
  const routes = [
    route(
      {
        name: "createMatch",
        at: "POST /admin/matches",
        summary: "Makes a match whose named seats only those users can take",
        body: orderSchema,
        answer: z.object({ id: z.string() }),
      },
      ({ body }) => admin.createMatch(body as MatchOrder),
    ),
    route(
      {
        name: "matches",
        at: "GET /admin/matches",
        summary: "All matches, or those that are held",
        query: pageSchema.extend({ held: z.stringbool().meta({ type: "boolean" }).optional() }),
        answer: z.array(answers.summary),
      },
      (asked) => paged(asked, admin.matches(asked.query)),
    ),
    route(
      {
        name: "match",
        at: "GET /admin/matches/:id",
        summary: "A summary, with each seat's user",
        answer,
      },
      ({ part }) => admin.match(part("id")),
    ),
    route(
      {
        name: "kick",
        at: "POST /admin/matches/:id/kick",
        summary: "Removes a seat's user for good",
        body: z.strictObject({ seat: z.int().min(0) }),
        answer,
      },
      ({ part, body }) => admin.kick(part("id"), body.seat).then(() => ({})),
    ),
    route(
      {
        name: "createTournament",
        at: "POST /admin/tournaments",
        summary: "Makes a tournament",
        body: tournamentSchema,
        answer: z.object({ id: z.string() }),
      },
      ({ body }) => admin.createTournament(body as TournamentOrder),
    ),
    ofId("tournament", "GET /admin/tournaments/:id", "Standings, with each player's user", (id) =>
      admin.tournament(id),
    ),
    ofId("startTournament", "POST /admin/tournaments/:id/start", "Starts a tournament now", (id) =>
      admin.startTournament(id),
    ),
    ofId("cancelTournament", "DELETE /admin/tournaments/:id", "Calls a tournament off", (id) =>
      admin.cancelTournament(id),
    ),
    route(
      {
        name: "findUsers",
        at: "GET /admin/users",
        summary: "Users by their id, or by the start of a name that they have sat down under",
        query: z.object({ search: z.string().min(1) }),
        answer: list.answer,
      },
      ({ query }) => admin.findUsers(query.search),
    ),
    ofId("user", "GET /admin/users/:id", "A user's name, chips and standing", (id) =>
      admin.user(id),
    ),
    route(
      {
        name: "matchesOf",
        at: "GET /admin/users/:id/matches",
        summary: "A user's matches",
        ...list,
      },
      (asked) => paged(asked, admin.matchesOf(asked.part("id"), asked.query)),
    ),
    ofId("ban", "POST /admin/users/:id/ban", "Bans a user", (id) => admin.ban(id)),
    ofId("unban", "DELETE /admin/users/:id/ban", "Lifts a ban", (id) => admin.ban(id, false)),
    ofId("mute", "POST /admin/users/:id/mute", "Mutes a user", (id) => admin.mute(id)),
    ofId("unmute", "DELETE /admin/users/:id/mute", "Lifts a mute", (id) => admin.mute(id, false)),
    ofId("revokeTokens", "DELETE /admin/users/:id/tokens", "Revokes a user's tokens", (id) =>
      admin.revokeTokens(id),
    ),
    ofId("exportUser", "GET /admin/users/:id/export", "A user's data", (id) =>
      admin.exportUser(id),
    ),
    ofId("eraseUser", "DELETE /admin/users/:id", "Erases a user", (id) => admin.eraseUser(id)),
    route(
      {
        name: "adjustChips",
        at: "POST /admin/users/:id/chips",
        summary: "Gives or takes chips, once for each key",
        body: adjustmentSchema,
        answer: answers.ledgerEntry,
      },
      ({ part, body }) => admin.adjustChips(part("id"), body),
    ),
    route(
      {
        name: "events",
        at: "GET /admin/events",
        summary: "The events that wait to be delivered",
        ...list,
      },
      (asked) => paged(asked, admin.events(asked.query)),
    ),
    route(
      {
        name: "retryEvents",
        at: "POST /admin/events/retry",
        summary: "Sends an event that has failed again, or with no id all of them",
        body: z.strictObject({
          id: z
            .string()
            .regex(/^[\w-]+$/)
            .optional(),
        }),
        answer,
      },
      ({ body }) => admin.retryEvents(body.id),
    ),
    route(
      { name: "log", at: "GET /admin/log", summary: "What has been done here", ...list },
      (asked) => paged(asked, admin.log(asked.query)),
    ),
  ];
  return routes.map((each) => ({ ...each, name: `admin_${each.name}`, needs: "admin" }));
}
