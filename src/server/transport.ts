import type { IncomingMessage, Server } from "node:http";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { pastLimit } from "../room/limits.ts";
import { isAllowed } from "./origins.ts";
import type { Settings } from "./settings.ts";

/** Browsers answer pings in the background too. A dead connection is noticed within a minute. */
const PING_MS = 20_000;
/** A frame of up to this many times the limit is read, so that the room can refuse it politely. */
const OVERSIZE_READ = 4;
const TOO_LARGE = 1009;

/** Colyseus's WebSocket transport, held to our limits. */
export function createTransport(
  server: Server,
  { limits, allowedOrigins }: Settings,
): WebSocketTransport {
  const tooLarge = pastLimit(limits, "frameBytes", "The message is too large");
  return new WebSocketTransport({
    server,
    maxPayload: limits.frameBytes * OVERSIZE_READ,
    pingInterval: PING_MS,
    // Colyseus parses the target where nothing would catch an error, and only a path always parses.
    verifyClient: ({ req }: { req: IncomingMessage }) =>
      req.url?.startsWith("/") === true && isAllowed(req, allowedOrigins),
    WebSocket: class extends WebSocket {
      override close(code?: number, reason?: string | Buffer): void {
        super.close(code, code === TOO_LARGE ? tooLarge : reason);
      }
    },
  });
}
