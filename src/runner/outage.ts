import { holderAt, playerAt } from "../engine/draft.ts";
import type { ScheduledInput } from "../engine/due.ts";
import type { Runner } from "./runner.ts";

/** How long users get to come back, once joins are accepted again. */
const RETURN_MS = 60_000;

/** Whether a seat's turn was open, and its user may have been locked out, at a time of the match. */
function wasLockedOut({ match, presence }: Runner, seat: number, at: number, ongoing: boolean) {
  const { user, turn, afterRound } = holderAt(match, seat);
  const playing =
    user !== null && afterRound !== "leave" && playerAt(match, seat).status !== "away";
  if (!playing || !turn || turn.since + (match.position.stopped ?? 0) > at) return false;
  // Afterwards, someone who is connected may have come back only a moment ago.
  return !ongoing || !presence.all().some((it) => it.seat === seat && it.online && !it.polled);
}

/**
 * Changes what is due, so that nobody loses by being unable to join while Redis is down. A turn
 * that runs out starts again, and no seat lapses and no match is abandoned until users can be back.
 */
export function allowForOutage(runner: Runner, due: ScheduledInput[]): ScheduledInput[] {
  const outage = runner.services.lastOutage?.();
  if (!outage) return due;
  const until = outage.until - runner.serverTime(0);
  return due.map((each) => {
    const { time, input } = each;
    if (time >= until + RETURN_MS) return each;
    if (input.type === "abandon" || input.type === "lapse")
      return { time: until + RETURN_MS, input };
    if (input.type !== "timeout" || input.of === "answer") return each;
    const excused = wasLockedOut(runner, input.seat, until, outage.ongoing);
    return excused ? { time, input: { ...input, of: "excused turn" } } : each;
  });
}
