import { int, one } from "facedown";
import { checkGame, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { offering, tiny } from "../engine/tiny.ts";

const HERE = /\(at .*messages\.test\.ts:\d+:\d+\)?\)$/;

test.each([
  ["its own throw is placed in the game", ({ state }) => state.seats[9].name, HERE],
  [
    "a call that the engine refuses is placed at the call",
    ({ end }) => end({ winners: [9] }),
    HERE,
  ],
  [
    "what the engine finds afterwards has no place",
    ({ state }) => state.total--,
    /does not fit "uint8"$/,
  ],
  ["a phase with no way out is named", ({ endPhase }) => endPhase(), /"play" has no "next"/],
  ["a match that goes on and on says so", () => {}, /has not ended after 50 steps/],
])("%s", async (_, go, expected) => {
  const game = tiny({ phases: { play: offering({ go }) } });
  const { failures } = await checkGame(game, { seed: 1, maxSteps: 50 });
  expect(failures[0].message).toMatch(expected);
});

test.each([
  [
    [
      { count: one([2]), face: int(4, 6) },
      { count: int(3, 9), face: int(1, 6) },
    ],
    '"face" must be a whole number from 4 to 6. Or else "count" must be a whole number from 3 to 9.',
  ],
  [
    [3, 4, 5, 6].map((count) => ({ count: one([count]), face: int(1, 6) })),
    'These arguments fit none of the 4 offers of "bid".',
  ],
])("a move that fits none of several offers is told why, if that is short", (bid, message) => {
  const game = tiny({ phases: { play: { offers: () => ({ bid }), moves: { bid() {} } } } });
  expect(testMatch(game).seat(0).tryMove("bid", { count: 2, face: 1 }).message).toBe(message);
});

test("a bot and a time-out can leave out the arguments of a move that has none", async () => {
  const stop = () => ({ name: "stop" });
  const game = tiny({
    phases: { play: offering({ stop: ({ end }) => end() }, { timeout: stop }) },
  });
  expect((await checkGame({ game, bots: { stop } }, { effort: 0.3 })).failures).toEqual([]);
});
