import { heldSeats } from "../engine/draft.ts";
import type { Result } from "../engine/events.ts";
import type { Match } from "../engine/match.ts";
import type { MatchData } from "../protocol/events.ts";
import type { Pending } from "../store/outbox.ts";
import type { Write } from "../store/write.ts";
import { matchDataOf } from "./events.ts";

/** The outbox's listener that gets the ends of rated matches, and nothing else. */
export const RESULTS = "results";

/** The `data` of that listener's `match.ended`. A void match has the reason `void`, and no seats. */
export interface RatedEnd extends MatchData {
  result: Result;
  /** Whether play began. If not, `seats` has those who came. */
  started: boolean;
  /** The seats that resigned or forfeited. */
  quit: number[];
}

/** What ratings and tournaments need to know of a match that is over. */
export function ratedEndOf(id: string, match: Match, result: Result): RatedEnd {
  const quit = heldSeats(match, ({ resigned }) => resigned);
  return { ...matchDataOf(id, match), result, started: match.state.round > 0, quit };
}

/** `at` is the wall time, and `due` the server time, by which results are put in order. */
type When = { at: number; due: number };

/** Adds the end of a rated match to the changes that a write makes to the outbox. */
export function withRatedEnd(
  data: RatedEnd,
  when: When,
  outbox?: Write["outbox"],
): Write["outbox"] {
  return { add: [...(outbox?.add ?? []), endEvent(RESULTS, data, when)], drop: outbox?.drop ?? [] };
}

/** The `match.ended` of a match, as a row of the outbox. */
export function endEvent(listener: string, data: MatchData, { at, due }: When): Pending {
  const event = JSON.stringify({
    type: "match.ended",
    timestamp: new Date(at).toISOString(),
    data,
  });
  const { match } = data;
  return { id: `msg_${match}_ended`, listener, match, event, due, attempts: 0, problem: null };
}
