import type { Outcome } from "../../protocol/competition.ts";
import type { RatedEnd } from "../../runner/results.ts";
import type { Database } from "../../store/tables.ts";
import * as stored from "../../store/tournaments.ts";
import { placesOf, wasPlayed } from "../sides.ts";
import { tournamentRow } from "./views.ts";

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
  const replays = outcome === "draw" && stored.setupOf(row).format === "knockout";
  if (!replays && (await stored.hasOpenPairing(db, id))) return undefined;
  await stored.changeTournament(db, id, { due: 0 });
  return id;
}
