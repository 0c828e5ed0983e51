import { randomBytes } from "node:crypto";
import { ERASED_NAME } from "../replay/scrubber.ts";
import type { RatedEnd } from "../runner/results.ts";
import { membersOf } from "../store/listings.ts";
import { addChange, putRating, ratingsIn } from "../store/ratings.ts";
import type { Database } from "../store/tables.ts";
import { restrictionsOf } from "../store/users.ts";
import { placesOf, sidesOf, wasPlayed } from "./sides.ts";

/** The library that does the arithmetic. It is large, so only a result loads it. */
export type OpenSkill = typeof import("openskill");

/** The library's estimate of a new player's skill, for pairing them without loading it. */
export const NEW_MU = 25;

/** Changes the ratings of a match's players. Call it once, inside `transact`. */
export async function rateMatch(db: Database, skill: OpenSkill, end: RatedEnd, at: number) {
  if (!wasPlayed(end)) return;
  const { game, match } = end;
  const users = new Map(end.seats.map(({ seat, user }) => [seat, user as string]));
  const before = await ratingsIn(db, game, [...users.values()]);
  const oldOf = (seat: number) => before.get(users.get(seat) as string);
  const places = placesOf(end);
  const sides = sidesOf(places);
  const rated = skill.rate(
    sides.map(({ seats }) => seats.map((seat) => skill.rating(oldOf(seat)))),
    { rank: sides.map(({ rank }) => rank) },
  );
  const results = sides.flatMap(({ seats, rank }, side) =>
    seats.map((seat, place) => ({ seat, rank, ...skill.rating(rated[side]?.[place]) })),
  );
  // Names are read here and not from the event, as its user may have been erased since it was read.
  const members = await membersOf(db, match);
  for (const { seat, rank, mu, sigma } of results) {
    const member = members.find(({ user }) => user === users.get(seat));
    if (!member) continue;
    const [{ user, name }, old] = [member, oldOf(seat)];
    const hundredths = Math.round(100 * skill.ordinal({ mu, sigma }));
    const played = (old?.played ?? 0) + 1;
    const restrictions = await restrictionsOf(db, user);
    // A match of many seats can outlast the erasure of one of its players.
    if (restrictions?.revoked_at && name === ERASED_NAME) continue;
    const listed = restrictions?.banned ? 0 : 1;
    const tag = old?.tag ?? randomBytes(8).toString("hex");
    const after = { user, game, mu, sigma, hundredths };
    await putRating(db, { ...after, name: name ?? "", played, listed, tag }, old);
    const won = end.result.winners.length > 0 && places.length > 1;
    const outcome = rank > 0 ? "loss" : won ? "win" : "draw";
    const change = hundredths - (old?.hundredths ?? 0);
    await addChange(db, { ...after, number: played, match, at, outcome, change });
  }
}
