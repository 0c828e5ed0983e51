import { type Request, type Response, Router } from "express";
import { z } from "zod";
import { usesBank } from "../engine/chips.ts";
import { quote } from "../engine/refusal.ts";
import { parseOptions } from "../engine/terms.ts";
import { HttpError } from "../protocol/errors.ts";
import type { GameInfo } from "../protocol/routes.ts";
import { Replay } from "../replay/replay.ts";
import { storedSummary } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import { publicMatches } from "../store/listings.ts";
import { outlineOf } from "./outline.ts";
import { readPage, sendPage, untilClosed, userOf } from "./requests.ts";
import { currentSummary, forAnyone, readable } from "./summaries.ts";

const STATUSES = ["waiting", "playing", "over"] as const;
const listSchema = z.object({ status: z.enum(STATUSES).optional() });
const stepSchema = z.object({
  step: z
    .string()
    .regex(/^\d{1,9}$/, "must be a whole number")
    .transform(Number)
    .optional(),
});
const exportSchema = z.record(z.string(), z.string());

function describeGame({ game, bots, exports }: HostedGame): GameInfo {
  const { spec } = game;
  return {
    id: spec.id,
    name: spec.name,
    seats: { min: spec.seats.min, max: spec.seats.max },
    defaultSeats: spec.seats.default,
    turnBased: spec.turnBased,
    joining: spec.joining,
    rules: z.toJSONSchema(spec.rules, { io: "input", unrepresentable: "any" }),
    levels: spec.turnBased ? Object.keys(bots) : [],
    exports: Object.keys(exports),
    usesBank: usesBank(game),
    classes: outlineOf(spec.shape),
  };
}

/** The routes under `/games`: the games, their matches, and replays and exports of those. */
export function gameRoutes(host: Host): Router {
  const { store, heartbeat, callers, runtime } = host;
  const games = [...runtime.games.values()].map(describeGame);

  function hostedOf({ params }: Request): HostedGame {
    const hosted = runtime.games.get(String(params.game));
    if (!hosted) throw new HttpError(404, `There is no game ${quote(params.game)}.`);
    return hosted;
  }

  async function matchOf(request: Request, response: Response) {
    const signal = untilClosed(response);
    const hosted = hostedOf(request);
    const user = await userOf(callers, request);
    const id = String(request.params.id);
    const row = /^\w+$/.test(id) ? await store.match(id) : undefined;
    if (row?.game !== hosted.game.spec.id)
      throw new HttpError(404, `There is no match ${quote(id)}.`);
    return {
      hosted,
      row,
      replay: () => new Replay(store, hosted.game, row, user?.id, heartbeat.now(), signal),
      signal,
    };
  }

  return Router()
    .get("/games", (_request, response) => void response.json(games))
    .get("/games/:game", async (request, response) => {
      const hosted = hostedOf(request);
      await userOf(callers, request);
      const page = readPage(request);
      const { status } = parseOptions(listSchema, request.query);
      const rows = await publicMatches(
        store.db,
        hosted.game.spec.id,
        status ? [status] : STATUSES,
        page,
      );
      const signal = untilClosed(response);
      const summaries = await readable(rows, (row) =>
        forAnyone(host, hosted.game, row, storedSummary(row), signal),
      );
      const listed = summaries.filter((summary) => !status || summary.status === status);
      sendPage(request, response, listed, rows[page.limit - 1]?.id);
    })
    .get("/games/:game/:id", async (request, response) => {
      const { hosted, row, signal } = await matchOf(request, response);
      response.json(
        await forAnyone(host, hosted.game, row, await currentSummary(host, row), signal),
      );
    })
    .get("/games/:game/:id/replay", async (request, response) => {
      const { replay } = await matchOf(request, response);
      const { step } = parseOptions(stepSchema, request.query);
      response.json(await replay().at(step));
    })
    .get("/games/:game/:id/events", async (request, response) => {
      const { replay } = await matchOf(request, response);
      const { step } = parseOptions(stepSchema, request.query);
      response.json(await replay().eventsUpTo(step));
    })
    .get("/games/:game/:id/export/:name", async (request, response) => {
      const { hosted, row, replay } = await matchOf(request, response);
      const { name } = request.params;
      const format = Object.hasOwn(hosted.exports, name) ? hosted.exports[name] : undefined;
      if (!format) throw new HttpError(404, `This game has no export ${quote(name)}.`);
      const query = parseOptions(exportSchema, { ...request.query });
      const file = await format.write(replay().record(query));
      if (file === null) throw new HttpError(404, "There is nothing to export yet.");
      response
        .attachment(`${row.game}-${row.id}.${format.extension}`)
        .type(format.contentType)
        .send(file);
    });
}
