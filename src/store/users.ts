import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Database, Tables } from "./tables.ts";

/** What operators have decided about a user. */
export type Restrictions = Tables["facedown_users"];

/** A user's restrictions, or nothing if they have never had any. */
export const restrictionsOf = (db: Database, id: string): Promise<Restrictions | undefined> =>
  db.selectFrom("facedown_users").selectAll().where("id", "=", id).executeTakeFirst();

/** Changes a user's restrictions. Every process sees that within a second. */
export async function setRestrictions(
  db: Database,
  id: string,
  change: Partial<Pick<Restrictions, "banned" | "muted" | "revoked_at">>,
): Promise<void> {
  const changed = { ...change, changed_at: Date.now() };
  await db
    .insertInto("facedown_users")
    .values({ id, banned: 0, muted: 0, revoked_at: null, ...changed })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(changed))
    .execute();
}

/** The restrictions that have changed since a time. */
export const changedRestrictions = (db: Database, since: number) =>
  db.selectFrom("facedown_users").selectAll().where("changed_at", ">", since).execute();

/** The user that an account is. The first call for an account decides that for good. */
export async function userOfAccount(db: Database, account: string, first: string): Promise<string> {
  const find = () =>
    db.selectFrom("facedown_accounts").select("user").where("account", "=", account);
  const known = await find().executeTakeFirst();
  if (known) return known.user;
  const insert = db.insertInto("facedown_accounts").values({ account, user: first });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
  return (await find().executeTakeFirstOrThrow()).user;
}

/** The user that an account is, if it has been used or linked. */
export async function linkedUser(db: Database, account: string): Promise<string | undefined> {
  const query = db.selectFrom("facedown_accounts").select("user").where("account", "=", account);
  return (await query.executeTakeFirst())?.user;
}

/**
 * Gives an account to a guest, unless it is another guest's, or has matches, won chips, or a place
 * in a tournament or a queue, which would be lost. Says whether it is that guest's now.
 */
export function linkAccount(db: Database, account: string, guest: string): Promise<boolean> {
  return db.transaction().execute(async (inside) => {
    const seat = inside.selectFrom("members").select("user").where("user", "=", account).limit(1);
    const wallet = inside.selectFrom("wallets").select("owner").where("owner", "=", account);
    const entry = inside.selectFrom("facedown_entrants").select("user").where("user", "=", account);
    const ticket = inside.selectFrom("facedown_tickets").select("user").where("user", "=", account);
    const used =
      (await seat.executeTakeFirst()) ??
      (await entry.union(ticket).executeTakeFirst()) ??
      (await wallet.where("entries", ">", 1).executeTakeFirst());
    if (!used) {
      const own = inside.deleteFrom("facedown_accounts").where("account", "=", account);
      await own.where("user", "=", account).execute();
    }
    if ((await userOfAccount(inside, account, used ? account : guest)) !== guest) return false;
    // It may have chatted as a spectator. Export and erasure must find those lines.
    const chat = inside.updateTable("facedown_chat").set({ user: guest });
    await chat.where("user", "=", account).execute();
    if ((await restrictionsOf(inside, account))?.muted) {
      await setRestrictions(inside, guest, { muted: 1 });
      await setRestrictions(inside, account, { muted: 0 });
    }
    return true;
  });
}

/** The accounts that sign in as a user. */
export async function accountsOf(db: Database, user: string): Promise<string[]> {
  const rows = db.selectFrom("facedown_accounts").select("account").where("user", "=", user);
  return (await rows.execute()).map(({ account }) => account);
}

/** Stores a guest's code for another device, in place of any earlier one. */
export async function putTransfer(db: Database, row: Tables["facedown_transfers"]): Promise<void> {
  await db.deleteFrom("facedown_transfers").where("expires_at", "<", Date.now()).execute();
  const insert = db.insertInto("facedown_transfers").values(row);
  await insert.onConflict((conflict) => conflict.column("user").doUpdateSet(row)).execute();
}

/** Uses a code up, and gives its row if it was there. */
export const takeTransfer = (db: Database, code: string) =>
  db.deleteFrom("facedown_transfers").where("code", "=", code).returningAll().executeTakeFirst();

/** The users who have sat down under a name that starts with some text, in any case of A to Z. */
export function usersNamed(db: Database, start: string, limit: number) {
  const name = sql<string>`lower(name)`;
  const from = start.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const rows = db
    .selectFrom("members")
    .select(["user as id", "name"])
    .where("name", "is not", null)
    .where(name, ">=", from)
    .where(name, "<", `${from}\u{10ffff}`)
    .orderBy(name)
    // One user has a row for each of their matches.
    .limit(limit * 200);
  return db.selectFrom(rows.as("found")).selectAll().distinct().limit(limit).execute();
}

/** The name that a user last sat down under. */
export async function lastName(db: Database, user: string): Promise<string | null> {
  const seats = db.selectFrom("members").select("name").where("user", "=", user);
  const named = seats.where("name", "is not", null).orderBy("joined_at", "desc").limit(1);
  return (await named.executeTakeFirst())?.name ?? null;
}

/** Records what an operator has done. Its id starts with the time, so that ids sort by it. */
export async function logAdmin(db: Database, action: string, target: string, details: object = {}) {
  const at = Date.now();
  const [seconds, nanoseconds] = process.hrtime();
  const order = `${seconds % 10}${String(nanoseconds).padStart(9, "0")}`;
  const id = `${at.toString(36)}${order}${randomUUID().slice(0, 8)}`;
  const row = { id, at, action, target, details: JSON.stringify(details) };
  await db.insertInto("facedown_admin_log").values(row).execute();
}

/** What operators have done, newest first. */
export const adminLog = (db: Database, limit: number, after = "~") =>
  db
    .selectFrom("facedown_admin_log")
    .selectAll()
    .where("id", "<", after)
    .orderBy("id", "desc")
    .limit(limit)
    .execute();
