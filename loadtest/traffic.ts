import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";

/** Bytes over TCP, with the headers of HTTP and of WebSocket frames. */
export interface Traffic {
  received: number;
  sent: number;
}

/** Counts the bytes of every plain connection that this process opens from now on. */
export function countTraffic(): () => Traffic {
  const open = new Set<Socket>();
  const closed = { received: 0, sent: 0 };
  const add = (total: Traffic, socket: Socket) => {
    total.received += socket.bytesRead;
    total.sent += socket.bytesWritten;
    return total;
  };
  subscribe("net.client.socket", (message) => {
    const { socket } = message as { socket: Socket };
    open.add(socket);
    socket.once("close", () => open.delete(socket) && add(closed, socket));
  });
  return () => [...open].reduce(add, { ...closed });
}
