import type { Setup } from "../protocol/competition.ts";
import { inChunks } from "./books.ts";
import type { Database, Tables } from "./tables.ts";

/** A row of `facedown_tournaments`. */
export type TournamentRow = Tables["facedown_tournaments"];
/** A row of `facedown_entrants`. */
export type EntrantRow = Tables["facedown_entrants"];
/** A row of `facedown_pairings`. */
export type PairingRow = Tables["facedown_pairings"];

/** What was fixed when a tournament was made. */
export const setupOf = ({ setup }: TournamentRow): Setup => JSON.parse(setup);

const tournaments = (db: Database) => db.selectFrom("facedown_tournaments").selectAll();
const entrants = (db: Database) => db.selectFrom("facedown_entrants").selectAll();
const pairings = (db: Database) => db.selectFrom("facedown_pairings").selectAll();

/** The tournament that has an id, or an alias. */
export const tournamentBy = (db: Database, column: "id" | "alias", value: string) =>
  tournaments(db).where(column, "=", value).executeTakeFirst();

/** Which tournaments to list. `after` is an id. */
export interface TournamentFilter {
  game?: string | undefined;
  status?: TournamentRow["status"] | undefined;
  limit: number;
  after?: string | undefined;
}

/** Tournaments, the newest first. */
export const listTournaments = (db: Database, { game, status, limit, after }: TournamentFilter) =>
  tournaments(db)
    .where("id", "<", after ?? "~")
    .where((eb) => eb.and({ game, status }))
    .orderBy("id", "desc")
    .limit(limit)
    .execute();

/** The ids of some games' tournaments that should be moved on by now. */
export async function dueTournaments(db: Database, games: string[], now: number) {
  const due = db.selectFrom("facedown_tournaments").select("id").where("due", "<=", now);
  return (await due.where("game", "in", games).execute()).map(({ id }) => id);
}

/** Stores a new tournament. */
export const addTournament = (db: Database, row: TournamentRow) =>
  db.insertInto("facedown_tournaments").values(row).execute();

/** Changes a tournament's row. */
export const changeTournament = (db: Database, id: string, change: Partial<TournamentRow>) =>
  db.updateTable("facedown_tournaments").set(change).where("id", "=", id).execute();

/** A tournament's entrants, in the order of their numbers. */
export const entrantsOf = (db: Database, tournament: string): Promise<EntrantRow[]> =>
  entrants(db).where("tournament", "=", tournament).orderBy("player").execute();

/** One user's row in a tournament. */
export const entrantIn = (db: Database, tournament: string, user: string) =>
  entrants(db).where("tournament", "=", tournament).where("user", "=", user).executeTakeFirst();

/** A user's rows in all tournaments. */
export const entriesOf = (db: Database, user: string): Promise<EntrantRow[]> =>
  entrants(db).where("user", "=", user).orderBy("tournament").execute();

/** Stores entrants, in place of their earlier rows. */
export async function putEntrants(db: Database, all: EntrantRow[]): Promise<void> {
  for (const rows of inChunks(all)) {
    await db
      .insertInto("facedown_entrants")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["tournament", "user"]).doUpdateSet(({ ref }) => ({
          player: ref("excluded.player"),
          name: ref("excluded.name"),
          status: ref("excluded.status"),
          prize: ref("excluded.prize"),
        })),
      )
      .execute();
  }
}

/** Deletes an entrant of a tournament that has not started. */
export const dropEntrant = (db: Database, { tournament, user }: EntrantRow) =>
  db
    .deleteFrom("facedown_entrants")
    .where("tournament", "=", tournament)
    .where("user", "=", user)
    .execute();

/** A tournament's pairings, in the order of play. */
export const pairingsOf = (db: Database, tournament: string): Promise<PairingRow[]> =>
  pairings(db)
    .where("tournament", "=", tournament)
    .orderBy("round")
    .orderBy("board")
    .orderBy("leg")
    .execute();

/** The match that an entrant should be playing now. */
export async function openMatchOf(db: Database, { tournament, player }: EntrantRow) {
  const open = await pairings(db)
    .where("tournament", "=", tournament)
    .where("outcome", "is", null)
    .where((eb) => eb("first", "=", player).or("second", "=", player))
    .executeTakeFirst();
  return open?.match ?? null;
}

/** Whether any of a tournament's pairings is undecided. */
export async function hasOpenPairing(db: Database, tournament: string): Promise<boolean> {
  const open = pairings(db).where("tournament", "=", tournament).where("outcome", "is", null);
  return (await open.limit(1).execute()).length > 0;
}

/** The pairing that a match decides. */
export const pairingOf = (db: Database, match: string) =>
  pairings(db).where("match", "=", match).executeTakeFirst();

/** Stores new pairings. The table refuses a board that has been paired already. */
export async function addPairings(db: Database, all: PairingRow[]): Promise<void> {
  for (const rows of inChunks(all)) await db.insertInto("facedown_pairings").values(rows).execute();
}

/** Stores how a pairing's match came out. */
export const decidePairing = (
  db: Database,
  match: string,
  change: Pick<PairingRow, "outcome" | "played">,
) => db.updateTable("facedown_pairings").set(change).where("match", "=", match).execute();
