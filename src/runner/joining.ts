// Who may join a match. Each check gives the reason for a refusal, or nothing.
import { because } from "../engine/causes.ts";
import { priceOfSeat } from "../engine/chips.ts";
import { checkSit } from "../engine/inputs.ts";
import type { Match } from "../engine/match.ts";
import type { Refusal } from "../engine/refusal.ts";
import { freeSeats, seatNamedFor } from "../engine/seats.ts";
import { pastLimit, tooManyMatches } from "../process/limits.ts";
import type { JoinOptions } from "../protocol/options.ts";
import { balanceOf } from "../store/accounts.ts";
import { openMatchCount } from "../store/listings.ts";
import type { Visitor } from "../users/identity.ts";
import type { Runner } from "./runner.ts";

/** Someone who asks to join a match. It is plain data, as it may come from another process. */
export interface JoinRequest extends Visitor {
  join: JoinOptions;
  /** They asked for any free seat, so a match that they are already playing will not do. */
  seeking?: boolean;
}

const isKeptFor = (match: Match, user: string) =>
  match.position.named?.only && seatNamedFor(match, user) !== undefined;

/** How many seats are neither taken nor reserved. One user's reservations can be left out. */
export function unreservedSeats({ match, presence }: Runner, except?: string): number {
  const needsOne = (user: string) =>
    user !== except && match.seatOf(user) === null && !isKeptFor(match, user);
  return freeSeats(match) - new Set(presence.reserved("sit").filter(needsOne)).size;
}

/** Refuses one spectator too many. */
export function whyNotWatch({ presence, services: { limits } }: Runner): Refusal | undefined {
  const watching = presence.all().filter(({ seat }) => seat === null);
  if (watching.length + presence.reserved("watch").length < limits.spectators) return undefined;
  return pastLimit(limits, "spectators", "The match has too many spectators");
}

function isPlaying({ presence }: Runner, id: string): boolean {
  const seated = presence.all().filter(({ seat, online }) => seat !== null && online);
  return (
    seated.some(({ user }) => user.id === id) || presence.reserved("sit", "return").includes(id)
  );
}

/** Refuses someone who has no seat to go back to, and cannot have a new one. */
export function whyNotPlay(
  runner: Runner,
  { user, join, seeking }: JoinRequest,
): Refusal | undefined {
  const { match } = runner;
  if (seeking && isPlaying(runner, user.id)) return because("already-seated");
  if (match.seatOf(user.id) !== null) return undefined;
  if (match.state.over) return because("match-over");
  if (seeking && match.position.stop) return because("paused");
  const refusal = checkSit(match, { type: "sit", user, buyIn: join.buyIn });
  if (refusal || seatNamedFor(match, user.id) !== undefined) return refusal;
  return unreservedSeats(runner, user.id) > 0 ? undefined : because("match-full");
}

/** Refuses early what the store would decline when it seats the user. */
export async function whyNotAfford(
  { match, services }: Runner,
  { user, token, join }: JoinRequest,
): Promise<Refusal | undefined> {
  const { store, limits } = services;
  // A guest who was made just now has no matches, and a seat that is kept has been counted.
  const counts = !token && !isKeptFor(match, user.id);
  if (counts && (await openMatchCount(store.db, user.id)) >= limits.matchesPerUser) {
    return tooManyMatches(limits);
  }
  const needed = priceOfSeat(match, join.buyIn);
  const balance = needed > 0 ? await balanceOf(store, user.id) : 0;
  return needed > balance ? because("not-enough-chips", { needed, balance }) : undefined;
}
