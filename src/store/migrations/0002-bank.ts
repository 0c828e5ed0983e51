import { type Kysely, sql } from "kysely";
import { key, required, textOf } from "./columns.ts";

/** The ledger and its accounts. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const [{ schema }, text] = [db, textOf(db)];
  await schema
    .createTable("ledger")
    .addColumn("owner", text, required)
    .addColumn("number", "integer", required)
    .addColumn("key", text, (column) => column.notNull().unique())
    .addColumn("kind", text, required)
    .addColumn("match", text, required)
    .addColumn("seat", "smallint", required)
    .addColumn("from", text, required)
    .addColumn("to", text, required)
    .addColumn("amount", "bigint", required)
    .addColumn("balance", "bigint", required)
    .addColumn("held", "bigint", required)
    .addColumn("at", "bigint", required)
    .addColumn("previous", text, required)
    .addColumn("hash", text, required)
    .addPrimaryKeyConstraint("ledger_pkey", ["owner", "number"])
    .execute();
  await schema
    .createTable("wallets")
    .addColumn("owner", text, key)
    .addColumn("balance", "bigint", required)
    .addColumn("entries", "integer", required)
    .addCheckConstraint("wallets_not_below_zero", sql`balance >= 0 or owner like 'house:%'`)
    .execute();
  await schema
    .createTable("chains")
    .addColumn("match", text, required)
    .addColumn("seat", "smallint", required)
    .addColumn("owner", text, required)
    .addColumn("held", "bigint", required)
    .addColumn("head", text, required)
    .addPrimaryKeyConstraint("chains_key", ["match", "seat", "owner"])
    .addCheckConstraint("chains_not_below_zero", sql`held >= 0`)
    .execute();
  await schema
    .createIndex("chains_holding")
    .on("chains")
    .column("owner")
    .where(sql.ref("held"), ">", 0)
    .execute();
}
