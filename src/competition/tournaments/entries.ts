import type { User } from "../../engine/input.ts";
import type { Services } from "../../process/services.ts";
import { refused } from "../../protocol/errors.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import type { Store } from "../../store/store.ts";
import {
  changeTournament,
  dropEntrant,
  type EntrantRow,
  entrantIn,
  entrantsOf,
  putEntrants,
  setupOf,
} from "../../store/tournaments.ts";
import { checkNotBanned, transact } from "../transaction.ts";
import { book } from "./prizes.ts";
import { advance } from "./rounds.ts";
import { tournamentRow } from "./views.ts";

/** Enters a user and takes their fee, once. In a Swiss tournament, one who has withdrawn can return. */
export async function enter(runtime: Runtime, id: string, { id: user, name, kind }: User) {
  const starts = await transact(runtime.services, async (store) => {
    const { db } = store;
    const row = await tournamentRow(db, id);
    const { format, fee, maxPlayers, startsAt } = setupOf(row);
    const own = await entrantIn(db, id, user);
    if (own?.status === "in") return false;
    await checkNotBanned(db, user);
    if (own?.status === "withdrawn" && row.status === "playing" && format === "swiss") {
      await putEntrants(db, [{ ...own, status: "in" }]);
      return false;
    }
    if (row.status !== "open" || row.players >= maxPlayers) throw refused("entry-closed");
    await book(store, row, [{ kind: "buy-in", user, amount: fee }]);
    const player = ((await entrantsOf(db, id)).at(-1)?.player ?? 0) + 1;
    await putEntrants(db, [{ tournament: id, user, player, name, kind, status: "in", prize: 0 }]);
    const players = row.players + 1;
    const full = players === maxPlayers && startsAt === null;
    await changeTournament(db, id, { players, due: full ? 0 : row.due });
    return full;
  });
  if (starts) await advance(runtime, id);
}

/** Before the start, this undoes an entry and pays its fee back. Later it only stops their pairing. */
export async function takeOut(store: Store, entrant: EntrantRow, status: "withdrawn" | "removed") {
  const { db } = store;
  const row = await tournamentRow(db, entrant.tournament);
  if (row.status === "playing" && entrant.status !== "removed") {
    await putEntrants(db, [{ ...entrant, status }]);
  }
  if (row.status !== "open") return;
  const { fee, startsAt } = setupOf(row);
  await book(store, row, [{ kind: "refund", user: entrant.user, amount: -fee }]);
  await dropEntrant(db, entrant);
  await changeTournament(db, row.id, { players: row.players - 1, due: startsAt });
}

/** Takes a user out of a tournament by their own choice. */
export const withdraw = (services: Services, id: string, user: string): Promise<void> =>
  transact(services, async (store) => {
    const entrant = await entrantIn(store.db, (await tournamentRow(store.db, id)).id, user);
    if (entrant) await takeOut(store, entrant, "withdrawn");
  });
