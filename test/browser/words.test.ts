import { expect, test } from "vitest";
import { sentenceOf } from "../../client-demo/design/problems.ts";
import { forecast } from "../../client-demo/games/dynasty/forecast.ts";
import { whyNotServed } from "../../client-demo/games/kitchen/words.ts";
import { headline } from "../../client-demo/match/headline.ts";
import { linesOf } from "../../client-demo/match/lines.ts";
import { because } from "../../src/engine/causes.ts";

test("the log names whoever held a seat at the time", () => {
  const page = {
    describe: ({ type, seat }, names) => (type === "bet" ? `${names[seat]} bets.` : undefined),
  };
  const bet = { type: "bet", seat: 0 };
  const events = [
    bet,
    { type: "left", seat: 0, name: "Ada" },
    { type: "sat", seat: 0, name: "Bo" },
    bet,
  ];
  const history = events.map((event, at) => ({ step: at + 500, events: [event] }));
  const frame = { after: { step: 503, seats: [{ name: "Bo" }] }, event: null, seat: null };
  expect(
    linesOf({ page, info: { events: ["bet"] } }, history, frame).map(({ text }) => text),
  ).toEqual(["Ada bets.", "Ada leaves.", "Bo sits down.", "Bo bets."]);
});

test.each([
  [{ type: "warned" }, 30, "before-start", "Ada must play, or forfeit."],
  [{ type: "warned" }, 0, "between-rounds", "Ada has the clock called on them."],
  [{ type: "warned" }, 3600, "before-start", "two turns in a row, and forfeits with a third."],
  [{ type: "warned" }, 3600, "between-rounds", "two turns in a row, and sits out after a third."],
  [{ type: "forfeited" }, 30, "before-start", "Ada forfeits."],
  [{ type: "pauseVoted", pause: true }, 30, "before-start", "Ada wants a pause."],
  [{ type: "pauseVoted", pause: false }, 30, "before-start", "Ada is ready to go on."],
  [{ type: "clocksStopped" }, 30, "before-start", "The clocks stop."],
  [{ type: "clocksStarted" }, 30, "before-start", "The clocks run again."],
  [{ type: "gameOver", reason: "cancelled" }, 30, "before-start", "The match is cancelled."],
])(
  "the log words %j, with %i seconds a turn and seats taken %s",
  (event, turnSeconds, joining, said) => {
    const match = {
      page: { describe() {} },
      info: { joining, events: [] },
      terms: { turnSeconds },
    };
    const history = [{ step: 1, events: [{ seat: 0, ...event }] }];
    const frame = { after: { step: 1, seats: [{ name: "Ada" }] }, event: null, seat: null };
    expect(linesOf(match, history, frame)[0].text).toContain(said);
  },
);

test.each([
  [[], "The plate is empty. Put an order's food on it first."],
  [["bun"], "Not ready to serve: Burger also needs patty."],
  [["bun", "tomato"], "Nobody has ordered bun with tomato. Empty the plate in the bin."],
  [["patty", "bun"], undefined],
])("the kitchen says of a plate with %j: %s", (contents, said) => {
  const orders = [
    { dish: "Green burger", foods: ["bun", "patty", "lettuce"] },
    { dish: "Burger", foods: ["bun", "patty"] },
  ];
  expect(whyNotServed({ contents }, orders)).toBe(said);
});

test.each([
  ["Ash Runner", "", false, "9 force: it falls if undefended"],
  ["Ash Runner", "Court Poet", true, "9 against 1: defenders die, it falls"],
  ["Ash Runner", "Marsh Sentry", true, "9 against 1, but Marsh Sentry may change that"],
  ["Twin Sabres", "", false, "9 against nobody, but Twin Sabres may change that"],
  ["Twin Sabres", "", true, "9 against nobody: it falls"],
])(
  "Dynasty's forecast for %s against %j, declared %s, is: %s",
  (attacker, defender, declared, said) => {
    const attackers = [{ id: 1, name: attacker, force: 9 }];
    const defenders = defender ? [{ id: 2, name: defender, force: 1 }] : [];
    const state = {
      active: 0,
      seats: [{}, { strength: 7 }],
      battlefield: [...attackers, ...defenders],
    };
    expect(forecast(state, [{ attackers, defenders }], 0, declared)).toBe(said);
  },
);

test.each([
  [[1], 1, "You win!"],
  [[1], 0, "Bo wins"],
  [[0, 1], 1, "You and Ada share the win"],
  [[0, 1], null, "Ada and Bo share the win"],
  [[], 0, "A draw"],
])("with winners %j, seat %s is told: %s", (winners, seat, said) => {
  const seats = [{ name: "Ada" }, { name: "Bo" }];
  expect(headline({ after: { winners, seats, ending: "finished" }, seat })).toBe(said);
});

const failed = (message, fields) => Object.assign(new Error(message), fields);

test.each([
  [because("match-full"), "Every seat is taken."],
  [
    because("bad-buy-in", { min: 200, max: 2000 }),
    "Bring between 200 and 2,000 chips to this table.",
  ],
  [
    because("past-limit", { limit: "messagesPerSecond", max: 20, problem: "Too much chat" }),
    "Wait a moment",
  ],
  [failed('room "x" not found', { code: 522 }), "There is no such match."],
  [failed("Too poor", { code: 409, data: { code: "no-refill" } }), "only once a day"],
  [{ code: "bad-args", message: "to: must be from 20 to 90." }, "That did not work"],
  [{ code: "bad-args", message: "Only a die can be rolled." }, "Only a die can be rolled."],
  [new TypeError("Failed to fetch"), "The server cannot be reached."],
])("a player is told of problem %# in their own words: %j", (problem, said) => {
  expect(sentenceOf(problem)).toContain(said);
});

test("the log names someone who was moved to a free seat when the host started", () => {
  const page = { describe: ({ type, seat }, names) => (type === "bet" ? names[seat] : "") };
  const events = [
    { type: "sat", seat: 0, name: "Ada" },
    { type: "sat", seat: 1, name: "Bo" },
    { type: "left", seat: 0, name: "Ada" },
    { type: "bet", seat: 0 },
  ];
  const frame = { after: { step: 1, seats: [{ name: "Bo" }] }, event: null, seat: null };
  const listed = { page, info: { joining: "before-start" } };
  expect(linesOf(listed, [{ step: 1, events }], frame).map(({ text }) => text)).toEqual(["Bo"]);
});
