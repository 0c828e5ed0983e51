// The pinned matches of 0.1.0 are tidy ones. These short logs, which its engine played, each reach a
// case that is decided differently today, and that a stored match must still decide as it did.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { beginningOf, replayEntry } from "../../src/replay/steps.ts";

const logs = readFileSync("test/fixtures/logs-of-0.1.0.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(logs)("a $game log of 0.1.0 replays and pays as it did: $name", (log) => {
  const { game } = rooms.find((room) => room.game.spec.id === log.game);
  let match = beginningOf("old", game, JSON.stringify(log.origin)).start;
  const paid = [];
  for (const [index, [time, connected, checksum, input]] of log.steps.entries()) {
    const entry = { match: "old", step: index + 1, at: 0, time, connected, checksum };
    const revision = replayEntry(match, { ...entry, input: JSON.stringify(input) });
    match = revision.match;
    paid.push(...revision.step.payments.map(({ kind, seat, amount }) => [kind, seat, amount]));
  }
  expect(paid).toEqual(log.payments);
});
