import { ArraySchema, defineGame, GameState, Match, Schema, Seat, spec, type, z } from "facedown";
import { describe, expect, test } from "vitest";
import { resolveTerms } from "../../src/engine/terms.ts";
import { offering, pass, Tally, tiny } from "./tiny.ts";

class Stranger extends Schema {}
class Seatless extends GameState {}
class Chipless extends GameState {
  @type([Seat]) seats = new ArraySchema();
}

const sound = { id: "tiny", state: Tally, seats: 2, phases: ["play"] };
const phases = { play: offering({ pass }) };

test.each([
  ["an id with capitals", { id: "Tiny" }, /"Tiny" needs an id of lower-case/],
  ["a state that is no GameState", { state: Stranger }, /extends GameState/],
  ["a state with no seats", { state: Seatless }, /@type\(\[YourSeat\]\) seats/],
  ["no seats", { seats: 0 }, /1 <= seats.min/],
  ["half a seat", { seats: 2.5 }, /1 <= seats.min/],
  ["too many seats", { seats: 31 }, /<= 30/],
  ["a default outside the range", { seats: { min: 2, max: 4, default: 5 } }, /seats.default/],
  ["no phases", { phases: [] }, /at least one phase/],
  ["the framework's phase", { phases: ["waiting"] }, /phase "waiting"/],
  ["the framework's event", { events: { gameOver: {} } }, /event "gameOver"/],
])("a spec with %s is refused", (_, change, message) => {
  expect(() => spec({ ...sound, ...change })).toThrow(message);
});

const buyIn = () => ({ min: 1, max: 2, default: 1 });
const table = { joining: "between-rounds" };

test.each([
  ["a missing phase", {}, { phases: {} }, /no rules for its phase "play"/],
  ["moves and sealed", {}, { phases: { play: offering({}, { sealed() {} }) } }, /both/],
  ["offers alone", {}, { phases: { play: { offers() {} } } }, /"offers" together/],
  ["moves alone", {}, { phases: { play: { moves: {} } } }, /"offers" together/],
  ["a missing action", { actions: { wave: {} } }, { phases }, /its action "wave"/],
  ["a stake at a table", table, { phases, stake: () => 1 }, /no stake/],
  ["a buy-in with fixed seats", {}, { phases, buyIn }, /between-rounds/],
  ["a buy-in and no chips", { ...table, state: Chipless }, { phases, buyIn }, /field "chips"/],
])("rules with %s are refused", (_, declared, rules, message) => {
  expect(() => defineGame(spec({ ...sound, ...declared }), rules)).toThrow(message);
});

describe("terms", () => {
  const rules = z.object({ target: z.int().min(1).default(21) });
  const clock = { turnSeconds: 30, bankSeconds: 60 };
  const game = tiny({ phases, clock }, { seats: { min: 2, max: 4 }, rules });

  test("have defaults", () => {
    expect(Match.create(game).terms).toEqual({
      rules: { target: 21 },
      seats: 2,
      bots: 0,
      ...clock,
      idleSeconds: 1800,
      pace: 1,
    });
  });

  test("a clock that is asked for replaces all of the game's", () => {
    const untimed = { turnSeconds: 0, bankSeconds: 0, idleSeconds: 30 * 86_400 };
    expect(resolveTerms(game, { turnSeconds: 0 })).toMatchObject(untimed);
  });

  test.each([
    [{ rules: { target: 0 } }, /^rules\.target: /],
    [{ rules: { goal: 3 } }, /^rules\.goal: no such option/],
    [{ rules: null }, /^rules: /],
    [{ seats: 5 }, /^seats: /],
    [{ seats: "2" }, /^seats: /],
    [{ bots: 3 }, /^bots: there are only 2 seats/],
    [{ pace: Number.NaN }, /^pace: /],
    [{ turnSeconds: -1 }, /^turnSeconds: /],
    [{ turnSeconds: 0, bankSeconds: 5 }, /^bankSeconds: a time bank needs turnSeconds/],
    [{ seed: 1 }, /^seed: no such option/],
    [{ unchecked: true }, /^unchecked: no such option/],
    ["text", /^options: /],
  ])("%j is refused by name", (asked, message) => {
    expect(() => resolveTerms(game, asked)).toThrow(message);
  });
});

test("a stored match gets the default of an option that its game has gained since", () => {
  const phases = { play: offering({ pass }) };
  const goal = z.int().default(3);
  const before = tiny({ phases }, { rules: z.object({ goal }) });
  const after = tiny({ phases }, { rules: z.object({ goal, bonus: z.int().default(1) }) });
  const { origin } = Match.create(before, { rules: { goal: 7 } });
  expect(new Match(after, origin).terms.rules).toEqual({ goal: 7, bonus: 1 });
});
