import { type Kysely, sql } from "kysely";
import { key, required, textOf } from "./columns.ts";

/** Ratings, the rated queue and tournaments. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const [{ schema }, text] = [db, textOf(db)];
  const index = (table: string, name: string) => schema.createIndex(`${table}_${name}`).on(table);

  await schema
    .createTable("facedown_ratings")
    .addColumn("user", text, required)
    .addColumn("game", text, required)
    .addColumn("name", text, required)
    .addColumn("mu", "double precision", required)
    .addColumn("sigma", "double precision", required)
    .addColumn("hundredths", "integer", required)
    .addColumn("played", "integer", required)
    .addColumn("listed", "smallint", required)
    .addColumn("tag", text, required)
    .addPrimaryKeyConstraint("facedown_ratings_key", ["user", "game"])
    .execute();
  await index("facedown_ratings", "ranked")
    .columns(["game", "listed", "hundredths", "tag"])
    .execute();

  await schema
    .createTable("facedown_rating_counts")
    .addColumn("game", text, required)
    .addColumn("hundredths", "integer", required)
    .addColumn("users", "integer", required)
    .addPrimaryKeyConstraint("facedown_rating_counts_key", ["game", "hundredths"])
    .execute();

  await schema
    .createTable("facedown_rating_changes")
    .addColumn("user", text, required)
    .addColumn("game", text, required)
    .addColumn("number", "integer", required)
    .addColumn("match", text, required)
    .addColumn("at", "bigint", required)
    .addColumn("outcome", text, required)
    .addColumn("mu", "double precision", required)
    .addColumn("sigma", "double precision", required)
    .addColumn("hundredths", "integer", required)
    .addColumn("change", "integer", required)
    .addPrimaryKeyConstraint("facedown_rating_changes_key", ["user", "game", "number"])
    .addUniqueConstraint("facedown_rating_changes_once", ["match", "user"])
    .execute();
  await index("facedown_rating_changes", "recent").columns(["user", "game", "at"]).execute();

  await schema
    .createTable("facedown_tickets")
    .addColumn("user", text, required)
    .addColumn("game", text, required)
    .addColumn("mu", "double precision", required)
    .addColumn("avoid", text, required)
    .addColumn("since", "bigint", required)
    .addColumn("seen", "bigint", required)
    .addColumn("match", text)
    .addPrimaryKeyConstraint("facedown_tickets_key", ["user", "game"])
    .execute();
  await index("facedown_tickets", "by_match").columns(["match", "since"]).execute();

  await schema
    .createTable("facedown_tournaments")
    .addColumn("id", text, key)
    .addColumn("game", text, required)
    .addColumn("alias", text, (column) => column.unique())
    .addColumn("setup", text, required)
    .addColumn("status", text, required)
    .addColumn("round", "integer", required)
    .addColumn("rounds", "integer")
    .addColumn("players", "integer", required)
    .addColumn("bills", "integer", required)
    .addColumn("due", "bigint")
    .execute();
  await index("facedown_tournaments", "by_status").columns(["status", "id"]).execute();
  await index("facedown_tournaments", "due")
    .column("due")
    .where(sql<boolean>`due is not null`)
    .execute();

  await schema
    .createTable("facedown_entrants")
    .addColumn("tournament", text, required)
    .addColumn("user", text, required)
    .addColumn("player", "integer", required)
    .addColumn("name", text, required)
    .addColumn("kind", text, required)
    .addColumn("status", text, required)
    .addColumn("prize", "bigint", required)
    .addPrimaryKeyConstraint("facedown_entrants_key", ["tournament", "user"])
    .execute();
  await index("facedown_entrants", "by_user").column("user").execute();

  await schema
    .createTable("facedown_pairings")
    .addColumn("tournament", text, required)
    .addColumn("round", "integer", required)
    .addColumn("board", "integer", required)
    .addColumn("leg", "integer", required)
    .addColumn("first", "integer", required)
    .addColumn("second", "integer")
    .addColumn("match", text, (column) => column.unique())
    .addColumn("outcome", text)
    .addColumn("played", "smallint", required)
    .addPrimaryKeyConstraint("facedown_pairings_key", ["tournament", "round", "board", "leg"])
    .execute();
}
