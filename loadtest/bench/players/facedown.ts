import { Client, type Update } from "facedown/client";
import { GAME } from "../overtake.ts";
import type { Arrive } from "./player.ts";

/** A guest, who plays with the stock Colyseus client. */
export const arrive: Arrive = async (url) => {
  const client = new Client(url);
  await client.signIn();
  const { colyseus } = client;
  return {
    async sit({ saw, failed }, match) {
      const room = await (match ? colyseus.joinById(match) : colyseus.create(GAME));
      let turn: number | undefined;
      room.onMessage("update", (update: Update) => {
        turn = update.turn?.id;
        if (room.state.phase !== "waiting") saw(room.state.played);
      });
      room.onDrop((code) => failed(`The connection dropped (${code})`));
      return {
        match: room.roomId,
        lay: (place) => room.request("move", { turn, name: "lay", args: { place } }).catch(failed),
        view: () => room.state.toJSON(),
        leave: () => void room.leave(),
      };
    },
  };
};
