import { z } from "zod";
import { leaderboard, ownRatings, ratingHistory } from "../../competition/leaderboards.ts";
import { MAX_WAIT_SECONDS, type RatedQueue } from "../../competition/queue.ts";
import type { OwnRating, Ranked, RatingChange, Ticket } from "../../protocol/competition.ts";
import { authorize } from "../../room/admission.ts";
import type { Host } from "../../room/host.ts";
import {
  authContextOf,
  hostedOf,
  linkNext,
  matchId,
  pageSchema,
  signedIn,
  userOf,
} from "../requests.ts";
import { type Asked, type Route, route } from "./route.ts";

const needs = "user";
const skill = { rating: z.number(), mu: z.number(), sigma: z.number() };

const ranked = z.object({
  rank: z.int(),
  name: z.string(),
  ...skill,
  played: z.int(),
  provisional: z.boolean(),
  you: z.literal(true).optional(),
}) satisfies z.ZodType<Ranked>;
const ownRating = ranked
  .omit({ you: true })
  .extend({ game: z.string() }) satisfies z.ZodType<OwnRating>;
const change = z.object({
  number: z.int(),
  match: z.string(),
  at: z.int(),
  outcome: z.enum(["win", "draw", "loss"]),
  change: z.number(),
  ...skill,
}) satisfies z.ZodType<RatingChange>;
const ticket = z
  .object({ status: z.enum(["waiting", "paired", "out"]), match: z.string().nullable() })
  .meta({ id: "Ticket" }) satisfies z.ZodType<Ticket>;

const cursor = z
  .string()
  .regex(/^-?\d{1,8}_[\da-f]{1,32}$/, "must come from the `Link` header of the page before")
  .transform((text) => {
    const [hundredths, tag = ""] = text.split("_");
    return { hundredths: Number(hundredths), tag };
  });
const historyQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  after: z.coerce.number().int().min(1).max(1e9).optional(),
  match: matchId.optional(),
});
const waitQuery = z.object({
  wait: z.coerce.number().min(0).default(0).describe(`Seconds, of which ${MAX_WAIT_SECONDS} count`),
});

/** The routes of leaderboards, of a user's own ratings, and of the rated queue. */
export function ratingRoutes(host: Host, queue: RatedQueue): Route[] {
  const { store, callers } = host;
  const gameOf = ({ part }: Asked) => hostedOf(host, part("game")).game.spec.id;
  const callerOf = async ({ request }: Asked) => (await signedIn(callers, request)).id;
  return [
    route(
      {
        name: "getLeaderboard",
        at: "GET /leaderboards/:game",
        summary: "A game's rated users, the best first",
        query: pageSchema.extend({ after: cursor.optional() }),
        answer: z.array(ranked),
      },
      async (asked) => {
        const { request, response, query } = asked;
        const user = await userOf(callers, request);
        const { rows, last } = await leaderboard(store, gameOf(asked), query, user?.id);
        linkNext(request, response, last && `${last.hundredths}_${last.tag}`);
        return rows;
      },
    ),
    route(
      {
        name: "getRatings",
        at: "GET /me/ratings",
        summary: "The caller's rating and rank in each game that they have played",
        needs,
        answer: z.array(ownRating),
      },
      async (asked) => ownRatings(store, await callerOf(asked)),
    ),
    route(
      {
        name: "getRatingHistory",
        at: "GET /me/ratings/:game",
        summary: "What each match did to the caller's rating, the newest first",
        needs,
        query: historyQuery,
        answer: z.array(change),
      },
      async (asked) => {
        const { request, response, query } = asked;
        const changes = await ratingHistory(store, await callerOf(asked), gameOf(asked), query);
        linkNext(request, response, changes[query.limit - 1]?.number);
        return changes;
      },
    ),
    route(
      {
        name: "enterQueue",
        at: "POST /queues/:game",
        summary:
          "Puts the caller in a game's rated queue. Keep asking for the ticket to stay in it",
        needs,
        answer: ticket,
      },
      async (asked) => {
        const [user, hosted] = [await callerOf(asked), hostedOf(host, asked.part("game"))];
        await authorize(hosted, { rated: true }, authContextOf(asked.request));
        return queue.enter(hosted, user);
      },
    ),
    route(
      {
        name: "getTicket",
        at: "GET /queues/:game",
        summary:
          "Answers once the caller is paired or out of the queue, and otherwise after the wait",
        needs,
        query: waitQuery,
        answer: ticket,
      },
      async (asked) => {
        const { response, query } = asked;
        response.set("Cache-Control", "no-store");
        return queue.wait(gameOf(asked), await callerOf(asked), query.wait, () => response.closed);
      },
    ),
    route(
      {
        name: "leaveQueue",
        at: "DELETE /queues/:game",
        summary: "Takes the caller out of the queue, unless they have been paired already",
        needs,
        answer: ticket,
      },
      async (asked) => queue.cancel(gameOf(asked), await callerOf(asked)),
    ),
  ];
}
