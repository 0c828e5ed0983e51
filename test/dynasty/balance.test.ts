import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { botGame, RECORD } from "../../scripts/dynasty/balance.ts";

// A thousand games take minutes, so a script plays them and these tests read its record.
const { games, winsByHost, checksums } = JSON.parse(readFileSync(RECORD, "utf8"));

test("the record is of these cards and this bot: if not, run scripts/dynasty-balance.ts", async () => {
  for (const [seed, checksum] of checksums.entries()) {
    expect((await botGame(seed)).checksum).toBe(checksum);
  }
}, 60_000);

test.each(["Reed", "Ember"])("%s wins 45 to 55 of every hundred bot games", (clan) => {
  const share = (winsByHost.Reed[clan] + winsByHost.Ember[clan]) / games;
  expect(share).toBeGreaterThanOrEqual(0.45);
  expect(share).toBeLessThanOrEqual(0.55);
});
