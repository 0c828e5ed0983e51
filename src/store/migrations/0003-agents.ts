import type { Kysely } from "kysely";
import { key, required, textOf } from "./columns.ts";

/** Agents' public keys. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const [{ schema }, text] = [db, textOf(db)];
  await schema
    .createTable("agents")
    .addColumn("id", text, key)
    .addColumn("key", text, required)
    .addColumn("name", text, required)
    .addColumn("created_at", "bigint", required)
    .addColumn("revoked_at", "bigint")
    .execute();
}
