import { eventsFor } from "../engine/events.ts";
import type { Match } from "../engine/match.ts";
import type { Offer } from "../engine/offers.ts";
import type { Update } from "../protocol/messages.ts";
import type { Revision } from "../replay/steps.ts";
import type { Viewer } from "../state/classes.ts";
import type { Fields } from "../state/plain.ts";

/**
 * What the viewers of one position see. Filters and offers are the game's code and may throw, so
 * the runner computes them for everyone who is connected before it stores the step.
 */
export class Views {
  private readonly states = new Map<Viewer, Fields>();
  private readonly offers: Offer[][] = [];

  constructor(readonly match: Match) {}

  /** Computes a viewer's state and actions in advance. */
  prepare(viewer: Viewer): void {
    if (this.states.has(viewer)) return;
    this.states.set(viewer, this.match.sentView(viewer));
    this.actions(viewer);
  }

  /** A viewer's state. Each call gives an object of its own, which the caller may change. */
  take(viewer: Viewer): Fields {
    const prepared = this.states.get(viewer);
    this.states.delete(viewer);
    return prepared ?? this.match.sentView(viewer);
  }

  /** What a viewer may do out of turn. */
  actions(viewer: Viewer): Offer[] {
    if (viewer === null) return [];
    this.offers[viewer] ??= this.match.actions(viewer);
    return this.offers[viewer];
  }
}

/** The `update` of a step for one viewer. `clock` turns the match's time into epoch milliseconds. */
export function updateFor(
  { match, step }: Revision,
  seat: Viewer,
  clock: { wall(time: number): number },
): Update {
  const epoch = (time: number | null = null) => (time === null ? null : clock.wall(time));
  const { waiting } = match;
  const turn = seat === null ? null : match.turn(seat);
  const update: Update = {
    step: match.state.step,
    seat,
    events: eventsFor(step?.events ?? [], seat) as Update["events"],
    waiting,
    turn: turn && { id: turn.id, offers: turn.offers, deadline: epoch(turn.deadline) },
  };
  if (match.terms.turnSeconds > 0) {
    update.deadlines = waiting.map((other) => epoch(match.turn(other)?.deadline));
  }
  const chosen = seat === null ? null : match.chosen(seat);
  if (chosen) update.chosen = chosen;
  return update;
}
