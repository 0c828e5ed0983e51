import { matchMaker } from "@colyseus/core";
import type { Request, Response } from "express";
import { z } from "zod";
import type { Game } from "../engine/definition.ts";
import { parseOptions } from "../engine/terms.ts";
import type { MatchRoom } from "../room/match-room.ts";
import type { Summary } from "../room/protocol.ts";
import type { Page } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { MatchRow } from "../store/write.ts";
import { Replay } from "./replay.ts";

const REMOTE_WAIT_MS = 500;

/** A match's id in a query. */
export const matchId = z.string().regex(/^\w{1,64}$/, "must be a match's id");

const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  after: matchId.optional(),
});

/** Which page of a listing a request asks for. */
export const readPage = (request: Request): Page => parseOptions(pageSchema, request.query);

/** Sends one page as a list. `last` ends a full page: a `Link` header then leads to the next. */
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

/** A match's summary as it was last stored. */
export function storedSummary(row: MatchRow): Summary {
  return { ...JSON.parse(row.summary), status: row.status };
}

/** A match's summary as of now. While a room has the match, only the room knows that. */
export async function currentSummary(row: MatchRow): Promise<Summary> {
  if (row.host === null) return storedSummary(row);
  return matchMaker
    .remoteRoomCall<MatchRoom>(row.id, "summary", [], REMOTE_WAIT_MS)
    .catch(() => storedSummary(row));
}

/** A summary for someone with no seat. It must not give away what spectators have yet to see. */
export async function forAnyone(
  store: Store,
  game: Game,
  row: MatchRow,
  summary: Summary,
): Promise<Summary> {
  if (summary.spectatorDelay === 0 || summary.status === "void") return summary;
  return new Replay(store, game, row, undefined).summary();
}

/** Describes each row of a listing. A damaged match is left out, and costs the others nothing. */
export async function readable<Row, Listed>(
  rows: Row[],
  describe: (row: Row) => Promise<Listed>,
): Promise<Listed[]> {
  const described = await Promise.allSettled(rows.map(async (row) => describe(row)));
  return described.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
}
