import { sql } from "kysely";
import { isPostgres } from "./database.ts";
import type { Database } from "./tables.ts";

/**
 * Waits until no other transaction has the lock of this name, and holds it until this one ends. A
 * SQLite transaction is alone already.
 */
export async function lock(db: Database, name: string): Promise<void> {
  if (!isPostgres(db)) return;
  const whole = sql`current_schema() || ' facedown ' || ${name}`;
  await sql`select pg_advisory_xact_lock(hashtext(${whole}))`.execute(db);
}

/** Keeps other transactions from changing ratings, tickets or tournaments until this one ends. */
export const lockCompetition = (db: Database): Promise<void> => lock(db, "competition");
