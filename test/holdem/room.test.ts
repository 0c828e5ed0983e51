import { cardText } from "facedown/kits/cards";
import { expect, test } from "vitest";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { finishingStacks, readHands } from "./ohh-reader.ts";

const { url } = await testServer({ rooms: [HoldemRoom] });

test("a hand is played over the wire, and each downloads it from their own side", async () => {
  const [ann, bob, cy] = await Promise.all(["Ann", "Bob", "Cy"].map((name) => guest(url, name)));
  const first = await ann.create("holdem", { pace: 0 });
  const { roomId } = first.room;
  const second = await bob.joinById(roomId, { buyIn: 300 });
  for (const seen of [first, second]) {
    await seen.until(({ update }) => update.turn);
    await seen.move("postBlind");
  }
  await first.until(({ update }) => update.turn);
  const hole = first.state.seats[0].hand.map(cardText);
  expect(second.state).toMatchObject({ phase: "preflop", pot: 15 });
  expect(second.state.seats[0]).toMatchObject({ chips: 995, hand: [], cardCount: 2 });
  await first.move("fold");
  await first.until(({ state }) => state.round === 2);

  const path = `/games/holdem/${roomId}/export/ohh`;
  const download = async (user, query = "") => (await user.fetch(path + query)).text();
  const [hand] = readHands(await download(ann, "?round=1"));
  expect(finishingStacks(hand)).toEqual([995, 305]);
  expect(hand.rounds[0].actions.flatMap(({ cards }) => cards ?? [])).toEqual(hole);
  expect((await ann.fetch(`${path}?round=2`)).status).toBe(404);

  // Ann's seat passes to Cy, but her cards do not.
  await first.act("leave");
  await second.until(({ state }) => state.seats[0].status === "empty");
  expect((await cy.joinById(roomId)).update.seat).toBe(0);
  const showsHole = async (user) => (await download(user)).includes(JSON.stringify(hole));
  expect(await Promise.all([ann, bob, cy].map(showsHole))).toEqual([true, false, false]);
});
