// A sample of what `npm run measure:leaks` measures. Each case plays the one match of its seed.

import { assertGame, checkGame } from "facedown/testing";
import { expect, test } from "vitest";
import { planted } from "./games/index.ts";

const games = new Map(planted.map(([make, leaks]) => [make.name, { make, leaks }]));

test.each([
  ["mission", "roles in the fourth mission", 1],
  ["mission", "cards in seat order", 1],
  ["mines", "the last dig is safe", 1],
  ["draft", "the next pack is seen", 1],
  ["hearts", "the place in a sorted hand", 1],
  ["fireworks", "a hint names the cards", 1],
  ["cipher", "the fifth guess gets a digit", 1],
])("%s passes, but not with the leak: %s", async (name, leak, seed) => {
  const { make, leaks } = games.get(name);
  await assertGame(make(), { seed });
  const { failures } = await checkGame(make(leak), { seed });
  expect(failures).toMatchObject([{ check: "leaks", message: expect.stringMatching(leaks[leak]) }]);
});
