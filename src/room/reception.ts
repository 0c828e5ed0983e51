import { type Client, ErrorCode, type Room, ServerError } from "@colyseus/core";
import { isRefusal } from "../engine/refusal.ts";
import type { Connection } from "./connection.ts";
import type { Admission, Knock, Ticket } from "./door.ts";
import { notNow, refused } from "./join-errors.ts";
import { type Limits, pastLimit } from "./limits.ts";
import { CLOSE } from "./protocol.ts";
import { strain } from "./strain.ts";
import type { Parts, Tenancy } from "./tenancy.ts";

/** How long the stock client may take to reconnect by itself. After that it joins afresh. */
const RECONNECT_SECONDS = 20;

/** The comings and goings of a room's clients. */
export class Reception {
  private readonly room: Room;
  private readonly parts: Parts;
  private readonly tenancy: Tenancy;
  private readonly limits: Limits;

  constructor(room: Room, parts: Parts, tenancy: Tenancy, limits: Limits) {
    this.room = room;
    this.parts = parts;
    this.tenancy = tenancy;
    this.limits = limits;
  }

  connection(client: Client): Connection | undefined {
    return this.parts.audience.connections.get(client.sessionId);
  }

  async admit(knock: Knock, sessionId?: string): Promise<Admission> {
    const { door, journal } = this.parts;
    if (this.tenancy.closing) return this.tenancy.closing.then(() => ({ closing: true }));
    const admission = door.admit(journal.match, knock, sessionId);
    // Colyseus reserves the place next, and must keep it for as long as the door does.
    this.room.seatReservationTimeout = strain.ticketMs() / 1000;
    this.tenancy.review(true);
    return admission;
  }

  /** Lets go of the seat that was held for someone who was turned away. */
  turnedAway(client: Client): void {
    this.parts.door.tear(client.sessionId);
    this.tenancy.review(true);
  }

  async joined(client: Client): Promise<void> {
    const { door, audience, journal } = this.parts;
    const ticket = door.ticket(client.sessionId);
    if (!ticket) throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, "The reservation has expired.");
    const { user, token, purpose } = ticket;
    try {
      if (purpose === "sit") audience.arriving.add(user.id);
      const sat = await this.store(ticket);
      const seat = purpose === "watch" ? null : journal.match.seatOf(user.id);
      // A seat has one connection, the newest. One that is dropped may still name an earlier seat.
      for (const older of seat === null ? [] : audience.connections.values()) {
        if (older.seat === null || older.user.id !== user.id) continue;
        this.dismiss(older, CLOSE.replaced, "Your seat was taken up by a newer connection.");
      }
      this.greet(audience.add(client, user, seat), { token, withEvents: sat });
    } finally {
      audience.arriving.delete(user.id);
      door.tear(client.sessionId);
      this.tenancy.arrived();
    }
  }

  dropped(client: Client): void {
    const connection = this.connection(client);
    if (!connection || this.tenancy.closing) return;
    connection.online = false;
    connection.reconnection = this.room.allowReconnection(client, RECONNECT_SECONDS);
    // It rejects when the time is up, or at once for a client that never finished joining.
    connection.reconnection.catch(() => {});
    this.parted(connection);
  }

  reconnected(client: Client): void {
    const connection = this.connection(client);
    if (!connection) throw new ServerError(CLOSE.replaced, "The seat has a newer connection.");
    connection.attach(client);
    connection.reconnection = undefined;
    this.greet(connection, {});
    this.tenancy.arrived();
  }

  left(client: Client): void {
    const connection = this.connection(client);
    this.parts.audience.connections.delete(client.sessionId);
    this.parted(connection);
  }

  /** Closes a connection that is far past a limit. */
  expel(connection: Connection, limit: "sendQueueBytes" | "messagesPerSecond"): void {
    connection.online = false;
    // Not in the middle of sending a step to the others.
    queueMicrotask(() => {
      this.dismiss(connection, CLOSE.pastLimit, pastLimit(this.limits, limit, "Closed"));
      this.parted(connection);
    });
  }

  /** Stores what an arrival changes, before they are shown anything. Says whether they sat down. */
  private async store({ user, purpose, join }: Ticket): Promise<boolean> {
    const { journal } = this.parts;
    let sits = false;
    const answer = await (purpose !== "sit"
      ? journal.keep()
      : journal.submit((match) => {
          sits = match.seatOf(user.id) === null;
          return sits ? { type: "sit", user, buyIn: join.buyIn } : { step: match.state.step };
        }));
    if (!answer || !isRefusal(answer)) return sits;
    throw answer.code === "unavailable" ? notNow(answer.message) : refused(answer.message);
  }

  private greet(connection: Connection, how: { token?: string; withEvents?: boolean }): void {
    const { audience, journal } = this.parts;
    audience.greet(connection, how);
    const { seat } = connection;
    // Takes the seat back from the bot that stood in.
    if (seat !== null && journal.match.isPlayedByBot(seat)) {
      void journal.submit(() => ({ type: "back", seat }));
    }
  }

  private parted(connection: Connection | undefined): void {
    if (typeof connection?.seat === "number" && !this.tenancy.closing)
      this.parts.audience.refresh();
    this.tenancy.review(true);
  }

  private dismiss({ client, reconnection }: Connection, code: number, reason: string): void {
    this.parts.audience.connections.delete(client.sessionId);
    reconnection?.reject?.(false);
    this.room.kickClient(client.sessionId, code, reason);
  }
}
