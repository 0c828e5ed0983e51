import { type Bill, Books, type Chain, ownersIn } from "../bank/books.ts";
import { isPostgres } from "./database.ts";
import type { Database } from "./tables.ts";

/** Keeps a statement under both databases' limit on parameters. */
const ROWS_PER_STATEMENT = 1000;

/** Splits rows into as many as one statement can take. */
export function* inChunks<Row>([...rows]: Iterable<Row>): Generator<Row[]> {
  while (rows.length > 0) yield rows.splice(0, ROWS_PER_STATEMENT);
}

/** What some matches hold for each seat and owner, in the order of the seats. */
export async function chainsOf(db: Database, matches: string[]): Promise<Chain[]> {
  if (matches.length === 0) return [];
  const chains = db.selectFrom("chains").selectAll().where("match", "in", matches);
  return chains.orderBy("seat").execute();
}

/** Locks and reads the accounts that some bills and users touch. Call it inside a transaction. */
export async function openBooks(
  db: Database,
  startingChips: number,
  bills: readonly Bill[],
  users: string[] = [],
): Promise<Books> {
  // Wallets are always locked in the same order, so that two processes cannot deadlock.
  const owners = [...new Set([...users, ...ownersIn(bills)])].sort();
  await db
    .insertInto("wallets")
    .values(owners.map((owner) => ({ owner, balance: 0, entries: 0 })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const query = db.selectFrom("wallets").selectAll().where("owner", "in", owners);
  const wallets = await (isPostgres(db) ? query.orderBy("owner").forUpdate() : query).execute();
  const matches = bills.map(({ match }) => match);
  // Grants and adjustments belong to no match, and have one chain for each user.
  const own = db.selectFrom("chains").selectAll().where("match", "=", "").where("seat", "=", -1);
  const chains = users.length > 0 ? await own.where("owner", "in", users).execute() : [];
  return new Books(wallets, [...chains, ...(await chainsOf(db, matches))], startingChips);
}

/** Writes what was booked. The tables refuse a key twice, and an account below zero. */
export async function saveBooks(db: Database, books: Books): Promise<void> {
  for (const rows of inChunks(books.entries)) await db.insertInto("ledger").values(rows).execute();
  for (const rows of inChunks(books.changedWallets)) {
    await db
      .insertInto("wallets")
      .values(rows)
      .onConflict((conflict) =>
        conflict.column("owner").doUpdateSet(({ ref }) => ({
          balance: ref("excluded.balance"),
          entries: ref("excluded.entries"),
        })),
      )
      .execute();
  }
  for (const rows of inChunks(books.changedChains)) {
    await db
      .insertInto("chains")
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(["match", "seat", "owner"])
          .doUpdateSet(({ ref }) => ({ held: ref("excluded.held"), head: ref("excluded.head") })),
      )
      .execute();
  }
}
