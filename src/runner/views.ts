import { heldSeats } from "../engine/draft.ts";
import { eventsFor } from "../engine/events.ts";
import { awaitsHost, hostSeat } from "../engine/host.ts";
import type { Match } from "../engine/match.ts";
import type { Offer } from "../engine/offers.ts";
import type { Update } from "../protocol/messages.ts";
import type { Revision } from "../replay/steps.ts";
import type { Viewer } from "../state/classes.ts";
import type { Fields } from "../state/plain.ts";
import type { Runner } from "./runner.ts";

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
    if (viewer !== null && this.match.game.definition.chat) this.match.channels(viewer);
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

/** Shows in a view who is connected, which is not an input and can change between steps. */
export function markConnected(view: Fields, { position }: Match, connectedSeats: number): void {
  (view.seats as Fields[]).forEach((player, seat) => {
    player.connected =
      position.holders[seat]?.user === null || ((connectedSeats >> seat) & 1) === 1;
  });
}

/** The `update` of a step for one viewer. */
export function updateFor({ match, step }: Revision, seat: Viewer, runner: Runner): Update {
  const epoch = (time: number | null = null) => (time === null ? null : runner.wall(time));
  const { waiting, position, game } = match;
  const turn = seat === null ? null : match.turn(seat);
  const update: Update = {
    step: match.state.step,
    seat,
    events: eventsFor(step?.events ?? [], seat) as Update["events"],
    waiting,
    turn,
  };
  if (turn) turn.deadline = epoch(turn.deadline);
  if (match.terms.turnSeconds > 0 || waiting.some((other) => match.turn(other)?.deadline)) {
    update.deadlines = waiting.map((other) => epoch(match.turn(other)?.deadline));
  }
  if (!match.state.over && (position.stop || position.holders.some((it) => it?.wantsPause))) {
    const wanted = heldSeats(match, ({ wantsPause = false }) => wantsPause);
    update.pause = { wanted, until: epoch(position.stop?.until) };
  }
  if (awaitsHost(match) && !match.state.over) {
    update.host = { seat: hostSeat(match) ?? null };
    if (runner.heading.hosting.code) update.host.code = runner.heading.hosting.code;
  }
  if (seat === null) return update;
  const [chosen, plan] = [match.chosen(seat), runner.plans.of(seat)];
  if (chosen) update.chosen = chosen;
  if (plan) update.plan = plan;
  if (game.definition.chat) update.channels = match.channels(seat);
  return update;
}
