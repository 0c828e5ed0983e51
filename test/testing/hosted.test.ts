import { assertGame, checkGame, reportText } from "facedown/testing";
import { expect, test } from "vitest";
import { offering, tiny } from "../engine/tiny.ts";

const seats = { min: 2, max: 4 };
const phases = { play: offering({ stop: ({ end }) => end() }) };

test("tables that a host starts with fewer seats are checked", async () => {
  await assertGame(tiny({ phases }, { seats }), { effort: 0.5 });
  // These rules count on a seat keeping the number that it had when its holder sat down.
  const onSit = ({ player, seat }) => {
    player.chips = seat;
  };
  const invariants = {
    "seats keep their numbers": ({ players }) => players.every((it) => it.chips === it.seat),
  };
  const report = await checkGame(tiny({ phases, onSit, invariants }, { seats }));
  expect(reportText(report)).toMatch(/seats keep their numbers.*up to 4 seats, start: "host"/s);
});

test.each([
  ["rules.chat", (hook) => ({ phases, chat: hook })],
  ["phases.play.mayAnswer", (hook) => ({ phases: { play: { ...phases.play, mayAnswer: hook } } })],
  ["phases.play.about", (hook) => ({ phases: { play: { ...phases.play, about: hook } } })],
])("%s may only read", async (name, rules) => {
  const writes = ({ state }) => {
    state.total = (state.total + 1) % 100;
    return [];
  };
  const { failures } = await checkGame(tiny(rules(writes)), { seed: 1 });
  expect(failures).toMatchObject([{ check: "read-only", message: expect.stringContaining(name) }]);
});
