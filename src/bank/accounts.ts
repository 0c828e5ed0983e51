import { sql } from "kysely";
import type { Payment } from "../engine/draft.ts";
import type { Store } from "../store/store.ts";
import type { Database } from "../store/tables.ts";
import { Books } from "./books.ts";
import { isHouse, type LedgerEntry } from "./entry.ts";

/** What a user has in their wallet. The first look gives a new user their starting chips. */
export async function balanceOf({ db, startingChips }: Store, user: string): Promise<number> {
  const wallet = await db
    .selectFrom("wallets")
    .select("balance")
    .where("owner", "=", user)
    .executeTakeFirst();
  if (wallet) return wallet.balance;
  return db.transaction().execute(async (transaction) => {
    const books = await Books.open(transaction, startingChips, [], [user]);
    await books.close();
    return books.balance(user);
  });
}

/** A user's wallet, and what matches hold for them. Read apart, a chip could count twice. */
export async function chipsOf(
  store: Store,
  user: string,
): Promise<{ balance: number; atTables: number }> {
  const read = () =>
    store.db
      .selectFrom("wallets")
      .leftJoin("chains", (join) =>
        // A literal, or SQLite would not see that the partial index will do.
        join.onRef("chains.owner", "=", "wallets.owner").on("held", ">", sql.lit(0)),
      )
      .select(["balance", "held"])
      .where("wallets.owner", "=", user)
      .execute();
  let rows = await read();
  if (rows.length === 0) rows = await balanceOf(store, user).then(read);
  const atTables = rows.reduce((sum, { held }) => sum + (held ?? 0), 0);
  return { balance: rows[0]?.balance ?? 0, atTables };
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

/** The payments that hand everyone all that a match holds for them, by the ledger alone. */
export async function refundsOf(db: Database, match: string): Promise<Payment[]> {
  const chains = await db
    .selectFrom("chains")
    .selectAll()
    .where("match", "=", match)
    .orderBy("seat")
    .execute();
  return chains
    .filter(({ held }) => held > 0)
    .map(({ owner, seat, held }) => ({
      kind: "refund",
      seat,
      user: isHouse(owner) ? null : owner,
      amount: -held,
    }));
}
