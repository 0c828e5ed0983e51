import type { Database, MatchStatus } from "./tables.ts";
import type { MatchRow } from "./write.ts";

/** Whether a match can still take a step. */
export const isUnfinished = ({ status }: Pick<MatchRow, "status">): boolean =>
  status === "waiting" || status === "playing";

/** Which page of a listing: at most `limit` rows, after the match whose id is `after`. */
export interface Page {
  limit: number;
  after?: string | undefined;
}

const newestFirst = (one: MatchRow, other: MatchRow) =>
  other.created_at - one.created_at || (one.id < other.id ? 1 : -1);

/** A game's public matches, newest first. */
export async function publicMatches(
  db: Database,
  game: string,
  statuses: readonly MatchStatus[],
  { limit, after }: Page,
): Promise<MatchRow[]> {
  // A query for each status reads the index in order, however many matches there are.
  const lists = statuses.map((status) =>
    db
      .selectFrom("matches")
      .selectAll()
      .where("game", "=", game)
      .where("private", "=", 0)
      .where("status", "=", status)
      .$if(after !== undefined, (query) =>
        query.where(({ eb, refTuple, selectFrom }) =>
          eb(
            refTuple("created_at", "id"),
            "<",
            selectFrom("matches as last")
              .select(["last.created_at", "last.id"])
              .where("last.id", "=", after as string)
              .$asTuple("created_at", "id"),
          ),
        ),
      )
      .orderBy("created_at", "desc")
      .orderBy("id", "desc")
      .limit(limit)
      .execute(),
  );
  return (await Promise.all(lists)).flat().sort(newestFirst).slice(0, limit);
}

const withMembers = (db: Database, user: string, open: 0 | 1) =>
  db
    .selectFrom("members")
    .innerJoin("matches", "matches.id", "members.match")
    .selectAll("matches")
    .select("members.seat")
    .where("members.user", "=", user)
    .where("members.open", "=", open)
    .orderBy("members.joined_at", "desc")
    .orderBy("members.match", "desc");

/** The unfinished matches in which a user holds a seat, or has one kept, newest first. */
export const openMatchesOf = (db: Database, user: string) => withMembers(db, user, 1).execute();

/** The matches that a user has finished or left, newest first. */
export function pastMatchesOf(db: Database, user: string, { limit, after }: Page) {
  return withMembers(db, user, 0)
    .$if(after !== undefined, (query) =>
      query.where(({ eb, refTuple, selectFrom }) =>
        eb(
          refTuple("members.joined_at", "members.match"),
          "<",
          selectFrom("members as last")
            .select(["last.joined_at", "last.match"])
            .where("last.user", "=", user)
            .where("last.match", "=", after as string)
            .$asTuple("joined_at", "match"),
        ),
      ),
    )
    .limit(limit)
    .execute();
}

/** The slow tables with some terms at which a user could sit down, the longest waiting first. */
export async function soughtMatches(db: Database, seeking: string, user: string, limit: number) {
  const rows = await db
    .selectFrom("matches")
    .select("id")
    .where("seeking", "=", seeking)
    .where("hold", "is", null)
    .where(({ not, exists, selectFrom }) => {
      const members = selectFrom("members").select("user").whereRef("match", "=", "matches.id");
      return not(exists(members.where("user", "=", user).where("open", "=", 1)));
    })
    .orderBy("created_at")
    .limit(limit)
    .execute();
  return rows.map(({ id }) => id);
}

/** A game's slow tables that have a free seat, newest first. */
export const slowTables = (db: Database, game: string, limit: number) =>
  db
    .selectFrom("matches")
    .selectAll()
    .where("game", "=", game)
    .where("seeking", "is not", null)
    .where("hold", "is", null)
    .orderBy("created_at", "desc")
    .limit(limit)
    .execute();

/** How many unfinished matches a user holds a seat in. */
export async function openMatchCount(db: Database, user: string): Promise<number> {
  const { count } = await db
    .selectFrom("members")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("user", "=", user)
    .where("open", "=", 1)
    .executeTakeFirstOrThrow();
  return count;
}

/**
 * Unloaded matches, of some games or of all, in which something is due, the longest overdue first. Those that
 * the process `host` has already failed to replay are left out.
 */
export function dueMatches(
  db: Database,
  games: string[] | undefined,
  time: number,
  limit: number,
  host: string,
) {
  return (
    db
      .selectFrom("matches")
      .select(["id", "game"])
      .where("wake", "<=", time)
      // As an expression, so that SQLite picks the index on `wake` and not the one on `game`.
      .$if(games !== undefined, (query) =>
        query.where(({ eb }) => eb(eb("game", "||", ""), "in", games ?? [])),
      )
      .where((eb) => eb("hold", "is", null).or("hold", "not like", `%${host}%`))
      .orderBy("wake")
      .limit(limit)
      .execute()
  );
}

/** The newest matches of any game, private ones included. */
export const newestMatches = (db: Database, limit: number): Promise<MatchRow[]> =>
  db.selectFrom("matches").selectAll().orderBy("created_at", "desc").limit(limit).execute();

/** Matches for an operator, private ones included: the held ones, or all. Ids sort by age. */
export const anyMatches = (db: Database, held: boolean, { limit, after = "~" }: Page) =>
  db
    .selectFrom("matches")
    .selectAll()
    .where("id", "<", after)
    .$if(held, (query) => query.where("hold", "is not", null))
    .orderBy("id", "desc")
    .limit(limit)
    .execute();

/** Everyone who has held a seat in a match. */
export const membersOf = (db: Database, match: string) =>
  db.selectFrom("members").selectAll().where("match", "=", match).execute();

/** How many matches are held. */
export async function heldCount(db: Database): Promise<number> {
  const held = db.selectFrom("matches").where("hold", "is not", null);
  const { count } = await held
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  return count;
}

/** The ids of a game's held matches. */
export async function heldMatches(db: Database, game: string): Promise<string[]> {
  const held = db.selectFrom("matches").select(["id", "game"]).where("hold", "is not", null);
  return (await held.execute()).filter((row) => row.game === game).map(({ id }) => id);
}

/** The ids and games of all unfinished matches. */
export const unfinishedMatches = (db: Database) =>
  db
    .selectFrom("matches")
    .select(["id", "game"])
    .where("status", "in", ["waiting", "playing"])
    .orderBy("id")
    .execute();

/** The ids and games of a game's newest finished matches, whether public or private. */
export async function finishedMatches(db: Database, game: string, limit: number) {
  const over = db
    .selectFrom("matches")
    .select(["id", "game", "created_at"])
    .where("game", "=", game)
    .where("status", "=", "over");
  // A query for each kind reads the index in order, however many matches there are.
  const newest = (hidden: 0 | 1) =>
    over.where("private", "=", hidden).orderBy("created_at", "desc").limit(limit).execute();
  const rows = [...(await newest(0)), ...(await newest(1))];
  return rows.sort((one, other) => other.created_at - one.created_at).slice(0, limit);
}
