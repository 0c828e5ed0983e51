import type { Entry, Placed, Tournament, TournamentSummary } from "../../protocol/competition.ts";
import { refused } from "../../protocol/errors.ts";
import type { Store } from "../../store/store.ts";
import type { Database } from "../../store/tables.ts";
import {
  entrantIn,
  entrantsOf,
  openMatchOf,
  pairingsOf,
  setupOf,
  type TournamentRow,
  tournamentBy,
} from "../../store/tournaments.ts";
import { winnerOf } from "./knockout.ts";
import { type Standing, standingsOf } from "./standings.ts";

/** The row of a tournament. Throws if there is none. */
export async function tournamentRow(db: Database, id: string): Promise<TournamentRow> {
  const row = /^\w+$/.test(id) ? await tournamentBy(db, "id", id) : undefined;
  if (!row) throw refused("no-tournament", { id });
  return row;
}

/** What a list says of a tournament. */
export function summaryOf(row: TournamentRow): TournamentSummary {
  const { id, game, status, round, rounds, players } = row;
  const setup = setupOf(row);
  const pool = players * setup.fee + setup.added;
  return { id, game, ...setup, status, round, rounds, players, pool };
}

const isKnockedOut = ({ player, meetings }: Standing) =>
  meetings.some((meeting) => (winnerOf(meeting) ?? player) !== player);

/** A tournament's standings and pairings, with each player's user. That is for operators only. */
export const tournamentWithUsers = (store: Store, id: string) =>
  store.frozen(async ({ db }) => {
    const summary = summaryOf(await tournamentRow(db, id));
    const [entrants, rows] = [await entrantsOf(db, id), await pairingsOf(db, id)];
    const standings = standingsOf(summary.format, entrants, rows).map((standing) => {
      const { meetings: _, tournament: __, ...shown } = standing;
      const out = summary.format === "knockout" && shown.status === "in" && isKnockedOut(standing);
      const placed: Placed & { user: string } = {
        ...shown,
        status: out ? "eliminated" : shown.status,
      };
      return placed;
    });
    const pairings = rows.map(({ tournament: _, ...row }) => ({
      ...row,
      played: row.played === 1,
    }));
    return { ...summary, standings, pairings };
  });

/** A tournament as anyone may see it. The `viewer`'s own line is marked. */
export async function tournamentFor(
  store: Store,
  id: string,
  viewer?: string,
): Promise<Tournament> {
  const whole = await tournamentWithUsers(store, id);
  const standings = whole.standings.map(
    ({ user, ...placed }): Placed => ({ ...placed, ...(user === viewer && { you: true }) }),
  );
  return { ...whole, standings };
}

/** A user's part in a tournament. It is cheap, so a program can ask for it every second. */
export const entryOf = (store: Store, id: string, user: string): Promise<Entry> =>
  store.frozen(async ({ db }) => {
    const { status: tournament, round } = await tournamentRow(db, id);
    const entrant = await entrantIn(db, id, user);
    const match = entrant && tournament === "playing" ? await openMatchOf(db, entrant) : null;
    return { tournament, round, status: entrant?.status ?? "out", match };
  });
