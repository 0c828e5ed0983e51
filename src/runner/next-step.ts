import type { Input } from "../engine/input.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import { tooManyMatches } from "../process/limits.ts";
import { playInput, type Revision } from "../replay/steps.ts";
import { changeOf } from "./changes.ts";
import { outboxOf } from "./events.ts";
import type { Change } from "./lease.ts";
import { type AllPlans, Plans } from "./plans.ts";
import { ratedEndOf, withRatedEnd } from "./results.ts";
import type { Runner } from "./runner.ts";
import { Views } from "./views.ts";

/** A step that has been worked out on a copy of the match, and has yet to be stored. */
export interface NextStep {
  input: Input;
  revision: Revision;
  views: Views;
  plans: AllPlans;
  /** Whether it changes who sits where, or the match's status. */
  seatsChanged: boolean;
  change: Change;
}

/** Works out all that an input changes. It runs all of the game's code that the step needs. */
export function nextStep(runner: Runner, input: Input, turnBase?: number): NextStep | Refusal {
  const { id, match: before, presence, services } = runner;
  const played = playInput(id, before, input, {
    at: services.clock.now(),
    time: runner.now(),
    connected: presence.connectedSeats(),
    turnBase,
  });
  if (isRefusal(played)) return played;
  const { revision } = played;
  const views = new Views(revision.match);
  presence.prepareViews(views);
  const change = changeOf(runner.heading, before, played);
  const seatsChanged = change.change !== undefined;
  if (input.type === "sit") {
    const { limits } = services;
    // A seat that was kept for the user has been counted already.
    const kept = before.position.named?.only && before.position.named.users.includes(input.user.id);
    const max = kept ? Number.POSITIVE_INFINITY : limits.matchesPerUser;
    change.seating = { user: input.user.id, max, reason: tooManyMatches(limits) };
  }
  const plans = runner.plans.after(before, revision.match, input);
  if (plans !== runner.plans.all) change.change = { ...change.change, ...Plans.column(plans) };
  if (services.outbox?.listeners.length) {
    change.outbox = outboxOf(runner, revision, (seat) =>
      Plans.willMove(plans, revision.match, seat),
    );
  }
  const { terms, result } = revision.match;
  if (terms.rated && result) {
    const when = { at: revision.at, due: services.heartbeat.now() };
    change.outbox = withRatedEnd(ratedEndOf(id, revision.match, result), when, change.outbox);
  }
  return { input, revision, views, plans, seatsChanged, change };
}
