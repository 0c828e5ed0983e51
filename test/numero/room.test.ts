import { randomBot, seededChance } from "facedown";
import { expect, test } from "vitest";
import { ArenaRoom } from "../../rooms/arena/room.ts";
import { DealerRoom } from "../../rooms/dealer/room.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [ArenaRoom, DealerRoom] });

test("in the arena, a client gets its own hand and picks alone, and a bot answers its discard", async () => {
  const ann = await (await guest(url, "Ann")).create("arena", { bots: 1, pace: 0 });
  await ann.until(({ update }) => update.turn);
  const [mine, theirs] = [ann.state.seats[ann.update.seat], ann.state.seats[1 - ann.update.seat]];
  expect([mine.hand.length, mine.draft.play]).toEqual([5, ""]);
  expect([theirs.hand, theirs.draft, theirs.cardCount]).toEqual([[], undefined, 5]);

  const { step } = await ann.move("discard", { card: mine.hand[0] });
  await ann.until(({ update }) => update.step > step && update.turn);
  expect(ann.update.events).toMatchObject([{ type: "played", seat: theirs.seat }]);
});

test("the solitaire starts at once, and shows a pick to its player", async () => {
  const ann = await (await guest(url, "Ann")).create("dealer", {});
  await ann.until(({ update }) => update.turn);
  const { name, args } = randomBot(ann.update.turn, seededChance(1));
  await ann.move(name, args);
  expect(ann.state.seats[0].draft).toMatchObject({ play: "take", card: args.card });
});
