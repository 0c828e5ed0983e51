import { z } from "zod";
import type { RatedQueue } from "../../competition/queue.ts";
import { ACTION_MEANINGS } from "../../engine/actions.ts";
import { usesBank } from "../../engine/chips.ts";
import { quote } from "../../engine/refusal.ts";
import type { Spec } from "../../engine/spec.ts";
import { matchByCode } from "../../matchmaking/aliases.ts";
import { HttpError, refused } from "../../protocol/errors.ts";
import type { GameInfo } from "../../protocol/routes.ts";
import { Replay } from "../../replay/replay.ts";
import { storedSummary } from "../../replay/summary.ts";
import type { Host } from "../../room/host.ts";
import type { HostedGame } from "../../runner/hosted-game.ts";
import { publicMatches } from "../../store/listings.ts";
import { outlineOf } from "../outline.ts";
import {
  hostedOf,
  linkNext,
  pageSchema,
  rowOf,
  stepNumber,
  untilClosed,
  userOf,
} from "../requests.ts";
import { currentOf, forAnyone, readable } from "../summaries.ts";
import * as answers from "./answers.ts";
import { type Asked, type Route, route } from "./route.ts";

const STATUSES = ["waiting", "playing", "over"] as const;
const step = stepNumber.optional().describe("By default, the last");

/** A game's own action replaces a built-in one of the same name, but a move stands beside it. */
function meaningsOf({ meanings, moves }: Spec): Record<string, string> {
  const all: Record<string, string> = { ...ACTION_MEANINGS, ...meanings };
  for (const [name, builtIn] of Object.entries(ACTION_MEANINGS)) {
    if (!moves.includes(name)) continue;
    const own = meanings[name] ? `As a move: ${meanings[name]} ` : "";
    all[name] = `${own}As an action: ${builtIn}`;
  }
  return all;
}

function describeGame({ game, bots, exports }: HostedGame, queue: RatedQueue): GameInfo {
  const { spec } = game;
  return {
    id: spec.id,
    name: spec.name,
    description: spec.description,
    meanings: meaningsOf(spec),
    events: [...spec.events],
    seats: { min: spec.seats.min, max: spec.seats.max },
    defaultSeats: spec.seats.default,
    turnBased: spec.turnBased,
    joining: spec.joining,
    rules: z.toJSONSchema(spec.rules, { io: "input", unrepresentable: "any" }),
    levels: spec.turnBased ? Object.keys(bots) : [],
    exports: Object.keys(exports),
    usesBank: usesBank(game),
    rated: queue.terms.get(spec.id) ?? null,
    classes: outlineOf(spec.shape),
  };
}

/** The routes under `/games` that only read: the games, their matches, and replays and exports. */
export function gameRoutes(host: Host, queue: RatedQueue): Route[] {
  const { store, heartbeat, callers, runtime } = host;
  const games = [...runtime.games.values()].map((hosted) => describeGame(hosted, queue));

  async function matchOf({ part, request, response }: Asked) {
    const signal = untilClosed(response);
    const hosted = hostedOf(host, part("game"));
    const user = await userOf(callers, request);
    const row = await rowOf(host, part("id"), part("game"));
    const replay = () => new Replay(store, hosted.game, row, user?.id, heartbeat.now(), signal);
    return { hosted, row, replay, signal };
  }

  return [
    route(
      {
        name: "listGames",
        at: "GET /games",
        summary: "The games, with their rules in words",
        answer: z.array(answers.game),
      },
      () => games,
    ),
    route(
      {
        name: "listMatches",
        at: "GET /games/:game",
        summary: "A game's public matches, the newest first",
        description: "Here a summary's `step`, `round` and `waiting` can lag behind play.",
        query: pageSchema.extend({ status: z.enum(STATUSES).optional() }),
        answer: z.array(answers.summary),
      },
      async ({ part, query, request, response }) => {
        const { game } = hostedOf(host, part("game"));
        const { status, limit } = query;
        await userOf(callers, request);
        const rows = await publicMatches(
          store.db,
          game.spec.id,
          status ? [status] : STATUSES,
          query,
        );
        const signal = untilClosed(response);
        const summaries = await readable(rows, (row) =>
          forAnyone(host, game, row, storedSummary(row), signal),
        );
        linkNext(request, response, rows[limit - 1]?.id);
        return summaries.filter((summary) => !status || summary.status === status);
      },
    ),
    route(
      {
        name: "getMatch",
        at: "GET /games/:game/:id",
        summary: "One match's summary",
        description: "Whoever knows the id can read it, even if the match is private.",
        answer: answers.summary,
      },
      async (asked) => {
        const { hosted, row, signal } = await matchOf(asked);
        return forAnyone(host, hosted.game, row, (await currentOf(host, row)).summary, signal);
      },
    ),
    route(
      {
        name: "findCode",
        at: "GET /codes/:code",
        summary: "The unfinished match that a table's code stands for. It takes no seat",
        answer: z.object({ game: z.string(), id: z.string() }),
      },
      async ({ part, request }) => {
        await userOf(callers, request);
        const row = await matchByCode(host, part("code"), request.ip);
        if (!row) throw refused("bad-code");
        return { game: row.game, id: row.id };
      },
    ),
    route(
      {
        name: "getReplay",
        at: "GET /games/:game/:id/replay",
        summary: "The state after a step, and that step's events, as the caller saw them",
        description:
          "Each step is shown from the seat that the caller held then, or else as a spectator saw it. The answer is 409 if the running rules can no longer replay the match. What a room adds with `present` is not replayed, nor is who connected between two steps.",
        query: z.object({ step }),
        answer: answers.replayStep,
      },
      async (asked) => (await matchOf(asked)).replay().at(asked.query.step),
    ),
    route(
      {
        name: "getEvents",
        at: "GET /games/:game/:id/events",
        summary: "The events of the 200 steps up to one, or of up to 5,000 `after` another",
        query: z.object({ step, after: stepNumber.optional() }),
        answer: z.array(answers.stepEvents),
      },
      async (asked) =>
        (await matchOf(asked)).replay().eventsUpTo(asked.query.step, asked.query.after),
    ),
    route(
      {
        name: "getExport",
        at: "GET /games/:game/:id/export/:name",
        summary: "A match as a file, in one of its game's `exports`",
        description: "It shows the match from the caller's side, as a replay does.",
        query: z.object({}).catchall(z.string()),
      },
      async (asked) => {
        const { hosted, row, replay } = await matchOf(asked);
        const name = asked.part("name");
        const format = Object.hasOwn(hosted.exports, name) ? hosted.exports[name] : undefined;
        if (!format) throw new HttpError(404, `This game has no export ${quote(name)}.`);
        const file = await format.write(replay().record(asked.query));
        if (file === null) throw new HttpError(404, "There is nothing to export yet.");
        const fileName = `${row.game}-${row.id}.${format.extension}`;
        asked.response.attachment(fileName).type(format.contentType).send(file);
      },
    ),
  ];
}
