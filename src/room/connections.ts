import type { Client, Deferred, Room } from "@colyseus/core";
import { Connection, type Kick } from "../colyseus/connection.ts";
import type { Offer } from "../engine/offers.ts";
import { refused } from "../protocol/errors.ts";
import type { Receipt } from "../protocol/ledger.ts";
import { CLOSE } from "../protocol/messages.ts";
import type { Attachment } from "../runner/presence.ts";
import type { Runner } from "../runner/runner.ts";
import type { Mirror } from "../state/mirror.ts";

/** How long the stock client may take to reconnect by itself. After that it joins afresh. */
const RECONNECT_SECONDS = 20;

/** A client of a match, with a record of what it has been sent. It outlives a dropped socket. */
export class MatchConnection extends Connection {
  /** What its client's state holds. Those who joined as spectators share one instead. */
  mirror: Mirror | undefined = undefined;
  /** Whether it had a seat in the last update that it was sent. */
  seated = false;
  /** The actions that it was last sent. */
  actions: Offer[] = [];
  /** For a guest who was made for this join. Each greeting has it, as the first may be lost. */
  token: string | undefined = undefined;
  /** A receipt that it has yet to be sent. */
  receipt: Receipt | undefined = undefined;
  /** Kept from joining until the client asks for it. Later patches queue up behind it. */
  fullState: Uint8Array | undefined = undefined;
  /** The step of its last stored request, until it has repeated that request once. */
  repeatable: number | undefined = undefined;
  /** While its socket is down: Colyseus's wait for it to reconnect. */
  reconnection: Deferred<Client> | undefined = undefined;

  constructor(
    client: Client,
    runner: Runner,
    readonly attachment: Attachment,
    kick: Kick,
  ) {
    super(client, runner.services, kick);
  }
}

/** Keeps the runner's presence in step with a room's clients as they join, drop and leave. */
export class Connections {
  /** By session id. */
  readonly all = new Map<string, MatchConnection>();

  constructor(
    private readonly room: Room,
    private readonly runner: Runner,
  ) {}

  /** Attaches a client that has a reservation. It has yet to be sent the state. */
  async join(client: Client) {
    const { room, runner, all } = this;
    const { sessionId } = client;
    const kick: Kick = (code, reason) => {
      all.get(sessionId)?.reconnection?.reject?.(false);
      all.delete(sessionId);
      room.kickClient(sessionId, code, reason);
    };
    const joined = await runner.presence.attach(sessionId, ({ cause, message }) =>
      cause === "replaced"
        ? kick(CLOSE.replaced, message)
        : connection.kick(CLOSE.revoked, message),
    );
    const connection: MatchConnection = new MatchConnection(
      client,
      runner,
      joined.attachment,
      (code, reason) => {
        kick(code, reason);
        runner.presence.detach(joined.attachment);
      },
    );
    connection.token = joined.token;
    all.set(sessionId, connection);
    return { ...joined, connection };
  }

  drop(client: Client): void {
    const connection = this.all.get(client.sessionId);
    const { state, presence } = this.runner;
    if (!connection || state === "closing" || state === "closed") return;
    connection.open = false;
    connection.reconnection = this.room.allowReconnection(client, RECONNECT_SECONDS);
    // It rejects when the time is up, or at once for a client that never finished joining.
    connection.reconnection.catch(() => {});
    presence.drop(connection.attachment);
  }

  /** Takes a dropped client back. It has yet to be sent the state. */
  reconnect(client: Client): MatchConnection {
    const connection = this.all.get(client.sessionId);
    if (!connection) throw refused("replaced");
    this.runner.presence.reconnect(connection.attachment);
    connection.reconnection = undefined;
    connection.use(client);
    return connection;
  }

  leave({ sessionId }: Client): void {
    const connection = this.all.get(sessionId);
    this.all.delete(sessionId);
    if (connection) this.runner.presence.detach(connection.attachment);
  }
}
