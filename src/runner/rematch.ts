import { because } from "../engine/causes.ts";
import { priceOfSeat } from "../engine/chips.ts";
import { heldSeats } from "../engine/draft.ts";
import type { ScheduledInput } from "../engine/due.ts";
import { NOT_SEATED } from "../engine/inputs.ts";
import type { Refusal } from "../engine/refusal.ts";
import { isSlow, usualIdleSeconds } from "../engine/terms.ts";
import type { Cancel } from "../process/clock.ts";
import type { Rematch } from "../protocol/messages.ts";
import { same } from "../state/plain.ts";
import { balanceOf } from "../store/accounts.ts";
import { membersOf } from "../store/listings.ts";
import { storeMatch } from "./creation.ts";
import type { Runner } from "./runner.ts";

/** How long an offer stands before its asker has sat down. */
const SIT_MS = 15_000;
/** How long the seats of a rematch that was just loaded, as after a restart, wait for their users. */
const RETURN_MS = 30_000;

/**
 * The offer of a next match, for a match that is over. That match is stored at once, so every player
 * who asks gets the same one. The offer stands for as long as one of them sits there.
 */
export class RematchOffer {
  /** What the players have last been told. */
  standing: Rematch | undefined = undefined;
  private stored: Rematch | undefined;
  private awaitingAsker: Cancel | undefined = undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runner: Runner,
    stored: string | null,
  ) {
    this.stored = stored ? JSON.parse(stored) : undefined;
  }

  /** Offers a rematch, or gives the one that is on offer or under way. */
  ask(user: string): Promise<Rematch | Refusal> {
    return this.inTurn(async () => {
      const { match, services } = this.runner;
      const seat = match.seatOf(user);
      if (seat === null) return NOT_SEATED;
      if (!match.state.over) return because("not-over");
      const next = await this.next();
      if (next?.started || next?.users.includes(user)) return this.standing ?? next.offer;
      const [needed, balance] = [priceOfSeat(match), await balanceOf(services.store, user)];
      if (needed > balance) return because("not-enough-chips", { needed, balance });
      if (this.standing) return this.standing;
      const offer = { id: next?.offer.id ?? (await this.create()), seat };
      const refusal = await this.runner.amend(() => ({
        change: { rematch: JSON.stringify(offer) },
        stored: () => this.propose(offer),
      }));
      return refusal ?? offer;
    }).catch(() => because("try-again"));
  }

  /** Looks whether the offer still stands. With `seatsChanged`, its asker is no longer waited for. */
  async review(seatsChanged = false): Promise<void> {
    if (seatsChanged) this.stop();
    if (this.stored) await this.inTurn(() => this.next());
  }

  stop(): void {
    this.awaitingAsker?.();
    this.awaitingAsker = undefined;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private propose(offer: Rematch): void {
    this.stored = offer;
    const expire = () => this.review(true).catch(() => {});
    this.awaitingAsker = this.runner.services.clock.after(SIT_MS, expire);
    this.tell(offer);
  }

  private tell(offer: Rematch | undefined, withdrawn = true): void {
    if (same(offer, this.standing)) return;
    this.standing = offer;
    if (offer || withdrawn) this.runner.announce({ type: "rematch", offer });
  }

  /** Reads where the next match stands, and tells the players of any change. */
  private async next() {
    const { stored, runner } = this;
    const { store } = runner.services;
    const row = stored && (await store.match(stored.id));
    const started = row !== undefined && JSON.parse(row.summary).round > 0;
    if (!stored || !row || (row.status !== "waiting" && !started)) return this.tell(undefined);
    const members = await membersOf(store.db, row.id);
    const users = members.filter(({ seat }) => seat !== null).map(({ user }) => user);
    const seats = users.flatMap((user) => runner.match.seatOf(user) ?? []);
    const seat = seats.includes(stored.seat) || this.awaitingAsker ? stored.seat : seats[0];
    this.tell(seat === undefined || started ? undefined : { ...stored, seat }, !started);
    return { offer: stored, users, started };
  }

  /** Everyone moves on by one seat, so that another player has the first move. */
  private async create(): Promise<string> {
    const { services, hosted, match, heading, id } = this.runner;
    const holders = match.position.holders;
    const users = holders.map((_, seat) => holders.at(seat - 1)?.user ?? null);
    const bots = heldSeats(match, ({ user }) => user === null).length;
    const { rated, ...terms } = { ...match.terms, seats: holders.length, bots };
    // A rated match's idle time is only the short wait for its players to sit down.
    if (rated) terms.idleSeconds = usualIdleSeconds(terms.turnSeconds, terms.bankSeconds);
    const { spectatorDelay, level } = heading.hosting;
    const hosting = { private: true, spectatorDelay, level, rematchOf: id };
    const named = { users, only: false };
    return (await storeMatch(services, { game: hosted.game, terms, hosting, named })) as string;
  }
}

/** Whether a match is a live rematch that has not started. Its users keep their seats only by staying. */
export const awaitsPlayers = ({ heading, match }: Runner): boolean =>
  heading.hosting.rematchOf !== undefined &&
  match.state.round === 0 &&
  !match.state.over &&
  !isSlow(match.terms);

/** Keeps the seats of such a rematch for a while after it is loaded. Gives a way to stop that. */
export function waitForReturns(runner: Runner): Cancel | undefined {
  if (!awaitsPlayers(runner) || !runner.match.position.holders.some((it) => it?.user)) return;
  return runner.services.clock.after(RETURN_MS, runner.presence.expectReturns());
}

/** The inputs that free the seats of those who have walked away from such a rematch. */
export function walkedAway(runner: Runner): ScheduledInput[] {
  if (!awaitsPlayers(runner)) return [];
  const { match, presence } = runner;
  const gone = heldSeats(match, ({ user }) => user !== null && !presence.expects(user));
  return gone.map((seat) => ({ time: match.time, input: { type: "lapse", seat } }));
}
