import { playMatch } from "facedown";
import { expect, test } from "vitest";
import { sentenceOf } from "../../client-demo/design/problems.ts";
import { forecast } from "../../client-demo/games/dynasty/forecast.ts";
import { whyNotServed } from "../../client-demo/games/kitchen/words.ts";
import { linesOf } from "../../client-demo/match/lines.ts";
import { bot } from "../../rooms/dynasty/bot.ts";
import { game as dynasty } from "../../rooms/dynasty/rules.ts";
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
  expect(linesOf({ page, info: {} }, history, frame).map(({ text }) => text)).toEqual([
    "Ada bets.",
    "Ada leaves.",
    "Bo sits down.",
    "Bo bets.",
  ]);
});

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

test("where Dynasty's forecast names a result, that is the result", async () => {
  const met = { sure: 0, unsure: 0 };
  for (let seed = 0; seed < 6; seed++) {
    let said = [];
    await playMatch({
      game: dynasty,
      bots: [bot, bot],
      seed: `forecast ${seed}`,
      onStep(match, step) {
        const battles = match.events(step, null).filter(({ type }) => type === "battle");
        for (const { province, attack, defence, fell } of battles) {
          const sure = !said[province].includes("may change");
          met[sure ? "sure" : "unsure"]++;
          if (!sure) continue;
          expect(said[province].replace("nobody", "0")).toMatch(
            new RegExp(`^${attack} against ${defence}: .*it ${fell ? "falls" : "holds"}$`),
          );
        }
        const state = match.view(null);
        if (state.phase !== "attack" || state.question) return;
        const army = (seat, at) =>
          Object.values(state.battlefield).filter(
            (card) => card.seat === seat && card.assigned === at,
          );
        const fronts = [0, 1, 2, 3].map((at) => ({
          attackers: army(state.active, at),
          defenders: army(1 - state.active, at),
        }));
        said = fronts.map((_, at) => forecast(state, fronts, at, true));
      },
    });
  }
  expect(met).not.toMatchObject({ sure: 0 });
  expect(met).not.toMatchObject({ unsure: 0 });
});

const failed = (message, fields) => Object.assign(new Error(message), fields);

test.each([
  [because("match-full"), "Every seat is taken."],
  [
    because("bad-buy-in", { min: 200, max: 2000 }),
    "Bring between 200 and 2000 chips to this table.",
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
