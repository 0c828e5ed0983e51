import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import type { Arrive } from "./player.ts";

/** A player with a bare WebSocket. */
export const arrive: Arrive = async (url) => ({
  async sit({ saw, failed }, match = randomUUID()) {
    const socket = new WebSocket(`${url}/${match}`).on("error", failed);
    let played = 0;
    socket.on("message", () => saw(++played));
    await once(socket, "open");
    saw(0);
    return {
      match,
      lay: (place) => socket.send(JSON.stringify({ place })),
      leave: () => socket.close(),
    };
  },
});
