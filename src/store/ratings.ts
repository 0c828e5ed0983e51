import type { Database, Tables } from "./tables.ts";

/** One user's rating in one game. */
export type RatingRow = Tables["facedown_ratings"];
/** What one match did to it. */
export type ChangeRow = Tables["facedown_rating_changes"];
/** A place in a leaderboard, after which a page starts. */
export type Cursor = Pick<RatingRow, "hundredths" | "tag">;

/** The ratings that some users have in a game. */
export async function ratingsIn(db: Database, game: string, users: string[]) {
  const rows = db.selectFrom("facedown_ratings").selectAll().where("game", "=", game);
  return new Map((await rows.where("user", "in", users).execute()).map((row) => [row.user, row]));
}

/** A user's rating in each game that they have played. */
export const ratingsOf = (db: Database, user: string): Promise<RatingRow[]> =>
  db.selectFrom("facedown_ratings").selectAll().where("user", "=", user).orderBy("game").execute();

async function count(db: Database, { game, hundredths, listed }: RatingRow, users: 1 | -1) {
  if (!listed) return;
  await db
    .insertInto("facedown_rating_counts")
    .values({ game, hundredths, users })
    .onConflict((conflict) =>
      conflict
        .columns(["game", "hundredths"])
        .doUpdateSet((eb) => ({ users: eb("facedown_rating_counts.users", "+", users) })),
    )
    .execute();
}

/** Stores a rating in place of the old one, and keeps the counts right. Call it under the lock. */
export async function putRating(db: Database, row: RatingRow, old: RatingRow | undefined) {
  if (old) await count(db, old, -1);
  await count(db, row, 1);
  await db
    .insertInto("facedown_ratings")
    .values(row)
    .onConflict((conflict) => conflict.columns(["user", "game"]).doUpdateSet(row))
    .execute();
}

/** Adds to a user's history. The table refuses a second row for one user and match. */
export const addChange = (db: Database, row: ChangeRow) =>
  db.insertInto("facedown_rating_changes").values(row).execute();

/** Deletes a user's ratings and their history. Call it under the lock. */
export async function dropRatings(db: Database, user: string): Promise<void> {
  for (const row of await ratingsOf(db, user)) await count(db, row, -1);
  for (const table of ["facedown_ratings", "facedown_rating_changes"] as const) {
    await db.deleteFrom(table).where("user", "=", user).execute();
  }
}

/** The rank of a rating: one more than the number of listed users who have a higher one. */
export async function rankOf(db: Database, game: string, hundredths: number): Promise<number> {
  const { above } = await db
    .selectFrom("facedown_rating_counts")
    .select(({ fn }) => fn.sum<number | null>("users").as("above"))
    .where("game", "=", game)
    .where("hundredths", ">", hundredths)
    .executeTakeFirstOrThrow();
  return (above ?? 0) + 1;
}

/** A page of a game's listed ratings with their ranks, the highest first. Read it in one transaction. */
export async function rankedPage(db: Database, game: string, limit: number, after?: Cursor) {
  let query = db
    .selectFrom("facedown_ratings")
    .selectAll()
    .where("game", "=", game)
    .where("listed", "=", 1);
  if (after) {
    query = query.where(({ eb, refTuple, tuple }) =>
      eb(refTuple("hundredths", "tag"), "<", tuple(after.hundredths, after.tag)),
    );
  }
  const rows = await query
    .orderBy("hundredths", "desc")
    .orderBy("tag", "desc")
    .limit(limit)
    .execute();
  const top = rows[0]?.hundredths;
  if (top === undefined) return [];
  // Only the first rating can be shared with an earlier page, so the rest are counted on from it.
  const [first, next] = [await rankOf(db, game, top), await rankOf(db, game, top - 1)];
  const lower = rows.map(({ hundredths }) => hundredths).filter((each) => each < top);
  return rows.map((row) => ({
    ...row,
    rank: row.hundredths === top ? first : next + lower.indexOf(row.hundredths),
  }));
}

/** Which part of a user's history to read. `after` is a change's number. */
export interface HistoryPage {
  limit: number;
  after?: number | undefined;
  match?: string | undefined;
}

/** A user's history in a game, the newest first. */
export const changesOf = (
  db: Database,
  user: string,
  game: string,
  { limit, after, match }: HistoryPage,
): Promise<ChangeRow[]> =>
  db
    .selectFrom("facedown_rating_changes")
    .selectAll()
    .where("user", "=", user)
    .where("game", "=", game)
    .$if(after !== undefined, (query) => query.where("number", "<", after as number))
    .$if(match !== undefined, (query) => query.where("match", "=", match as string))
    .orderBy("number", "desc")
    .limit(limit)
    .execute();

/** The users whom one has met at least so many `times` in a game's rated matches, `since` a time. */
export async function frequentOpponents(
  db: Database,
  user: string,
  game: string,
  { since, times }: { since: number; times: number },
): Promise<string[]> {
  const rows = await db
    .selectFrom("facedown_rating_changes as own")
    .innerJoin("facedown_rating_changes as other", "other.match", "own.match")
    .select("other.user")
    .where("own.user", "=", user)
    .where("own.game", "=", game)
    .where("own.at", ">", since)
    .where("other.user", "!=", user)
    .groupBy("other.user")
    .having(({ fn }) => fn.countAll(), ">=", times)
    .execute();
  return rows.map((row) => row.user);
}
