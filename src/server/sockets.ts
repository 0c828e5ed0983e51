import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import type { Logger } from "pino";
import { type Limits, localAllowance, pastLimit } from "../process/limits.ts";

/** The client's address, as the outermost of some proxies saw it. */
function forwardedAddress({ headers, socket }: IncomingMessage, proxies: number) {
  const listed = String(headers["x-forwarded-for"] ?? socket.remoteAddress).split(",");
  return listed[Math.max(0, listed.length - proxies)]?.trim();
}

/**
 * Closes each new socket that passes the limit in all, or the limit for its address. Behind a proxy
 * only WebSockets count for an address, as the proxy may share its other connections.
 */
export function limitSockets(server: Server, limits: Limits, proxies: number, log: Logger): void {
  const counts = new Map<string | undefined, number>();
  const warnings = localAllowance(1);
  function warn(limit: "sockets" | "socketsPerAddress"): void {
    if (warnings.take(limit))
      log.warn(pastLimit(limits, limit, "Connections are being closed").message);
  }
  function count(socket: Duplex, address: string | undefined): void {
    const open = counts.get(address) ?? 0;
    if (open >= limits.socketsPerAddress) {
      warn("socketsPerAddress");
      socket.destroy();
      return;
    }
    counts.set(address, open + 1);
    socket.once("close", () => {
      const left = (counts.get(address) ?? 1) - 1;
      if (left > 0) counts.set(address, left);
      else counts.delete(address);
    });
  }
  server.maxConnections = limits.sockets;
  server.on("drop", () => warn("sockets"));
  if (proxies === 0)
    server.on("connection", (socket: Socket) => count(socket, socket.remoteAddress));
  else server.on("upgrade", (request, socket) => count(socket, forwardedAddress(request, proxies)));
}
