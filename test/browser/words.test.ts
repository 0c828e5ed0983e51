import { playMatch } from "facedown";
import { expect, test } from "vitest";
import { forecast } from "../../client-demo/games/dynasty/forecast.ts";
import { whyNotServed } from "../../client-demo/games/kitchen/words.ts";
import { linesOf } from "../../client-demo/match/lines.ts";
import { bot } from "../../rooms/dynasty/bot.ts";
import { game as dynasty } from "../../rooms/dynasty/rules.ts";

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
  expect(Math.min(met.sure, met.unsure)).toBeGreaterThan(0);
});
