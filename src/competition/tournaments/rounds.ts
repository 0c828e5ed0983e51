import { seededChance } from "../../engine/chance.ts";
import { repeat } from "../../process/clock.ts";
import { BEAT_MS } from "../../process/heartbeat.ts";
import { HttpError } from "../../protocol/errors.ts";
import { storeMatch } from "../../runner/creation.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { ratingsIn } from "../../store/ratings.ts";
import type { Store } from "../../store/store.ts";
import type { Database } from "../../store/tables.ts";
import * as stored from "../../store/tournaments.ts";
import { type EntrantRow, setupOf, type TournamentRow } from "../../store/tournaments.ts";
import { NEW_MU } from "../ratings.ts";
import { transact } from "../transaction.ts";
import { cancel, finish } from "./ending.ts";
import { type Board, pairKnockout, replaysOf, roundsFor } from "./knockout.ts";
import { standingsOf } from "./standings.ts";
import { pairSwiss } from "./swiss.ts";
import { tournamentRow } from "./views.ts";

/** Numbers the entrants by skill, with equals in random order, and settles the number of rounds. */
async function seed(db: Database, row: TournamentRow): Promise<TournamentRow> {
  const entrants = seededChance().shuffle(await stored.entrantsOf(db, row.id));
  const users = entrants.map(({ user }) => user);
  const ratings = await ratingsIn(db, row.game, users);
  const muOf = ({ user }: EntrantRow) => ratings.get(user)?.mu ?? NEW_MU;
  entrants.sort((one, other) => muOf(other) - muOf(one));
  const seeded = entrants.map((entrant, at) => ({ ...entrant, player: at + 1 }));
  await stored.putEntrants(db, seeded);
  // After this many, everyone could have met everyone.
  const most = row.players - 1 + (row.players % 2);
  const rounds = Math.min(row.rounds ?? roundsFor(row.players), most);
  await stored.changeTournament(db, row.id, { status: "playing", rounds });
  return { ...row, status: "playing", rounds };
}

/** Stores a round's boards, each with its match. A bye is decided at once. */
async function openBoards(
  runtime: Runtime,
  db: Database,
  row: TournamentRow,
  boards: Board[],
  entrants: EntrantRow[],
): Promise<void> {
  const { id: tournament, round } = row;
  const { terms, spectatorDelay } = setupOf(row);
  const game = runtime.games.get(row.game)?.game;
  if (!game) throw new Error(`This process does not host ${row.game}`);
  const userOf = (player: number) => entrants.find((it) => it.player === player)?.user as string;
  const hosting = { private: false, spectatorDelay, tournament };
  const rows: stored.PairingRow[] = [];
  for (const board of boards) {
    const users = board.second !== null && [board.first, board.second].map(userOf);
    const order = users && { game, terms, hosting, named: { users, only: true } };
    const match = order ? ((await storeMatch(runtime.services, order, db)) as string) : null;
    rows.push({ ...board, tournament, round, match, outcome: match ? null : "first", played: 0 });
  }
  await stored.addPairings(db, rows);
  await stored.changeTournament(db, tournament, { round, due: null });
}

/** Does what a tournament's results so far call for: matches to play again, a new round, or the end. */
async function moveOn(runtime: Runtime, store: Store, row: TournamentRow): Promise<unknown> {
  const { db } = store;
  const { id, round } = row;
  const { format } = setupOf(row);
  const rounds = row.rounds as number;
  const [entrants, pairings] = [await stored.entrantsOf(db, id), await stored.pairingsOf(db, id)];
  const last = pairings.filter((pairing) => pairing.round === round);
  const replays = format === "knockout" ? replaysOf(last) : [];
  if (replays.length > 0 || last.some(({ outcome }) => outcome === null)) {
    return openBoards(runtime, db, row, replays, entrants);
  }
  const standings = standingsOf(format, entrants, pairings);
  const active = standings.filter(({ status }) => status === "in");
  if (round === rounds || active.length < (format === "swiss" ? 2 : 1)) {
    return finish(store, row, standings);
  }
  const players = new Set(active.map(({ player }) => player));
  const boards =
    format === "swiss"
      ? pairSwiss(active)
      : pairKnockout(rounds, round > 0 ? last : undefined, players);
  if (boards.length === 0) return finish(store, row, standings);
  const next = { ...row, round: round + 1 };
  await openBoards(runtime, db, next, boards, entrants);
  // A round of nothing but byes is over as it starts.
  return boards.every(({ second }) => second === null) && moveOn(runtime, store, next);
}

/**
 * Starts a tournament or moves it on, if that is due. All of it is one transaction, and `due` stays
 * set until that commits, so after a failure or a crash some process does it in its next beat.
 */
export async function advance(runtime: Runtime, id: string): Promise<void> {
  const { services } = runtime;
  await transact(services, async (store) => {
    const row = await tournamentRow(store.db, id);
    if (row.due === null || row.due > services.clock.now()) return;
    if (row.status === "playing") await moveOn(runtime, store, row);
    else if (row.players < setupOf(row).minPlayers) await cancel(store, row);
    else await moveOn(runtime, store, await seed(store.db, row));
  }).catch((err) => services.log.warn({ err, tournament: id }, "A tournament could not move on"));
}

/** Looks every second for tournaments that are due. Returns how to stop. */
export function startTournaments(runtime: Runtime): () => Promise<void> {
  const { store, clock, log } = runtime.services;
  const games = ["", ...runtime.games.keys()];
  return repeat(clock, BEAT_MS, async () => {
    const due = await stored
      .dueTournaments(store.db, games, clock.now())
      .catch((err) => log.warn({ err }, "Due tournaments could not be read"));
    for (const id of due ?? []) await advance(runtime, id);
  });
}

/** Starts an open tournament now. It does nothing to one that is being played. */
export const startEarly = (runtime: Runtime, id: string): Promise<void> =>
  transact(runtime.services, async (store) => {
    const row = await tournamentRow(store.db, id);
    const { minPlayers } = setupOf(row);
    if (row.status === "playing") return;
    if (row.status !== "open") throw new HttpError(409, `The tournament is ${row.status}.`);
    if (row.players < minPlayers) {
      throw new HttpError(409, `It needs ${minPlayers} players, and has ${row.players}.`);
    }
    await moveOn(runtime, store, await seed(store.db, row));
  });
