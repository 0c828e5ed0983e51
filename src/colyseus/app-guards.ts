import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { WebSocketClient } from "@colyseus/ws-transport";
import type { Limits } from "../process/limits.ts";
import { fitted } from "./batching.ts";

const REQUESTS = "http.server.request.start";
const TOO_LARGE =
  "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

/** Ends a request whose body passes a size, without reading the body in its handler's place. */
function limitBody(request: IncomingMessage, limit: number): void {
  const { push, socket } = request;
  let size = 0;
  request.push = (chunk: Buffer | null, encoding) => {
    size += chunk?.length ?? 0;
    if (size <= limit) return push.call(request, chunk, encoding);
    if (socket.writable) socket.end(TOO_LARGE, () => socket.destroy());
    return false;
  };
}

/**
 * Mends two faults of a Colyseus app that is not ours, through which any client could stop it. It
 * reads a join's body of any size. And it closes a connection with the type of a message that no
 * handler takes as the reason, and `ws` throws if that is long. Returns how to undo this.
 */
export function guardApp(limits: Limits): () => void {
  const onRequest = (message: unknown) => {
    const { request } = message as { request: IncomingMessage };
    if (request.url?.includes("/matchmake/")) limitBody(request, limits.frameBytes);
  };
  subscribe(REQUESTS, onRequest);
  const { leave } = WebSocketClient.prototype;
  WebSocketClient.prototype.leave = function (code, reason) {
    leave.call(this, code, reason && fitted(reason).toString());
  };
  return () => {
    unsubscribe(REQUESTS, onRequest);
    WebSocketClient.prototype.leave = leave;
  };
}
