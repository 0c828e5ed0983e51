import { type Kysely, sql } from "kysely";
import { key, required, textOf } from "./columns.ts";

/** Holds on matches, and the positions that a migration of rules starts from. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const [{ schema }, text] = [db, textOf(db)];
  await schema.alterTable("matches").addColumn("hold", text).execute();
  await schema
    .createIndex("matches_held")
    .on("matches")
    .column("id")
    .where(sql.ref("hold"), "is not", null)
    .execute();
  await schema
    .createTable("last_positions")
    .addColumn("match", text, key)
    .addColumn("step", "integer", required)
    .addColumn("position", text, required)
    .addColumn("checksum", "integer", required)
    .execute();
  // Each unfinished match is woken once, and saves its position when it is unloaded again.
  await sql`update matches set wake = 0 where status in ('waiting', 'playing')`.execute(db);
  // A server that has run here without storing a secret was given one, and we do not know which.
  await sql`insert into settings (name, value)
    select 'token-secret-hash', 'unknown' from settings where name = 'audience'
    and not exists (select 1 from settings where name = 'token-secret')`.execute(db);
}
