import { expect, test } from "vitest";
import { BackgammonRoom } from "../../rooms/backgammon/room.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [BackgammonRoom] });

test("a match that is resigned over the network exports as a .mat file", async () => {
  const [ann, bo] = [await guest(url, "Ann"), await guest(url, "Bo")];
  const first = await ann.create("backgammon", { rules: { points: 1 } });
  const path = `/games/backgammon/${first.room.roomId}/export/mat`;
  expect((await ann.fetch(path)).status).toBe(404);

  const second = await bo.joinById(first.room.roomId);
  await second.act("resign", { level: "single" });
  await first.until(({ update }) => update.turn?.offers.some(({ name }) => name === "accept"));
  await first.move("accept");

  expect(first.state.history).toMatchObject([{ winners: [0], reason: "resign" }]);
  // The opening roll is written although nobody played it, as readers skip a game with no roll.
  expect(await (await bo.fetch(path)).text()).toMatch(
    /1 point match\s+Game 1\s+Ann : 0 +Bo : 0\s+1\) +[1-6]{2}:\s+Wins 1 point and the match/,
  );
});
