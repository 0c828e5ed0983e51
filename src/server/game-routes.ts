import { type Request, Router } from "express";
import { z } from "zod";
import { usesBank } from "../engine/chips.ts";
import { quote } from "../engine/refusal.ts";
import { parseOptions } from "../engine/terms.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import type { GameInfo } from "../room/protocol.ts";
import { publicMatches } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { Callers } from "./callers.ts";
import { HttpError } from "./http-error.ts";
import { outlineOf } from "./outline.ts";
import { Replay } from "./replay.ts";
import {
  currentSummary,
  forAnyone,
  readable,
  readPage,
  sendPage,
  storedSummary,
} from "./summaries.ts";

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

function describeGame({ game, bots, exports }: GameRoomClass): GameInfo {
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
export function gameRoutes(
  rooms: ReadonlyMap<string, GameRoomClass>,
  store: Store,
  callers: Callers,
) {
  const games = [...rooms.values()].map(describeGame);

  function roomOf({ params }: Request): GameRoomClass {
    const room = rooms.get(String(params.game));
    if (!room) throw new HttpError(404, `There is no game ${quote(params.game)}.`);
    return room;
  }

  async function matchOf(request: Request) {
    const room = roomOf(request);
    const user = await callers.of(request);
    const id = String(request.params.id);
    const row = /^\w+$/.test(id) ? await store.match(id) : undefined;
    if (row?.game !== room.game.spec.id)
      throw new HttpError(404, `There is no match ${quote(id)}.`);
    return { room, row, user: user?.id };
  }

  return Router()
    .get("/games", (_request, response) => void response.json(games))
    .get("/games/:game", async (request, response) => {
      const room = roomOf(request);
      await callers.of(request);
      const page = readPage(request);
      const { status } = parseOptions(listSchema, request.query);
      const rows = await publicMatches(
        store.db,
        room.game.spec.id,
        status ? [status] : STATUSES,
        page,
      );
      const summaries = await readable(rows, (row) =>
        forAnyone(store, room.game, row, storedSummary(row)),
      );
      const listed = summaries.filter((summary) => !status || summary.status === status);
      sendPage(request, response, listed, rows[page.limit - 1]?.id);
    })
    .get("/games/:game/:id", async (request, response) => {
      const { room, row } = await matchOf(request);
      response.json(await forAnyone(store, room.game, row, await currentSummary(row)));
    })
    .get("/games/:game/:id/replay", async (request, response) => {
      const { room, row, user } = await matchOf(request);
      const { step } = parseOptions(stepSchema, request.query);
      response.json(await new Replay(store, room.game, row, user).at(step));
    })
    .get("/games/:game/:id/events", async (request, response) => {
      const { room, row, user } = await matchOf(request);
      const { step } = parseOptions(stepSchema, request.query);
      response.json(await new Replay(store, room.game, row, user).eventsUpTo(step));
    })
    .get("/games/:game/:id/export/:name", async (request, response) => {
      const { room, row, user } = await matchOf(request);
      const { name } = request.params;
      const format = Object.hasOwn(room.exports, name) ? room.exports[name] : undefined;
      if (!format) throw new HttpError(404, `This game has no export ${quote(name)}.`);
      const query = parseOptions(exportSchema, { ...request.query });
      const file = await format.write(new Replay(store, room.game, row, user).record(query));
      if (file === null) throw new HttpError(404, "There is nothing to export yet.");
      response
        .attachment(`${row.game}-${row.id}.${format.extension}`)
        .type(format.contentType)
        .send(file);
    });
}
