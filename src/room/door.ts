import { randomUUID } from "node:crypto";
import { checkSit } from "../engine/inputs.ts";
import type { Match } from "../engine/match.ts";
import { freeSeats } from "../engine/seats.ts";
import type { Audience } from "./audience.ts";
import type { Visitor } from "./host.ts";
import { type Limits, pastLimit } from "./limits.ts";
import type { JoinOptions } from "./options.ts";
import { strain } from "./strain.ts";

/** Someone at the door. It is plain data, as it may come from another process. */
export interface Knock extends Visitor {
  join: JoinOptions;
  /** They asked for any free seat, so one that they are using already will not do. */
  seeking?: boolean;
  /** They hold as many seats as one user may. */
  hasEnoughSeats?: boolean;
}

/** Someone who was let in and has yet to connect. */
export interface Ticket extends Knock {
  /** `sit` holds a free seat for them. */
  purpose: "sit" | "return" | "watch";
  expires: number;
}

/** What the door says: come in under this session id, or why not. */
export type Admission = { sessionId: string } | { refused: string } | { closing: true };

const WATCH_HINT = "Join with { watch: true } to watch.";

/** Decides who may join a match, and holds a seat from the reservation until the connection. */
export class Door {
  private readonly tickets = new Map<string, Ticket>();
  private readonly audience: Audience;
  private readonly limits: Limits;

  constructor(audience: Audience, limits: Limits) {
    this.audience = audience;
    this.limits = limits;
  }

  admit(match: Match, knock: Knock, sessionId: string = randomUUID()): Admission {
    const { watch, rejoin } = knock.join;
    const seated = match.seatOf(knock.user.id) !== null;
    const purpose = watch || (rejoin && !seated) ? "watch" : seated ? "return" : "sit";
    const refused =
      purpose === "watch" ? this.whyNotWatch() : this.whyNotPlay(match, knock, seated);
    if (refused) return { refused };
    this.tickets.set(sessionId, { ...knock, purpose, expires: Date.now() + strain.ticketMs() });
    return { sessionId };
  }

  ticket(sessionId: string): Ticket | undefined {
    return this.tickets.get(sessionId);
  }

  /** The ticket's holder is in, or is not coming. */
  tear(sessionId: string): void {
    this.tickets.delete(sessionId);
  }

  /** The tickets that are still good, the first to run out first. */
  pending(): Ticket[] {
    if (this.tickets.size === 0) return [];
    const now = Date.now();
    for (const [id, { expires }] of this.tickets) if (expires <= now) this.tickets.delete(id);
    return [...this.tickets.values()].sort((one, other) => one.expires - other.expires);
  }

  /** The seats that are neither taken nor held, leaving out any held for one user. */
  freeSeats(match: Match, except?: string): number {
    const sitting = this.pending().filter(({ purpose }) => purpose === "sit");
    const users = new Set(sitting.map(({ user }) => user.id));
    const held = [...users].filter((user) => user !== except && match.seatOf(user) === null);
    return freeSeats(match) - held.length;
  }

  private whyNotWatch(): string | undefined {
    const coming = this.pending().filter(({ purpose }) => purpose === "watch");
    const here = [...this.audience.connections.values()].filter(({ seat }) => seat === null);
    if (coming.length + here.length < this.limits.spectators) return undefined;
    return pastLimit(this.limits, "spectators", "The match has too many spectators");
  }

  private whyNotPlay(match: Match, knock: Knock, seated: boolean): string | undefined {
    const { user, join, seeking, hasEnoughSeats } = knock;
    if (seeking && this.isPlaying(user.id)) return "You are already in this match.";
    if (seated) return undefined;
    if (match.state.over) return `The game is over. ${WATCH_HINT}`;
    if (this.freeSeats(match, user.id) <= 0) return `The match is full. ${WATCH_HINT}`;
    if (hasEnoughSeats) {
      return pastLimit(this.limits, "matchesPerUser", "You are in too many unfinished matches");
    }
    return checkSit(match, { type: "sit", user, buyIn: join.buyIn })?.message;
  }

  private isPlaying(id: string): boolean {
    const here = [...this.audience.connections.values()];
    return (
      here.some(({ user, seat, online }) => user.id === id && seat !== null && online) ||
      this.pending().some(({ user, purpose }) => user.id === id && purpose !== "watch")
    );
  }
}
