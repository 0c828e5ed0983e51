import { CloseCode, type Room } from "@colyseus/core";
import type { Logger } from "pino";
import type { Audience } from "./audience.ts";
import { closeRoom } from "./colyseus.ts";
import type { Door } from "./door.ts";
import type { Journal } from "./journal.ts";
import type { Scheduler } from "./scheduler.ts";
import { strain } from "./strain.ts";
import { summaryOf } from "./summary.ts";

/** A room with nobody in it stays loaded for something that is due this soon. */
const LINGER_MS = 5000;
/** How long a match that was just loaded waits for whoever may have asked for it. */
const ARRIVAL_MS = 250;

/** The parts of one room. */
export interface Parts {
  journal: Journal;
  audience: Audience;
  scheduler: Scheduler;
  door: Door;
}

/** The stays that are under way in this process. */
export const tenancies = new Set<Tenancy>();

/** A match's stay in a room: whether matchmaking lists it, and when it is unloaded. */
export class Tenancy {
  /** Set once the room has begun to close. It resolves when the match is given up. */
  closing: Promise<void> | undefined = undefined;
  private readonly room: Room;
  private readonly parts: Parts;
  private readonly log: Logger;
  /** Whether the match's own inputs are made. A new match first waits for its creator. */
  private running: boolean;
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(room: Room, parts: Parts, log: Logger) {
    this.room = room;
    this.parts = parts;
    this.log = log;
    this.running = parts.journal.binding.unstored === undefined;
    tenancies.add(this);
    this.list();
    this.reviewIn(this.running ? ARRIVAL_MS : strain.ticketMs());
  }

  get journal(): Journal {
    return this.parts.journal;
  }

  /** Someone has connected, or has tried to. */
  arrived(): void {
    this.running = this.parts.journal.binding.unstored === undefined;
    this.review(true);
  }

  /** After any change: starts what is due, and unloads the match if it is left alone. */
  review(seatsChanged = false): void {
    if (this.closing) return;
    const { journal, audience, scheduler, door } = this.parts;
    if (this.running) scheduler.plan();
    if (seatsChanged) this.list();
    clearTimeout(this.timer);
    this.timer = undefined;
    const [ticket] = door.pending();
    // Someone whose seat is being stored is a client already, and their ticket may have run out.
    const empty = audience.connections.size === 0 && this.room.clients.length === 0;
    if (ticket) {
      this.reviewIn(ticket.expires - Date.now() + 1);
    } else if (empty && journal.status === "open") {
      const next = this.running ? scheduler.next(journal.match) : undefined;
      if (next !== undefined && next <= journal.now() + LINGER_MS) this.reviewIn(LINGER_MS);
      else void this.close(CloseCode.CONSENTED);
    }
  }

  /** Finishes the inputs under way, gives the match up, and closes every connection. */
  close(code: number): Promise<void> {
    const { id } = this.journal.binding;
    const failed = (err: unknown) => this.log.error({ err, match: id }, "A room did not close");
    this.closing ??= this.release().then(() => void closeRoom(this.room, code).catch(failed));
    return this.closing;
  }

  private async release(): Promise<void> {
    const { journal, audience, scheduler } = this.parts;
    clearTimeout(this.timer);
    await journal.close((match) => scheduler.next(match));
    scheduler.stop();
    audience.stop();
    tenancies.delete(this);
  }

  private reviewIn(ms: number): void {
    this.timer = setTimeout(() => this.review(true), ms).unref();
  }

  /** Lists the match while a stranger would find a free seat in it, and someone to play with. */
  private list(): void {
    const { journal, audience, door } = this.parts;
    const { match, binding } = journal;
    const attended =
      audience.connected() !== 0 || door.pending().some(({ purpose }) => purpose !== "watch");
    const open = !binding.hosting.private && attended && door.freeSeats(match) > 0;
    if (!open && this.room.metadata === null) return;
    // Private, and never locked: a locked room would turn away the people who have its seats.
    this.room
      .setMatchmaking({ private: !open, metadata: open ? summaryOf(binding, match) : null })
      .catch((err) => this.log.warn({ err, match: binding.id }, "A match could not be listed"));
  }
}
