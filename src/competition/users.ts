import type { Services } from "../process/services.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { lockCompetition } from "../store/locks.ts";
import { dropRatings, putRating, ratingsOf } from "../store/ratings.ts";
import type { Store } from "../store/store.ts";
import { dropTickets, ticketsOf } from "../store/tickets.ts";
import { entriesOf, openMatchOf, putEntrants } from "../store/tournaments.ts";
import { ownRatings, ratingHistory } from "./leaderboards.ts";
import { takeOut } from "./tournaments/entries.ts";
import { transact } from "./transaction.ts";

const WHOLE_HISTORY = { limit: 2 ** 31 - 1 };

async function takeOutOfAll(store: Store, user: string): Promise<void> {
  await dropTickets(store.db, { user });
  for (const entrant of await entriesOf(store.db, user)) await takeOut(store, entrant, "removed");
}

/**
 * Takes a banned user off the leaderboards, and out of queues and unfinished tournaments. Lifting the
 * ban lists their ratings again. Call it in the transaction that stores the ban.
 */
export async function followBan(store: Store, user: string, banned: boolean): Promise<void> {
  const { db } = store;
  await lockCompetition(db);
  for (const row of await ratingsOf(db, user)) {
    await putRating(db, { ...row, listed: banned ? 0 : 1 }, row);
  }
  if (banned) await takeOutOfAll(store, user);
}

/** Ends a banned user's tournament matches now. Where that fails, their clock does it later. */
export async function forfeitTournamentMatches(runtime: Runtime, user: string): Promise<void> {
  const { store, log } = runtime.services;
  for (const entrant of await entriesOf(store.db, user)) {
    const match = entrant.status === "removed" && (await openMatchOf(store.db, entrant));
    if (!match) continue;
    await runtime
      .call(match, { type: "kick", user })
      .catch((err) => log.warn({ err, match }, "A banned user could not be removed"));
  }
}

/** Takes a user out of queues and unfinished tournaments, so that no new match is made for them. */
export const leaveCompetition = (services: Services, user: string): Promise<void> =>
  transact(services, (store) => takeOutOfAll(store, user));

/** Deletes a user's ratings, and gives them another name in the standings that they are in. */
export const forgetCompetitor = (services: Services, user: string, name: string): Promise<void> =>
  transact(services, async (store) => {
    const { db } = store;
    await takeOutOfAll(store, user);
    await dropRatings(db, user);
    const entries = await entriesOf(db, user);
    await putEntrants(
      db,
      entries.map((entrant) => ({ ...entrant, name })),
    );
  });

/** A user's ratings with their history, the queues that they are in, and their tournaments. */
export async function exportCompetitor(store: Store, user: string) {
  const ratings = await Promise.all(
    (await ownRatings(store, user)).map(async (rating) => ({
      ...rating,
      history: await ratingHistory(store, user, rating.game, WHOLE_HISTORY),
    })),
  );
  const queues = (await ticketsOf(store.db, user)).map(({ game, match }) => ({ game, match }));
  return { ratings, queues, tournaments: await entriesOf(store.db, user) };
}
