import type { Database, Tables } from "./tables.ts";
import type { MatchRow } from "./write.ts";

/** Stores a new match, unless its id or its alias is taken. Says whether it did. */
export async function insertMatch(
  db: Database,
  row: MatchRow,
  members: Tables["members"][] = [],
): Promise<boolean> {
  async function insert(inside: Database): Promise<boolean> {
    const adding = inside.insertInto("matches").values(row);
    const unlessTaken = adding.onConflict((conflict) => conflict.doNothing());
    const added = (await unlessTaken.returning("id").execute()).length > 0;
    if (added && members.length > 0) await inside.insertInto("members").values(members).execute();
    return added;
  }
  return db.isTransaction ? insert(db) : db.transaction().execute(insert);
}

/** The match that has an alias. */
export const matchByAlias = (db: Database, alias: string) =>
  db.selectFrom("matches").selectAll().where("alias", "=", alias).executeTakeFirst();

/** Frees a match's alias for another. */
export const dropAlias = (db: Database, id: string) =>
  db.updateTable("matches").set({ alias: null }).where("id", "=", id).execute();
