import { type Migration, Migrator, PostgresAdapter, sql } from "kysely";
import type { Database, Tables } from "../tables.ts";
import * as matches from "./0001-matches.ts";
import * as bank from "./0002-bank.ts";
import * as agents from "./0003-agents.ts";
import * as deploys from "./0004-deploys.ts";
import * as community from "./0005-community.ts";
import * as competition from "./0006-competition.ts";

/** A migration for each stored format, in order. One that has been released is never edited. */
const MIGRATIONS: Record<string, Migration> = {
  "0001-matches": matches,
  "0002-bank": bank,
  "0003-agents": agents,
  "0004-deploys": deploys,
  "0005-community": community,
  "0006-competition": competition,
};

/** The PostgreSQL schema that our tables are in. Throws if the database could not hold them. */
async function schemaOf(db: Database): Promise<string | undefined> {
  if (!(db.getExecutor().adapter instanceof PostgresAdapter)) return undefined;
  const { schema, encoding } = await db
    .selectNoFrom([
      sql<string | null>`current_schema()`.as("schema"),
      sql<string>`current_setting('server_encoding')`.as("encoding"),
    ])
    .executeTakeFirstOrThrow();
  // In any other, a move that holds a name with the wrong letter could never be stored.
  if (encoding !== "UTF8") throw new Error(`The database must be in UTF8, and is in ${encoding}`);
  if (schema === null) throw new Error("The database has none of the schemas in its search_path");
  return schema;
}

/** The name of a database's last migration, or nothing if it is not ours. Throws on a newer one. */
export async function formatOf(db: Database): Promise<string | undefined> {
  const applied = await sql<{ name: string }>`select name from facedown_migration order by name`
    .execute(db)
    .catch((error) => {
      // The codes for a missing table in PostgreSQL and in SQLite, and for another kind of file.
      if (["42P01", "SQLITE_ERROR", "SQLITE_NOTADB"].includes(error.code)) return undefined;
      throw error;
    });
  const unknown = applied?.rows.find(({ name }) => !Object.hasOwn(MIGRATIONS, name));
  if (!unknown) return applied?.rows.at(-1)?.name;
  throw new Error(
    `The database is from a newer version of Facedown: it has the migration ${unknown.name}`,
  );
}

/** Brings a database up to a format, by default the latest. A newer one is refused, untouched. */
export async function migrate(db: Database, format?: string): Promise<void> {
  await formatOf(db);
  const migrator = new Migrator({
    db,
    provider: { getMigrations: async () => MIGRATIONS },
    // Left to itself, Kysely takes the records of any other app, in any schema, for ours.
    migrationTableSchema: await schemaOf(db),
    migrationTableName: "facedown_migration",
    migrationLockTableName: "facedown_migration_lock",
  });
  const { error } = await (format ? migrator.migrateTo(format) : migrator.migrateToLatest());
  if (error) throw error;
}

/** The migration that made each table that 0.1.0 lacked. */
const ADDED_IN: Partial<Record<keyof Tables, string>> = {
  last_positions: "0004-deploys",
  facedown_chat: "0005-community",
  facedown_outbox: "0005-community",
  facedown_users: "0005-community",
  facedown_accounts: "0005-community",
  facedown_transfers: "0005-community",
  facedown_requests: "0005-community",
  facedown_admin_log: "0005-community",
  facedown_ratings: "0006-competition",
  facedown_rating_counts: "0006-competition",
  facedown_rating_changes: "0006-competition",
  facedown_tickets: "0006-competition",
  facedown_tournaments: "0006-competition",
  facedown_entrants: "0006-competition",
  facedown_pairings: "0006-competition",
};

/** Whether a database of some format has a table. Commands also read older formats. */
export const hasTable = (format: string, table: keyof Tables): boolean =>
  format >= (ADDED_IN[table] ?? "");
