import { z } from "zod";
import { enter, withdraw } from "../../competition/tournaments/entries.ts";
import {
  entryOf,
  summaryOf,
  tournamentFor,
  tournamentRow,
} from "../../competition/tournaments/views.ts";
import type { User } from "../../engine/input.ts";
import type { Entry, Tournament, TournamentSummary } from "../../protocol/competition.ts";
import { authorize } from "../../room/admission.ts";
import type { Host } from "../../room/host.ts";
import { listTournaments } from "../../store/tournaments.ts";
import { authContextOf, hostedOf, linkNext, pageSchema, signedIn, userOf } from "../requests.ts";
import { terms } from "./answers.ts";
import { type Asked, type Contract, type Route, route } from "./route.ts";

const status = z.enum(["open", "playing", "over", "cancelled"]);
const ENTRANT = ["in", "withdrawn", "removed"] as const;

const summary = z.object({
  id: z.string(),
  game: z.string(),
  name: z.string(),
  format: z.enum(["swiss", "knockout"]),
  status,
  startsAt: z.int().nullable(),
  round: z.int(),
  rounds: z.int().nullable(),
  players: z.int(),
  minPlayers: z.int(),
  maxPlayers: z.int(),
  fee: z.int(),
  added: z.int(),
  pool: z.int(),
  prizes: z.array(z.int()),
  terms,
  spectatorDelay: z.number(),
}) satisfies z.ZodType<TournamentSummary>;

const placed = z.object({
  player: z.int(),
  name: z.string(),
  kind: z.enum(["person", "agent"]),
  status: z.enum([...ENTRANT, "eliminated"]),
  place: z.int(),
  points: z.number(),
  buchholz: z.number(),
  sonnebornBerger: z.number(),
  prize: z.int(),
  you: z.literal(true).optional(),
});
const pairing = z.object({
  round: z.int(),
  board: z.int(),
  leg: z.int(),
  first: z.int(),
  second: z.int().nullable(),
  match: z.string().nullable(),
  outcome: z.enum(["first", "second", "draw", "neither"]).nullable(),
  played: z.boolean(),
});
const tournament = summary.extend({
  standings: z.array(placed),
  pairings: z.array(pairing),
}) satisfies z.ZodType<Tournament>;

const entry = z
  .object({
    tournament: status,
    round: z.int(),
    status: z.enum([...ENTRANT, "out"]),
    match: z.string().nullable().describe("The match that the caller should be playing now"),
  })
  .meta({ id: "Entry" }) satisfies z.ZodType<Entry>;

/** The routes by which anyone follows a tournament, and users enter it. */
export function tournamentRoutes(host: Host): Route[] {
  const { store, callers, runtime } = host;

  /** A route that may change the caller's entry, and answers with it. */
  const ofEntry = (
    contract: Pick<Contract, "name" | "at" | "summary">,
    change?: (id: string, user: User, asked: Asked) => Promise<void>,
  ) =>
    route({ ...contract, needs: "user", answer: entry }, async (asked) => {
      const [id, user] = [asked.part("id"), await signedIn(callers, asked.request)];
      await change?.(id, user, asked);
      return entryOf(store, id, user.id);
    });

  return [
    route(
      {
        name: "listTournaments",
        at: "GET /tournaments",
        summary: "Tournaments, the newest first",
        query: pageSchema.extend({ game: z.string().optional(), status: status.optional() }),
        answer: z.array(summary),
      },
      async ({ request, response, query }) => {
        await userOf(callers, request);
        if (query.game !== undefined) hostedOf(host, query.game);
        const rows = await listTournaments(store.db, query);
        linkNext(request, response, rows[query.limit - 1]?.id);
        return rows.map(summaryOf);
      },
    ),
    route(
      {
        name: "getTournament",
        at: "GET /tournaments/:id",
        summary: "A tournament, with its standings and pairings",
        answer: tournament,
      },
      async ({ part, request }) =>
        tournamentFor(store, part("id"), (await userOf(callers, request))?.id),
    ),
    ofEntry({
      name: "getEntry",
      at: "GET /tournaments/:id/entry",
      summary: "The caller's part in a tournament, with the match to play now",
    }),
    ofEntry(
      {
        name: "enterTournament",
        at: "POST /tournaments/:id/entry",
        summary: "Enters the caller, and takes the fee once",
      },
      async (id, user, { request }) => {
        const hosted = hostedOf(host, (await tournamentRow(store.db, id)).game);
        await authorize(hosted, {}, authContextOf(request));
        await enter(runtime, id, user);
      },
    ),
    ofEntry(
      {
        name: "leaveTournament",
        at: "DELETE /tournaments/:id/entry",
        summary: "Withdraws the caller. Before the start, the fee is paid back",
      },
      (id, user) => withdraw(host, id, user.id),
    ),
  ];
}
