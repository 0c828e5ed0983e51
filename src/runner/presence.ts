import { because } from "../engine/causes.ts";
import type { User } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Cancel } from "../process/clock.ts";
import { RefusedError, refused } from "../protocol/errors.ts";
import type { Viewer } from "../state/classes.ts";
import { distinctName } from "../users/names.ts";
import {
  type JoinRequest,
  unreservedSeats,
  whyNotAfford,
  whyNotPlay,
  whyNotWatch,
} from "./joining.ts";
import type { Runner } from "./runner.ts";
import type { Views } from "./views.ts";

/** A join that was accepted, until its user is attached. With `sit`, it holds a free seat. */
interface Reservation extends JoinRequest {
  purpose: "sit" | "return" | "watch";
  /** Set once the user has connected, while their join is being stored. */
  arrived?: true;
  /** When its user was identified, in epoch milliseconds. */
  since: number;
  cancelExpiry: Cancel;
}

/** One connection of a user to a match. */
export interface Attachment {
  readonly user: User;
  /** The seat that it sees from and moves for. Once it is null, it stays null. */
  seat: Viewer;
  /** False while the connection is down, and may still come back. */
  online: boolean;
  /** When its user was identified, in epoch milliseconds. */
  since: number;
  /** Whether it stands for requests over HTTP. Those take a seat from no socket, and lose none to one. */
  readonly polled?: true;
  /** Closes it, as a newer connection has taken its seat, or its user has been shut out. */
  readonly close: (why: Refusal) => void;
}

const RETURN_MS = 60_000;

const seatIn = (match: Match, { seat, user }: Attachment): Viewer =>
  seat === null ? null : match.seatOf(user.id);

/** Who is in a match, or on their way to it. Joining has two steps: `reserve`, and then `attach`. */
export class Presence {
  /** How long the latest reservation lasts. */
  reservationMs = 0;
  private readonly reservations = new Map<string, Reservation>();
  private readonly attachments = new Set<Attachment>();
  private holds = 0;
  private returnsExpected = false;

  constructor(private readonly runner: Runner) {}

  /** Whether nobody is in the match or on their way to it. */
  get empty(): boolean {
    return this.attachments.size + this.reservations.size + this.holds === 0;
  }

  /** How many connections there are. */
  get size(): number {
    return this.attachments.size;
  }

  /** Whether anyone, seated or not, is connected. */
  get anyoneOnline(): boolean {
    for (const { online } of this.attachments) if (online) return true;
    return false;
  }

  /** Whether a stranger would find a free seat here, and someone to play with. */
  get openToStrangers(): boolean {
    const attended = this.connectedSeats() !== 0 || this.reserved("sit", "return").length > 0;
    return !this.runner.heading.hosting.private && attended && unreservedSeats(this.runner) > 0;
  }

  /** A bit for each seat whose holder is connected. */
  connectedSeats(): number {
    let seats = 0;
    for (const { seat, online } of this.attachments) {
      if (online && seat !== null) seats |= 1 << seat;
    }
    for (const { arrived, purpose, user } of this.reservations.values()) {
      const seat = arrived && purpose === "sit" ? this.runner.match.seatOf(user.id) : null;
      if (seat !== null) seats |= 1 << seat;
    }
    return seats;
  }

  /** Whether a user would hear of their turn as it opens: by a socket, a waiting poll, or their join. */
  isListening(id: string): boolean {
    const hears = ({ user, seat, online, polled }: Attachment) =>
      user.id === id && seat !== null && online && (!polled || this.runner.polls.isWaiting(id));
    const joins = ({ user, arrived, purpose }: Reservation) =>
      user.id === id && arrived && purpose !== "watch";
    return this.all().some(hears) || [...this.reservations.values()].some(joins);
  }

  /** Whether a user is here to play, is on their way, or has been cut off and may come back. */
  expects(id: string): boolean {
    const holdsSeat = ({ user, seat }: Attachment) => user.id === id && seat !== null;
    const coming = this.returnsExpected || this.reserved("sit", "return").includes(id);
    return coming || this.all().some(holdsSeat);
  }

  /** Expects everyone back, and keeps the match loaded, until the result is called. */
  expectReturns(): () => void {
    this.returnsExpected = true;
    const release = this.hold("");
    return () => {
      this.returnsExpected = false;
      release();
    };
  }

  /** Holds a place for a user, under an id of the caller's. Gives the reason if they may not join. */
  async reserve(id: string, request: JoinRequest): Promise<Refusal | undefined> {
    const { match, services } = this.runner;
    const { clock, lag } = services;
    const { user, join } = request;
    const seated = match.seatOf(user.id) !== null;
    const purpose = join.watch || (join.rejoin && !seated) ? "watch" : seated ? "return" : "sit";
    try {
      const reason =
        purpose === "watch" ? whyNotWatch(this.runner) : whyNotPlay(this.runner, request);
      if (reason) return reason;
      this.forget(id);
      // A return takes nothing from others, and after a restart it may wait behind a crowd.
      this.reservationMs = Math.max(lag.reservationMs, purpose === "return" ? RETURN_MS : 0);
      const cancelExpiry = clock.after(this.reservationMs, () => this.cancel(id));
      this.reservations.set(id, { ...request, purpose, since: Date.now(), cancelExpiry });
      const refusal = purpose === "sit" ? await whyNotAfford(this.runner, request) : undefined;
      if (refusal) this.forget(id);
      return refusal;
    } catch (error) {
      this.forget(id);
      throw error;
    } finally {
      this.changed();
    }
  }

  hasReservation(id: string): boolean {
    return this.reservations.has(id);
  }

  /**
   * Keeps the match loaded while a client connects, so that a refusal still reaches the client.
   * Call the result when the join has ended. It frees the place, if the join did not take it.
   */
  hold(id: string): () => void {
    this.holds++;
    return () => {
      this.holds--;
      this.cancel(id);
    };
  }

  private cancel(id: string): void {
    this.forget(id);
    this.changed();
  }

  clearReservations(): void {
    for (const id of this.reservations.keys()) this.forget(id);
  }

  /** Turns a reservation into an attachment, once what the join changes is stored. Throws if not. */
  async attach(id: string, close: Attachment["close"], polled?: true) {
    const { runner } = this;
    const reservation = this.reservations.get(id);
    if (!reservation) throw refused("expired");
    const { user, token, purpose, since } = reservation;
    reservation.cancelExpiry();
    reservation.arrived = true;
    try {
      await Promise.all([runner.chat.load(), runner.rematch.review()]).catch(() => {
        throw refused("try-again");
      });
      const sat = await this.storeJoin(reservation);
      const seat = purpose === "watch" ? null : runner.match.seatOf(user.id);
      // A seat has one connection, the newest. One that is down may still name an earlier seat.
      for (const older of seat === null || polled ? [] : this.attachments) {
        if (older.seat === null || older.polled || older.user.id !== user.id) continue;
        this.attachments.delete(older);
        older.close(because("replaced"));
      }
      const attachment: Attachment = { user, seat, online: true, since, polled, close };
      this.attachments.add(attachment);
      this.takeBackFromBot(attachment);
      return { attachment, token, sat };
    } finally {
      runner.scheduler.started ||= runner.storedLease !== undefined;
      this.cancel(id);
    }
  }

  /** Attaches someone who has made a request over HTTP, in their own seat or else as a spectator. */
  attachPoller(user: User, close: Attachment["close"]): Attachment | Refusal {
    const refusal = this.runner.match.seatOf(user.id) === null && whyNotWatch(this.runner);
    if (refusal) return refusal;
    const attachment: Attachment = {
      user,
      seat: null,
      online: true,
      since: 0,
      polled: true,
      close,
    };
    this.attachments.add(attachment);
    this.changed();
    return attachment;
  }

  /** Notes another request of theirs. They may have sat down since the last. */
  renew(attachment: Attachment, since: number): void {
    const { seat } = attachment;
    attachment.since = since;
    attachment.seat = this.runner.match.seatOf(attachment.user.id);
    this.takeBackFromBot(attachment);
    if (seat !== attachment.seat) this.changed();
  }

  /** Notes that a connection is down. It keeps the match loaded until it is detached. */
  drop(attachment: Attachment): void {
    attachment.online = false;
    this.changed();
  }

  /** Notes that a connection is back. It may have lost its seat in the meantime. */
  reconnect(attachment: Attachment): void {
    attachment.online = true;
    attachment.seat = seatIn(this.runner.match, attachment);
    this.takeBackFromBot(attachment);
    this.changed();
  }

  detach(attachment: Attachment): void {
    if (this.attachments.delete(attachment)) this.changed();
  }

  /** Every connection, also those that are down. */
  all(): Attachment[] {
    return [...this.attachments];
  }

  /** The users who hold reservations for some purposes. */
  reserved(...purposes: Reservation["purpose"][]): string[] {
    const found = [...this.reservations.values()].filter((it) => purposes.includes(it.purpose));
    return found.map(({ user }) => user.id);
  }

  /** Computes what everyone who is connected will see of a step that is not stored yet. */
  prepareViews(views: Views): void {
    for (const each of this.attachments) if (each.online) views.prepare(seatIn(views.match, each));
  }

  /** After a step, turns the connections of those who have left their seats into spectators. */
  followSeats(): void {
    const { match } = this.runner;
    for (const each of this.attachments) if (each.online) each.seat = seatIn(match, each);
  }

  private changed(): void {
    this.runner.unloader.stopWaiting();
    this.runner.announce({ type: "presence" });
  }

  private forget(id: string): void {
    this.reservations.get(id)?.cancelExpiry();
    this.reservations.delete(id);
  }

  /** Seats the user, or else makes sure that the match is stored and ours. Says whether they sat. */
  private async storeJoin({ user, purpose, join }: Reservation): Promise<boolean> {
    const { runner } = this;
    // Where nobody else can change the store, there is nothing to confirm.
    if (purpose !== "sit" && runner.storedLease && runner.services.heartbeat.exclusive)
      return false;
    let sits = false;
    const answer = await (purpose !== "sit"
      ? runner.confirmLease()
      : runner.submit((match) => {
          sits = match.seatOf(user.id) === null;
          if (!sits) return { step: match.state.step };
          const name = distinctName(match.position, user);
          return { type: "sit", user: { ...user, name }, buyIn: join.buyIn };
        }));
    if (!answer || !isRefusal(answer)) return sits;
    throw new RefusedError(answer);
  }

  private takeBackFromBot({ seat }: Attachment): void {
    const { match } = this.runner;
    if (seat === null || !match.isPlayedByBot(seat) || match.position.holders[seat]?.resigned)
      return;
    void this.runner.submit(() => ({ type: "back", seat }));
  }
}
