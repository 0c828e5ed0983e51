import { sql } from "kysely";
import type { Payment } from "../engine/draft.ts";
import { isHouse, type LedgerEntry } from "../protocol/ledger.ts";
import { chainsOf, openBooks, saveBooks } from "./books.ts";
import { lock } from "./locks.ts";
import type { Store } from "./store.ts";
import type { Database } from "./tables.ts";

const PAGE = 2000;

/**
 * A user's wallet and their chips at tables. One query reads both, so that no chip counts twice.
 * The first look writes a new user's starting chips to the ledger, unless `grants` is false.
 */
export async function chipsOf(
  store: Store,
  user: string,
  grants = true,
): Promise<{ balance: number; atTables: number }> {
  const read = () =>
    store.db
      .selectFrom("wallets")
      .leftJoin("chains", (join) =>
        // SQLite uses the partial index only if the 0 is a literal and not a parameter.
        join.onRef("chains.owner", "=", "wallets.owner").on("held", ">", sql.lit(0)),
      )
      .select(["balance", "held"])
      .where("wallets.owner", "=", user)
      .execute();
  let rows = await read();
  if (rows.length === 0 && grants) {
    const grant = async (db: Database) =>
      saveBooks(db, await openBooks(db, store.startingChips, [], [user]));
    rows = await store.db.transaction().execute(grant).then(read);
  }
  const atTables = rows.reduce((sum, { held }) => sum + (held ?? 0), 0);
  return { balance: rows[0]?.balance ?? store.startingChips, atTables };
}

/** What a user's wallet holds. It writes nothing, so a new user is taken to have the starting chips. */
export async function balanceOf({ db, startingChips }: Store, user: string): Promise<number> {
  const wallet = db.selectFrom("wallets").select("balance").where("owner", "=", user);
  return (await wallet.executeTakeFirst())?.balance ?? startingChips;
}

/**
 * Moves chips between the house and a wallet, once for each key. Gives the entry that has the key,
 * which is missing if the wallet has too few. Only a new entry changes anything, and then `also` runs
 * in the same transaction.
 */
export function adjustChips(
  { db, startingChips }: Store,
  { user, key, amount }: { user: string; key: string; amount: number },
  also?: (db: Database) => Promise<void>,
): Promise<{ entry: LedgerEntry | undefined; isNew: boolean }> {
  return db.transaction().execute(async (inside) => {
    // The wallet's lock is not enough, as two calls may give the same key for different users.
    await lock(inside, `key ${key}`);
    const books = await openBooks(inside, startingChips, [], [user]);
    const earlier = inside.selectFrom("ledger").selectAll().where("key", "=", key);
    const found = await earlier.executeTakeFirst();
    if (found || books.balance(user) + amount < 0) {
      // Opening the books made an empty wallet for a new user, to have a row to lock.
      const wallet = inside.deleteFrom("wallets").where("owner", "=", user);
      await wallet.where("entries", "=", 0).execute();
      return { entry: found, isNew: false };
    }
    const entry = books.adjust(user, key, amount);
    await also?.(inside);
    await saveBooks(inside, books);
    return { entry, isNew: true };
  });
}

/** A user's entries, newest first: those before a number, and of one match if it is named. */
export function ledgerOf(
  db: Database,
  user: string,
  {
    limit,
    after,
    match,
  }: { limit: number; after?: number | undefined; match?: string | undefined },
): Promise<LedgerEntry[]> {
  return db
    .selectFrom("ledger")
    .selectAll()
    .where("owner", "=", user)
    .$if(after !== undefined, (query) => query.where("number", "<", after as number))
    .$if(match !== undefined, (query) => query.where("match", "=", match as string))
    .orderBy("number", "desc")
    .limit(limit)
    .execute();
}

/** The payments that would return all of a match's chips to their owners, by the ledger. */
export async function refundsOf(db: Database, match: string): Promise<Payment[]> {
  return (await chainsOf(db, [match]))
    .filter(({ held }) => held > 0)
    .map(({ owner, seat, held }) => ({
      kind: "refund",
      seat,
      user: isHouse(owner) ? null : owner,
      amount: -held,
    }));
}

/** The whole ledger, by owner and then in order. */
export async function* allEntries(db: Database): AsyncGenerator<LedgerEntry> {
  for (let last: LedgerEntry | undefined; ; ) {
    const after = last;
    const page: LedgerEntry[] = await db
      .selectFrom("ledger")
      .selectAll()
      .$if(after !== undefined, (query) =>
        query.where(({ eb, refTuple, tuple }) =>
          eb(refTuple("owner", "number"), ">", tuple(after?.owner ?? "", after?.number ?? 0)),
        ),
      )
      .orderBy("owner")
      .orderBy("number")
      .limit(PAGE)
      .execute();
    yield* page;
    last = page[PAGE - 1];
    if (!last) return;
  }
}

/** Every wallet and every chain. */
export const allAccounts = (db: Database) =>
  Promise.all([
    db.selectFrom("wallets").selectAll().execute(),
    db.selectFrom("chains").selectAll().execute(),
  ]);

/** The ids of the matches that hold chips, and of the unfinished matches of some games. */
export async function matchesWithChips(db: Database, games: string[]): Promise<string[]> {
  const holding = db.selectFrom("chains").select("match").where("held", "!=", 0).distinct();
  const unfinished = db
    .selectFrom("matches")
    .select("id as match")
    .where("status", "in", ["waiting", "playing"])
    .where("game", "in", ["", ...games]);
  return (await holding.union(unfinished).execute()).map(({ match }) => match);
}
