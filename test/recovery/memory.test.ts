import { queryObjects } from "node:v8";
import { matchMaker } from "@colyseus/core";
import { Match } from "facedown";
import { expect, test } from "vitest";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AddingRoom } from "./games.ts";

const limits = { requestsPerMinute: 100_000, matchesPerUser: 100_000 };
const clock = testClock();
const { url } = await testServer({ rooms: [AddingRoom], limits, clock });

/** How many matches outlive a full collection. A room that did would keep its match. */
const alive = () => queryObjects(Match, { format: "count" });

test("hundreds of rooms that nobody joins, or that everyone leaves, leave nothing behind", async () => {
  const { client, token } = await guest(url, "Ann");
  const reserve = () =>
    matchMaker.controller.invokeMethod("create", "adding", {}, { token, headers: new Headers() });
  async function visit() {
    const room = await client.create("adding", { bots: 1, turnSeconds: 600 });
    await new Promise((greeted) => room.onMessage("update", ({ turn }) => turn && greeted()));
    await room.leave();
  }

  await reserve();
  expect(alive()).toBe(1);
  for (let made = 0; made < 400; made++) await reserve();
  for (let made = 0; made < 100; made += 20) await Promise.all(Array.from({ length: 20 }, visit));

  // No reservation lasts longer than this.
  await clock.advance(120_000);
  await expect.poll(() => matchMaker.stats.local.roomCount).toBe(0);
  await expect.poll(alive, { interval: 500 }).toBe(0);
  expect(await matchMaker.query()).toEqual([]);
});
