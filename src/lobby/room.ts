import { type Client, CloseCode, generateId, type MessageContext, Room } from "@colyseus/core";
import { z } from "zod";
import type { User } from "../engine/input.ts";
import { refuse } from "../engine/refusal.ts";
import { OptionsError, parseOptions } from "../engine/terms.ts";
import { closeRoom, hasHandler, interceptFrames, stopTimers } from "../room/colyseus.ts";
import { Connection } from "../room/connection.ts";
import { screenFrame } from "../room/guard.ts";
import { theHost } from "../room/host.ts";
import { pastLimit } from "../room/limits.ts";
import { CLOSE } from "../room/protocol.ts";
import { Board, type Notice } from "./board.ts";
import { Feed } from "./feed.ts";

/** The room's name. Its ids start with it and a hyphen, as no match's id can. */
export const LOBBY = "lobby";

/** A small filter draws a whole list, so it counts as this share of a second's messages. */
const FILTER_SHARE = 0.2;

/** What a client can ask to be shown: the tables of one game, or of all. */
export const filterSchema = (games: readonly string[]) =>
  z.strictObject({ name: z.enum(games).optional() }).nullish();

/** What the lobby's door hands to the room with each reservation. */
export interface Pass {
  user: User;
  game: string | undefined;
}

/**
 * Tells of open tables in the messages of Colyseus's `LobbyRoom`. It does not extend that room,
 * which reads every listing for each change, sends them whole, and trusts its clients' filters.
 */
export class Lobby extends Room {
  override autoDispose = false;
  readonly #host = theHost();
  readonly #readers = new Map<string, { connection: Connection; game: string | undefined }>();
  #board!: Board;
  #feed!: Feed;

  static {
    interceptFrames(Lobby.prototype, (room, client, frame, pass) =>
      room.#screen(client, frame, pass),
    );
  }

  override async onCreate({ games }: { games: readonly string[] }): Promise<void> {
    const { store, log, limits } = this.#host;
    stopTimers(this);
    this.roomId = `${LOBBY}-${generateId()}`;
    this.maxClients = limits.spectators;
    await this.setPrivate(true);
    this.#board = new Board(store.db, games);
    this.#feed = new Feed(this.#board, log, (notice) => this.#tell(notice));
    const schema = filterSchema(games);
    this.onMessage("filter", (client, filter: unknown, context?: MessageContext) => {
      const reader = this.#readers.get(client.sessionId);
      if (!reader?.connection.messages.take(limits.messagesPerSecond * FILTER_SHARE)) {
        const message = pastLimit(limits, "messagesPerSecond", "Too many filters");
        return context?.reject(refuse("too-fast", message));
      }
      try {
        reader.game = parseOptions(schema, filter)?.name;
      } catch (error) {
        if (!(error instanceof OptionsError)) throw error;
        return context?.reject(refuse("bad-args", error.message));
      }
      return this.#send(reader.connection, this.#board.list(reader.game));
    });
  }

  override async onJoin(client: Client): Promise<void> {
    const { user, game }: Pass = client.auth;
    await this.#feed.start();
    const connection = new Connection(client, user, null, undefined, this.#host.limits);
    this.#readers.set(client.sessionId, { connection, game });
    this.#send(connection, this.#board.list(game));
    this.#send(connection, this.#board.featuredFrame);
  }

  override onLeave(client: Client): void {
    this.#readers.delete(client.sessionId);
    if (this.clients.length === 0) this.#feed.stop();
  }

  override onBeforeShutdown(): void {
    void closeRoom(this, CloseCode.SERVER_SHUTDOWN);
  }

  override onDispose(): void {
    this.#feed?.stop();
  }

  #tell({ game, frame }: Notice): void {
    for (const reader of this.#readers.values()) {
      if (!game || !reader.game || reader.game === game) this.#send(reader.connection, frame);
    }
  }

  #send(connection: Connection, frame: Uint8Array): void {
    if (connection.backlog <= this.#host.limits.sendQueueBytes) connection.send(frame);
    else this.#expel(connection, "sendQueueBytes");
  }

  #expel({ client }: Connection, limit: "sendQueueBytes" | "messagesPerSecond"): void {
    this.#readers.delete(client.sessionId);
    const reason = pastLimit(this.#host.limits, limit, "Closed");
    this.kickClient(client.sessionId, CLOSE.pastLimit, reason);
  }

  #screen(client: Client, frame: Buffer, pass: () => void): void {
    const connection = this.#readers.get(client.sessionId)?.connection;
    if (!connection) return;
    const handles = (type: string, isRequest: boolean) => hasHandler(this, type, isRequest);
    try {
      const verdict = screenFrame(connection, frame, this.#host, handles);
      if (verdict === "pass") pass();
      else if (verdict !== "refused") this.#expel(connection, verdict);
    } catch (fault) {
      this.#host.log.error({ fault }, "A message to the lobby could not be handled");
    }
  }
}
