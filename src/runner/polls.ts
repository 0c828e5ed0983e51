import { because } from "../engine/causes.ts";
import { eventsFor } from "../engine/events.ts";
import type { User } from "../engine/input.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Cancel } from "../process/clock.ts";
import type { PolledTurn } from "../protocol/messages.ts";
import { isPollReady } from "../protocol/polls.ts";
import type { Viewer } from "../state/classes.ts";
import type { Attachment } from "./presence.ts";
import type { Runner, RunnerEvent } from "./runner.ts";
import { markConnected, updateFor } from "./views.ts";

/** How long someone who plays over HTTP counts as connected after their last request. */
const PRESENT_MS = 60_000;

/** One request for a turn. */
export interface Poll {
  /** The caller's own name for it, by which it can be cancelled. */
  id: string;
  user: User;
  /** When its user was identified, in epoch milliseconds. A long wait must not outlast a revocation. */
  since: number;
  after: number | undefined;
  waitMs: number;
}

/** What a poll is answered with. Without `whole`, its events since `after` have to be read from the log. */
export interface Polled {
  turn: PolledTurn;
  whole: boolean;
  /** Whether there is a reason to answer before the wait is over. */
  ready: boolean;
}

interface Visit {
  attachment: Attachment;
  /** By id: the polls that wait. Each is woken with a refusal if it must end. */
  waiting: Map<string, (refusal?: Refusal) => void>;
  cancelExpiry: Cancel | undefined;
}

/** Those who play a match over HTTP. They are present while they keep asking, as a socket's user is. */
export class Polls {
  private readonly visits = new Map<string, Visit>();

  constructor(private readonly runner: Runner) {}

  /** Whether anyone is present over HTTP. */
  get any(): boolean {
    return this.visits.size > 0;
  }

  /** Whether a user is present over HTTP. */
  has(user: string): boolean {
    return this.visits.has(user);
  }

  /** Whether a user has a poll waiting. */
  isWaiting(user: string): boolean {
    return Boolean(this.visits.get(user)?.waiting.size);
  }

  /** Notes a request of a user's. Gives a refusal if they have no seat, and may not watch. */
  visit(user: User, since = Date.now()): Visit | Refusal {
    const { presence, services, watched } = this.runner;
    let visit = this.visits.get(user.id);
    if (!visit) {
      const attachment = presence.attachPoller(user, (refusal) => this.end(user.id, refusal));
      if (isRefusal(attachment)) return attachment;
      visit = { attachment, waiting: new Map(), cancelExpiry: undefined };
      this.visits.set(user.id, visit);
    }
    presence.renew(visit.attachment, since);
    visit.cancelExpiry?.();
    const { waiting } = visit;
    const expire = () => (waiting.size > 0 ? this.visit(user, since) : this.end(user.id));
    visit.cancelExpiry = services.clock.after(watched.match.state.over ? 0 : PRESENT_MS, expire);
    return visit;
  }

  /** Answers once the caller has a turn, or the game is over, or the wait is. Null if the runner closes. */
  async answer(poll: Poll): Promise<Polled | Refusal | null> {
    const { runner } = this;
    const visit = this.visit(poll.user, poll.since);
    if (isRefusal(visit)) return visit;
    if (poll.waitMs > 0 && !this.isReady(visit.attachment.seat, poll.after)) {
      const refusal = await new Promise<Refusal | undefined>((wake) => {
        const cancel = runner.services.clock.after(poll.waitMs, () => end());
        const end = (why?: Refusal) => {
          cancel();
          visit.waiting.delete(poll.id);
          wake(why);
        };
        visit.waiting.set(poll.id, end);
      });
      if (refusal) return refusal.code === "unavailable" ? null : refusal;
      if (this.visits.has(poll.user.id)) this.visit(poll.user, visit.attachment.since);
    }
    return runner.gameCode.run(() => this.turnFor(visit.attachment.seat, poll.after));
  }

  /** Ends a poll whose caller has gone. */
  cancel(user: string, id: string): void {
    this.visits.get(user)?.waiting.get(id)?.(because("try-again"));
  }

  /** Wakes the polls that a step has given a reason to answer. */
  hear({ type }: RunnerEvent): void {
    if (type === "closed")
      for (const user of this.visits.keys()) this.end(user, because("try-again"));
    if (type !== "step" && type !== "delayed-step") return;
    for (const { attachment, waiting } of this.visits.values()) {
      if (waiting.size > 0 && this.isReady(attachment.seat))
        for (const wake of waiting.values()) wake();
    }
  }

  private end(user: string, refusal?: Refusal): void {
    const visit = this.visits.get(user);
    if (!visit) return;
    this.visits.delete(user);
    visit.cancelExpiry?.();
    for (const wake of visit.waiting.values()) wake(refusal);
    this.runner.presence.detach(visit.attachment);
  }

  private isReady(seat: Viewer, after?: number): boolean {
    const { match } = seat === null ? this.runner.watched : this.runner;
    // A caller who has seen a question and chooses not to answer it would otherwise poll in a loop.
    const declined = seat !== null && after === match.state.step && match.turn(seat)?.optional;
    return !declined && isPollReady(match, seat);
  }

  private turnFor(seat: Viewer, after: number | undefined): Polled {
    const { runner } = this;
    const { match, at } = seat === null ? runner.watched : runner.current;
    const state = match.sentView(seat);
    if (match === runner.match) markConnected(state, match, runner.presence.connectedSeats());
    const missed = runner.recent.between(after ?? match.state.step, match.state.step);
    // Each step is seen from the seat that the caller held then, which only the log can tell if it changed.
    const user = match.position.holders[seat ?? -1]?.user;
    const whole = missed?.every((it) => !user || it.match.seatOf(user) === seat) ?? false;
    const events =
      (whole && missed?.flatMap(({ step }) => eventsFor(step?.events ?? [], seat))) || [];
    const turn = {
      ...updateFor({ match, at }, seat, runner),
      state,
      events: events as PolledTurn["events"],
      actions: seat === null ? [] : match.actions(seat),
    };
    return { turn, whole, ready: this.isReady(seat, after) };
  }
}
