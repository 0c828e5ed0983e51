import type { IncomingMessage, Server } from "node:http";
import { Protocol } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { type Limits, pastLimit } from "../process/limits.ts";
import { batchFrames, type RawSocket } from "./batching.ts";

const ROUND_MS = 10_000;
/** Proxies close a connection that is silent for a minute, so we ping well before that. */
const SILENT_ROUNDS = { ping: 3, dead: 5 };
/** Colyseus would wait for ever for a join to be acknowledged, and hold the client's frames. */
const JOIN_ROUNDS = 5;
/** A frame of up to this many times the limit is read, so that the room can refuse it politely. */
const OVERSIZE_READ = 4;
const TOO_LARGE = 1009;

/** A socket that is dropped if its client goes silent, or never acknowledges its join. */
class WatchedSocket extends WebSocket {
  declare readonly _socket: RawSocket["_socket"];
  private heard = 0;
  private silentRounds = 0;
  /** How many rounds a join has waited for its acknowledgement. */
  private joinRounds: number | undefined = undefined;
  /** Colyseus sets this. It is unused, as its pings are off. */
  declare pingCount: number;

  /** Starts the time that the client has to acknowledge its join. */
  expectAcknowledgement(): void {
    this.joinRounds = 0;
    const listen = (frame: Buffer) => {
      if (frame[0] !== Protocol.JOIN_ROOM) return;
      this.joinRounds = undefined;
      this.off("message", listen);
    };
    this.on("message", listen);
  }

  /** Pings the client only if it has been silent. Drops it if it stays so, or does not join. */
  watch(): void {
    const { bytesRead } = this._socket;
    this.silentRounds = bytesRead === this.heard ? this.silentRounds + 1 : 0;
    this.heard = bytesRead;
    if (this.silentRounds === SILENT_ROUNDS.ping) this.ping();
    if (this.silentRounds === SILENT_ROUNDS.dead) this.terminate();
    if (this.joinRounds !== undefined && ++this.joinRounds === JOIN_ROUNDS) this.terminate();
  }
}

/** Colyseus's WebSocket transport, held to our limits. */
export class Transport extends WebSocketTransport {
  constructor(server: Server, limits: Limits, isAllowed: (request: IncomingMessage) => boolean) {
    const tooLarge = pastLimit(limits, "frameBytes", "The message is too large").message;
    super({
      server,
      maxPayload: limits.frameBytes * OVERSIZE_READ,
      // Colyseus would ping the busy clients too.
      pingInterval: 0,
      // A target that is not a path can make Colyseus throw where nothing catches it.
      verifyClient: ({ req }: { req: IncomingMessage }) =>
        req.url?.startsWith("/") === true && isAllowed(req),
      WebSocket: class extends WatchedSocket {
        override close(code?: number, reason?: string | Buffer): void {
          super.close(code, code === TOO_LARGE ? tooLarge : reason);
        }
      },
    });
    const rounds = setInterval(() => {
      for (const socket of this.wss.clients) (socket as WatchedSocket).watch();
    }, ROUND_MS).unref();
    server.on("close", () => clearInterval(rounds));
  }

  /** Colyseus calls this with no `this`. Its own part ends by sending the join or a refusal. */
  protected override async onConnection(socket: WatchedSocket, request: IncomingMessage) {
    batchFrames(socket);
    await super.onConnection(socket, request);
    socket.expectAcknowledgement();
  }
}
