import type { Request, Response } from "express";
import { z } from "zod";
import type { Game } from "../engine/definition.ts";
import { parseOptions } from "../engine/terms.ts";
import type { Summary } from "../protocol/routes.ts";
import { Replay } from "../replay/replay.ts";
import { storedSummary } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import type { Page } from "../store/listings.ts";
import type { MatchRow } from "../store/write.ts";

const REMOTE_WAIT_MS = 500;

/** A match's id in a query. */
export const matchId = z.string().regex(/^\w{1,64}$/, "must be a match's id");

const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  after: matchId.optional(),
});

/** Which page of a listing a request asks for. */
export const readPage = (request: Request): Page => parseOptions(pageSchema, request.query);

/** Sends one page as a list. For a full page, `last` makes a `Link` header to the next. */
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

/** A match's summary as of now. While a runner has the match, the stored one may be behind. */
export async function currentSummary({ runtime }: Host, row: MatchRow): Promise<Summary> {
  const answer =
    row.host !== null && (await runtime.callIfLoaded(row.id, { type: "summary" }, REMOTE_WAIT_MS));
  return answer && answer !== "silent" ? answer : storedSummary(row);
}

/** A summary for someone with no seat. It must not give away what spectators have yet to see. */
export async function forAnyone(
  { store, clock }: Host,
  game: Game,
  row: MatchRow,
  summary: Summary,
): Promise<Summary> {
  if (summary.spectatorDelay === 0 || summary.status === "void") return summary;
  return new Replay(store, game, row, undefined, clock.now()).summary();
}

/** Describes each row of a listing. A damaged match is left out, and costs the others nothing. */
export async function readable<Row, Listed>(
  rows: Row[],
  describe: (row: Row) => Promise<Listed>,
): Promise<Listed[]> {
  const described = await Promise.allSettled(rows.map(async (row) => describe(row)));
  return described.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
}
