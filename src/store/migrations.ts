import { type Kysely, type Migration, Migrator, sql } from "kysely";
import type { Database } from "./tables.ts";

/** A migration for each stored format, in order. One that has been released is never edited. */
const MIGRATIONS: Record<string, Migration> = {
  "0001-matches": { up: createMatches },
};

async function createMatches({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("settings")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();
  await schema
    .createTable("hosts")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("seen_at", "bigint", (column) => column.notNull())
    .execute();
  await schema
    .createTable("matches")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("origin", "text", (column) => column.notNull())
    .addColumn("hosting", "text", (column) => column.notNull())
    .addColumn("private", "smallint", (column) => column.notNull())
    .addColumn("created_at", "bigint", (column) => column.notNull())
    .addColumn("began", "bigint", (column) => column.notNull())
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("summary", "text", (column) => column.notNull())
    .addColumn("host", "text")
    .addColumn("lease", "text")
    .addColumn("wake", "bigint")
    .execute();
  await schema
    .createIndex("matches_listed")
    .on("matches")
    .columns(["game", "private", "status", "created_at", "id"])
    .execute();
  for (const column of ["host", "wake"]) {
    await schema
      .createIndex(`matches_${column}`)
      .on("matches")
      .column(column)
      .where(sql.ref(column), "is not", null)
      .execute();
  }
  await schema
    .createTable("inputs")
    .addColumn("match", "text", (column) => column.notNull())
    .addColumn("step", "integer", (column) => column.notNull())
    .addColumn("input", "text", (column) => column.notNull())
    .addColumn("at", "bigint", (column) => column.notNull())
    .addColumn("time", "bigint", (column) => column.notNull())
    .addColumn("connected", "integer", (column) => column.notNull())
    .addColumn("checksum", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("inputs_key", ["match", "step"])
    .execute();
  await schema
    .createTable("snapshots")
    .addColumn("match", "text", (column) => column.notNull())
    .addColumn("step", "integer", (column) => column.notNull())
    .addColumn("position", "text", (column) => column.notNull())
    .addColumn("checksum", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("snapshots_key", ["match", "step"])
    .execute();
  await schema
    .createTable("members")
    .addColumn("user", "text", (column) => column.notNull())
    .addColumn("match", "text", (column) => column.notNull())
    .addColumn("seat", "smallint")
    .addColumn("open", "smallint", (column) => column.notNull())
    .addColumn("joined_at", "bigint", (column) => column.notNull())
    .addPrimaryKeyConstraint("members_key", ["match", "user"])
    .execute();
  await schema
    .createIndex("members_by_user")
    .on("members")
    .columns(["user", "open", "joined_at"])
    .execute();
}

/** Brings a database up to this version. One from a newer version is refused, untouched. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  if (!error) return;
  const unknown = /previously executed migration (\S+) is missing/.exec(String(error));
  if (!unknown) throw error;
  throw new Error(
    `The database is from a newer version of Facedown: it has the migration ${unknown[1]}`,
  );
}
