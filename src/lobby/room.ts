import { type Client, CloseCode, generateId, type MessageContext, Room } from "@colyseus/core";
import { z } from "zod";
import { Connection } from "../colyseus/connection.ts";
import { closeRoom, stopTimers } from "../colyseus/rooms.ts";
import { screenFrames } from "../colyseus/screen.ts";
import { refuse } from "../engine/refusal.ts";
import { OptionsError, parseOptions } from "../engine/terms.ts";
import { pastLimit } from "../process/limits.ts";
import { theHost } from "../room/host.ts";
import { objectIfEmpty } from "../state/plain.ts";
import { Board } from "./board.ts";

/** The room's name. Its ids start with it and a hyphen, as no match's id can. */
export const LOBBY = "lobby";

/** A filter is answered with a whole list, so it counts as this share of a second's messages. */
const FILTER_SHARE = 0.2;

/** What a client can ask to be shown: the tables of one game, or of all. */
export const filterSchema = (games: readonly string[]) =>
  z.strictObject({ name: z.enum(games).optional() }).nullish();

/** What each reservation carries to the room, as the client's `auth`. */
export interface LobbyAuth {
  game: string | undefined;
}

/**
 * Lists open tables, with the messages of Colyseus's `LobbyRoom`. It does not extend that room,
 * which reads every listing for each change, sends them whole, and trusts its clients' filters.
 */
export class Lobby extends Room {
  override autoDispose = false;
  readonly #host = theHost();
  readonly #readers = new Map<string, { connection: Connection; game: string | undefined }>();
  #board!: Board;

  static {
    screenFrames(
      Lobby.prototype,
      (room, client) => room.#readers.get(client.sessionId)?.connection,
    );
  }

  override async onCreate({ games }: { games: readonly string[] }): Promise<void> {
    const { store, log, limits } = this.#host;
    stopTimers(this);
    this.roomId = `${LOBBY}-${generateId()}`;
    this.maxClients = limits.spectators;
    await this.setPrivate(true);
    this.#board = new Board(store.db, log, games, (frame, game) => this.#tell(frame, game));
    const schema = filterSchema(games);
    this.onMessage("filter", (client, filter: unknown, context?: MessageContext) => {
      const reader = this.#readers.get(client.sessionId);
      if (!reader?.connection.messages.take(limits.messagesPerSecond * FILTER_SHARE)) {
        return context?.reject(pastLimit(limits, "messagesPerSecond", "Too many filters"));
      }
      try {
        reader.game = parseOptions(schema, objectIfEmpty(filter))?.name;
      } catch (error) {
        if (!(error instanceof OptionsError)) throw error;
        return context?.reject(refuse("bad-args", error.message));
      }
      return reader.connection.send(this.#board.list(reader.game));
    });
  }

  override async onJoin(client: Client): Promise<void> {
    const { game }: LobbyAuth = client.auth;
    await this.#board.start();
    const connection = new Connection(client, this.#host, (code, reason) =>
      this.kickClient(client.sessionId, code, reason),
    );
    this.#readers.set(client.sessionId, { connection, game });
    connection.send(this.#board.list(game));
    connection.send(this.#board.featuredFrame);
  }

  override onLeave(client: Client): void {
    this.#readers.delete(client.sessionId);
    if (this.clients.length === 0) this.#board.stop();
  }

  override onBeforeShutdown(): void {
    void closeRoom(this, CloseCode.SERVER_SHUTDOWN);
  }

  override onDispose(): void {
    this.#board?.stop();
  }

  #tell(frame: Uint8Array, game?: string): void {
    for (const reader of this.#readers.values()) {
      if (!game || !reader.game || reader.game === game) reader.connection.send(frame);
    }
  }
}
