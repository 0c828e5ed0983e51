import { seededChance } from "facedown";
import { expect, test } from "vitest";
import { BazaarRoom } from "../../rooms/bazaar/room.ts";
import { testClock } from "../support/clock.ts";
import { guest, playAtRandom } from "../support/guest.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [BazaarRoom], clock: testClock() });

test("one random player finishes with no time passing, and bots trade with them and each other", async () => {
  dealFrom("bazaar");
  // A server's bots are not seeded, so the match is long enough for every kind of trade to be sure.
  const options = { bots: 3, pace: 0, rules: { days: 10 } };
  const seen = await (await guest(url, "Ann")).create("bazaar", options);
  await playAtRandom([seen], seededChance(1));
  expect(seen.state.ending).toBe("finished");
  const trades = seen.updates
    .flatMap(({ events }) => events)
    .filter(({ type }) => type === "traded");
  const withAnn = trades.map(({ seat, partner }) => [seat, partner].includes(seen.update.seat));
  expect(new Set(withAnn)).toEqual(new Set([true, false]));
});
