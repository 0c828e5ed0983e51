import { sql } from "kysely";
import { UNSYNCED } from "./sqlite-driver.ts";
import type { Database, Tables } from "./tables.ts";

/** One user's place in one game's rated queue. */
export type TicketRow = Tables["facedown_tickets"];

/** The tickets of some games that have no match yet, the oldest first. */
export const waitingTickets = (db: Database, games: string[], limit: number) =>
  db
    .selectFrom("facedown_tickets")
    .selectAll()
    .where("match", "is", null)
    .where("game", "in", games)
    .orderBy("since")
    .limit(limit)
    .execute();

/** Notes that a user is still there, and gives their ticket if they have one. */
export const renewTicket = (db: Database, user: string, game: string, seen: number) =>
  db
    .updateTable("facedown_tickets")
    .set({ seen })
    .where("user", "=", user)
    .where("game", "=", game)
    .returningAll()
    .modifyEnd(sql.raw(UNSYNCED))
    .executeTakeFirst();

/** Stores a ticket, in place of any that its user has for that game. */
export const putTicket = (db: Database, row: TicketRow) =>
  db
    .insertInto("facedown_tickets")
    .values(row)
    .onConflict((conflict) => conflict.columns(["user", "game"]).doUpdateSet(row))
    .execute();

/** Gives some users' tickets their match. */
export const pairTickets = (db: Database, users: string[], game: string, match: string) =>
  db
    .updateTable("facedown_tickets")
    .set({ match })
    .where("user", "in", users)
    .where("game", "=", game)
    .execute();

/** Deletes the tickets that have some values in their columns. */
export const dropTickets = (
  db: Database,
  which: { match: string } | { user: string; game?: string },
) =>
  db
    .deleteFrom("facedown_tickets")
    .where((eb) => eb.and(which))
    .execute();

/** Deletes the unpaired tickets whose users have not asked since a time. */
export const dropStaleTickets = (db: Database, before: number) =>
  db.deleteFrom("facedown_tickets").where("match", "is", null).where("seen", "<", before).execute();

/** A user's tickets. */
export const ticketsOf = (db: Database, user: string): Promise<TicketRow[]> =>
  db.selectFrom("facedown_tickets").selectAll().where("user", "=", user).execute();
