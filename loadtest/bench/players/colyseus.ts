import { Client } from "@colyseus/sdk";
import { GAME } from "../overtake.ts";
import type { Arrive } from "./player.ts";

/** A player with the stock Colyseus client. */
export const arrive: Arrive = async (url) => {
  const client = new Client(url);
  return {
    async sit({ saw, failed }, match) {
      const room = await (match ? client.joinById(match) : client.create(GAME));
      room.onStateChange((state) => state.seats.length === 2 && saw(state.played));
      room.onDrop((code) => failed(`The connection dropped (${code})`));
      return {
        match: room.roomId,
        lay: (place) => room.send("lay", { place }),
        view: () => room.state.toJSON(),
        leave: () => void room.leave(),
      };
    },
  };
};
