import type { Services } from "../../process/services.ts";
import { HttpError } from "../../protocol/errors.ts";
import type { Store } from "../../store/store.ts";
import * as stored from "../../store/tournaments.ts";
import { type EntrantRow, setupOf, type TournamentRow } from "../../store/tournaments.ts";
import { transact } from "../transaction.ts";
import { book, payOut, splitPool } from "./prizes.ts";
import { pointsIn, type Standing } from "./standings.ts";
import { summaryOf, tournamentRow } from "./views.ts";

/** Ends a tournament with no prizes, and pays every fee back. */
export async function cancel(store: Store, row: TournamentRow): Promise<void> {
  const { fee } = setupOf(row);
  const entrants = await stored.entrantsOf(store.db, row.id);
  const refunds = entrants.map(({ user }) => ({ kind: "refund" as const, user, amount: -fee }));
  await book(store, row, refunds);
  await stored.changeTournament(store.db, row.id, { status: "cancelled", due: null });
}

const hasSatDown = ({ player, meetings }: Standing) =>
  meetings.some((it) => it.second !== null && (it.played || pointsIn(it, player) > 0));

/** Someone who has had only byes can win a prize, but not someone who left without playing. */
const mayWin = (standing: Standing) =>
  standing.status === "in" || (standing.status === "withdrawn" && hasSatDown(standing));

/** Ends a tournament and pays its prizes. If nobody played or may win, it is cancelled instead. */
export async function finish(store: Store, row: TournamentRow, standings: Standing<EntrantRow>[]) {
  const { pool, prizes: shares, fee, added } = summaryOf(row);
  const eligible = standings.filter(mayWin);
  if (eligible.length === 0 || !standings.some(hasSatDown)) return cancel(store, row);
  const places = eligible.map(({ place }) => place);
  const prizes = splitPool(pool, shares, places);
  const paid = standings.map((each) => {
    const { tournament, user, player, name, kind, status } = each;
    const prize = prizes[eligible.indexOf(each)] ?? 0;
    return { tournament, user, player, name, kind, status, prize };
  });
  await stored.putEntrants(store.db, paid);
  await book(store, row, payOut(paid, fee, added));
  await stored.changeTournament(store.db, row.id, { status: "over", due: null });
}

/** Calls an unfinished tournament off, and pays its fees back. Matches under way stay rated. */
export const cancelTournament = (services: Services, id: string): Promise<void> =>
  transact(services, async (store) => {
    const row = await tournamentRow(store.db, id);
    if (row.status === "over") throw new HttpError(409, "Its prizes have been paid.");
    if (row.status !== "cancelled") await cancel(store, row);
  });
