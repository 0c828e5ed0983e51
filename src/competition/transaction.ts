import type { Services } from "../process/services.ts";
import { refused } from "../protocol/errors.ts";
import { lockCompetition } from "../store/locks.ts";
import type { Store } from "../store/store.ts";
import type { Database } from "../store/tables.ts";
import { restrictionsOf } from "../store/users.ts";

const lastOf = new WeakMap<Store, Promise<unknown>>();

/**
 * Changes ratings, tickets or tournaments in one transaction, which runs alone among all processes.
 * Each process lines its own up first, so that those that wait leave the connections free for moves.
 */
export function transact<T>({ store }: Services, work: (store: Store) => Promise<T>): Promise<T> {
  const done = (lastOf.get(store) ?? Promise.resolve())
    // SQLite answers at once, so without this a long line would keep the event loop from moves.
    .then(() => new Promise(setImmediate))
    .then(() => store.atomically((inside) => lockCompetition(inside.db).then(() => work(inside))));
  lastOf.set(
    store,
    done.catch(() => {}),
  );
  return done;
}

/** Throws if a user has been banned since their request was let in. */
export async function checkNotBanned(db: Database, user: string): Promise<void> {
  if ((await restrictionsOf(db, user))?.banned) throw refused("banned");
}
