import { seededChance } from "../../engine/chance.ts";
import { repeat } from "../../process/clock.ts";
import { BEAT_MS } from "../../process/heartbeat.ts";
import type { Services } from "../../process/services.ts";
import type { Outcome } from "../../protocol/competition.ts";
import { HttpError } from "../../protocol/errors.ts";
import { storeMatch } from "../../runner/creation.ts";
import type { RatedEnd } from "../../runner/results.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { ratingsIn } from "../../store/ratings.ts";
import type { Store } from "../../store/store.ts";
import type { Database } from "../../store/tables.ts";
import * as stored from "../../store/tournaments.ts";
import { type EntrantRow, setupOf, type TournamentRow } from "../../store/tournaments.ts";
import { NEW_MU } from "../ratings.ts";
import { placesOf, wasPlayed } from "../sides.ts";
import { transact } from "../transaction.ts";
import { type Board, pairKnockout, replaysOf, roundsFor } from "./knockout.ts";
import { book, payOut, splitPool } from "./prizes.ts";
import { pointsIn, type Standing, standingsOf } from "./standings.ts";
import { pairSwiss } from "./swiss.ts";
import { summaryOf, tournamentRow } from "./views.ts";

/** Who won a tournament's match, in which `first` had seat 0. One that had no result is a draw. */
function outcomeOf(end: RatedEnd): Outcome {
  const [best = []] = end.started ? placesOf(end) : [end.seats.map(({ seat }) => seat)];
  if (best.length === 1) return best[0] === 0 ? "first" : "second";
  return end.started || best.length > 0 ? "draw" : "neither";
}

/** Stores a match's result in its tournament, if it has one. Gives the id if that can now move on. */
export async function recordResult(db: Database, end: RatedEnd): Promise<string | undefined> {
  const pairing = await stored.pairingOf(db, end.match);
  if (!pairing) return undefined;
  const { tournament: id, first, second } = pairing;
  const row = await tournamentRow(db, id);
  const outcome = outcomeOf(end);
  await stored.decidePairing(db, end.match, { outcome, played: wasPlayed(end) ? 1 : 0 });
  if (row.status !== "playing") return undefined;
  if (!end.started) {
    // Someone who has gone would otherwise keep an opponent waiting in every round.
    const absent = [first, second].filter((_, seat) => !end.seats.some((it) => it.seat === seat));
    const gone = (await stored.entrantsOf(db, id))
      .filter(({ player, status }) => status === "in" && absent.includes(player))
      .map((entrant) => ({ ...entrant, status: "withdrawn" as const }));
    await stored.putEntrants(db, gone);
  }
  const replays = outcome === "draw" && setupOf(row).format === "knockout";
  if (!replays && (await stored.hasOpenPairing(db, id))) return undefined;
  await stored.changeTournament(db, id, { due: 0 });
  return id;
}

async function cancel(store: Store, row: TournamentRow): Promise<void> {
  const { fee } = setupOf(row);
  const entrants = await stored.entrantsOf(store.db, row.id);
  const refunds = entrants.map(({ user }) => ({ kind: "refund" as const, user, amount: -fee }));
  await book(store, row, refunds);
  await stored.changeTournament(store.db, row.id, { status: "cancelled", due: null });
}

const hasSatDown = ({ player, meetings }: Standing) =>
  meetings.some((it) => it.second !== null && (it.played || pointsIn(it, player) > 0));

/** Someone who has had only byes can win a prize, but not someone who left without playing. */
const mayWin = (standing: Standing) =>
  standing.status === "in" || (standing.status === "withdrawn" && hasSatDown(standing));

async function finish(store: Store, row: TournamentRow, standings: Standing<EntrantRow>[]) {
  const { pool, prizes: shares, fee, added } = summaryOf(row);
  const eligible = standings.filter(mayWin);
  if (eligible.length === 0 || !standings.some(hasSatDown)) return cancel(store, row);
  const places = eligible.map(({ place }) => place);
  const prizes = splitPool(pool, shares, places);
  const paid = standings.map((each) => {
    const { tournament, user, player, name, kind, status } = each;
    return {
      tournament,
      user,
      player,
      name,
      kind,
      status,
      prize: prizes[eligible.indexOf(each)] ?? 0,
    };
  });
  await stored.putEntrants(store.db, paid);
  await book(store, row, payOut(paid, fee, added));
  await stored.changeTournament(store.db, row.id, { status: "over", due: null });
}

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

/** Calls an unfinished tournament off, and pays its fees back. Matches under way stay rated. */
export const cancelTournament = (services: Services, id: string): Promise<void> =>
  transact(services, async (store) => {
    const row = await tournamentRow(store.db, id);
    if (row.status === "over") throw new HttpError(409, "Its prizes have been paid.");
    if (row.status !== "cancelled") await cancel(store, row);
  });
