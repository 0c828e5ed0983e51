import { matchMaker } from "@colyseus/core";
import { expect } from "vitest";
import { guest } from "../support/guest.ts";

/** Ann creates a match and Bob joins it. `seats` are their connections, once play has begun. */
export async function twoAt(url, game, options = {}) {
  const [ann, bob] = await Promise.all([guest(url, "Ann"), guest(url, "Bob")]);
  const first = await ann.create(game, { pace: 0, ...options });
  const id = first.room.roomId;
  const seats = [first, await bob.joinById(id)];
  await first.until(({ state }) => state.round > 0);
  return {
    ann,
    bob,
    id,
    seats,
    path: `/games/${game}/${id}`,
    /** In a game of adding: makes some moves, and waits until both have seen each. */
    async add(moves) {
      for (let made = 0; made < moves; made++) {
        const { step } = await seats.find(({ update }) => update.turn).move("add", { amount: 1 });
        await Promise.all(seats.map((seat) => seat.until(({ update }) => update.step === step)));
      }
    },
    /** Both disconnect, and the server in this process unloads the match. */
    async unload(...others) {
      await Promise.all([...seats, ...others].map(({ room }) => room.leave()));
      await expect.poll(() => isLoaded(id)).toBe(false);
    },
  };
}

export const isLoaded = (id) => matchMaker.getLocalRoomById(id) !== undefined;

/** Resolves to the first event of a type that a connection has received or will. */
export async function eventOf(seen, type) {
  const find = () => seen.updates.flatMap(({ events }) => events).find((it) => it.type === type);
  await seen.until(find);
  return find();
}
