import { heldSeats } from "../engine/draft.ts";
import type { Result } from "../engine/events.ts";
import type { Match } from "../engine/match.ts";
import type { MatchData } from "../protocol/events.ts";
import type { Write } from "../store/write.ts";
import { endOf, matchDataOf, rowsOf, type When } from "./events.ts";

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

/** Adds the end of a rated match to the changes that a write makes to the outbox. Ends are taken in the order of `due`. */
export function withRatedEnd(
  data: RatedEnd,
  when: When,
  outbox?: Write["outbox"],
): Write["outbox"] {
  const add = [...(outbox?.add ?? []), ...rowsOf([RESULTS], endOf(data), when)];
  return { add, drop: outbox?.drop ?? [] };
}
