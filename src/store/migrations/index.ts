import { type Migration, Migrator, PostgresAdapter, sql } from "kysely";
import type { Database } from "../tables.ts";
import * as matches from "./0001-matches.ts";
import * as bank from "./0002-bank.ts";
import * as agents from "./0003-agents.ts";

/** A migration for each stored format, in order. One that has been released is never edited. */
const MIGRATIONS: Record<string, Migration> = {
  "0001-matches": matches,
  "0002-bank": bank,
  "0003-agents": agents,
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

/** Brings a database up to this version. One from a newer version is refused, untouched. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({
    db,
    provider: { getMigrations: async () => MIGRATIONS },
    // Left to itself, Kysely takes the records of any other app, in any schema, for ours.
    migrationTableSchema: await schemaOf(db),
    migrationTableName: "facedown_migration",
    migrationLockTableName: "facedown_migration_lock",
  });
  const { error } = await migrator.migrateToLatest();
  if (!error) return;
  const unknown = /previously executed migration (\S+) is missing/.exec(String(error));
  if (!unknown) throw error;
  throw new Error(
    `The database is from a newer version of Facedown: it has the migration ${unknown[1]}`,
  );
}
