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

/** The match in which a request has seated its caller, if it has been answered before. */
export async function matchOfRequest(db: Database, id: string): Promise<string | undefined> {
  const request = db.selectFrom("facedown_requests").select("match").where("id", "=", id);
  return (await request.executeTakeFirst())?.match;
}

/** Remembers the match in which a request has seated its caller. */
export async function noteRequest(db: Database, id: string, match: string): Promise<void> {
  const insert = db.insertInto("facedown_requests").values({ id, match });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}
