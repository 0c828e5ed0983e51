import { sql } from "kysely";
import { isPostgres } from "./database.ts";
import type { Database } from "./tables.ts";

/**
 * Waits until no other transaction is changing ratings, tickets or tournaments, and keeps them out
 * until this one ends. A SQLite transaction is alone already.
 */
export async function lockCompetition(db: Database): Promise<void> {
  if (!isPostgres(db)) return;
  const name = sql`current_schema() || ' facedown competition'`;
  await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(db);
}
