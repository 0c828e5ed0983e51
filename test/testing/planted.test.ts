// A sample of what `npm run measure:leaks` measures. Each case plays a single match.

import { assertGame, checkGame } from "facedown/testing";
import { expect, test } from "vitest";
import { planted } from "./games/index.ts";

const games = new Map(planted.map(([make, leaks]) => [make.name, { make, leaks }]));

test.each([
  ["mission", "roles in the fourth mission"],
  ["mines", "the last dig is safe"],
  ["draft", "the next pack is seen"],
  ["hearts", "the place in a sorted hand"],
  ["fireworks", "own hand once the deck is out"],
  ["cipher", "the fifth guess gets a digit"],
])("%s passes, but not with the leak: %s", async (name, leak) => {
  const { make, leaks } = games.get(name);
  await assertGame(make(), { seed: 1 });
  const { failures } = await checkGame(make(leak), { seed: 1 });
  expect(failures).toMatchObject([{ check: "leaks", message: expect.stringMatching(leaks[leak]) }]);
});

test("leaks through answers out of turn and through chat channels are found", async () => {
  const { make, leaks } = games.get("fishing");
  await assertGame(make(), { effort: 0.25 });
  for (const [leak, path] of Object.entries(leaks)) {
    const { failures } = await checkGame(make(leak));
    expect(failures, leak).toMatchObject([
      { check: "leaks", message: expect.stringMatching(path) },
    ]);
  }
});
