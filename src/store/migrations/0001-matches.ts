import { type Kysely, sql } from "kysely";
import { key, required, textOf } from "./columns.ts";

/** Matches, their logs, and the processes that host them. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const [{ schema }, text] = [db, textOf(db)];
  await schema
    .createTable("settings")
    .addColumn("name", text, key)
    .addColumn("value", text, required)
    .execute();
  await schema
    .createTable("hosts")
    .addColumn("id", text, key)
    .addColumn("seen_at", "bigint", required)
    .execute();
  await schema
    .createTable("matches")
    .addColumn("id", text, key)
    .addColumn("game", text, required)
    .addColumn("origin", text, required)
    .addColumn("hosting", text, required)
    .addColumn("private", "smallint", required)
    .addColumn("created_at", "bigint", required)
    .addColumn("began", "bigint", required)
    .addColumn("status", text, required)
    .addColumn("summary", text, required)
    .addColumn("host", text)
    .addColumn("lease", text)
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
    .addColumn("match", text, required)
    .addColumn("step", "integer", required)
    .addColumn("input", text, required)
    .addColumn("at", "bigint", required)
    .addColumn("time", "bigint", required)
    .addColumn("connected", "integer", required)
    .addColumn("checksum", "integer", required)
    .addPrimaryKeyConstraint("inputs_key", ["match", "step"])
    .execute();
  await schema
    .createTable("snapshots")
    .addColumn("match", text, required)
    .addColumn("step", "integer", required)
    .addColumn("position", text, required)
    .addColumn("checksum", "integer", required)
    .addPrimaryKeyConstraint("snapshots_key", ["match", "step"])
    .execute();
  await schema
    .createTable("members")
    .addColumn("user", text, required)
    .addColumn("match", text, required)
    .addColumn("seat", "smallint")
    .addColumn("open", "smallint", required)
    .addColumn("joined_at", "bigint", required)
    .addPrimaryKeyConstraint("members_key", ["match", "user"])
    .execute();
  await schema
    .createIndex("members_by_user")
    .on("members")
    .columns(["user", "open", "joined_at"])
    .execute();
}
