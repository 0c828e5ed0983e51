import { expect, test } from "vitest";
import { owesMove, standingOf } from "../../client-demo/lobby/standing.ts";
import { ownText, whyNoPrize } from "../../client-demo/tournaments/wording.ts";

const MATCH = {
  status: "playing",
  seats: [{ name: "Ada" }, { name: "Bo" }],
  waiting: [0],
  terms: { turnSeconds: 3600 },
  yourTurn: true,
  deadline: 1000,
};

test.each([
  [{}, "Your turn", true],
  [{ deadline: null, terms: { turnSeconds: 0 } }, "Your turn", true],
  [{ deadline: null, paused: true }, "Paused", false],
  [{ optional: true }, "You may answer", false],
  [{ deadline: null, held: true, terms: { turnSeconds: 0 } }, "On hold", false],
  [{ yourTurn: false, deadline: null, waiting: [1] }, "Their turn", false],
])("a match with %j is listed as %s, and counts as a waiting turn: %s", (fields, badge, owed) => {
  const match = { ...MATCH, ...fields };
  expect([standingOf(match).badge, owesMove(match)]).toEqual([badge, owed]);
});

const against = (outcome, played) => ({ first: 1, second: 2, outcome, played });
const BYE = { first: 1, second: null, outcome: "first", played: false };

test.each([
  ["withdrawn", [against("second", false)], "did not play"],
  ["withdrawn", [BYE, against("neither", false)], "did not play"],
  ["withdrawn", [{ first: 2, second: 3, outcome: "second", played: true }], "did not play"],
  ["withdrawn", [against("second", true)], undefined],
  ["withdrawn", [against("first", false)], undefined],
  ["in", [BYE], undefined],
  ["removed", [against("first", true)], "removed"],
])("an entrant who is %s after %j has no prize because: %s", (status, pairings, why) => {
  const own = { player: 1, status, place: 2, prize: 0 };
  const tournament = { status: "over", pool: 100, pairings };
  expect(whyNoPrize(tournament, own)).toBe(why);
  expect(ownText(tournament, own).includes("did not play")).toBe(why === "did not play");
});
