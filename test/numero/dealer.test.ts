import { playMatch, randomBot } from "facedown";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { bot } from "../../rooms/dealer/bot.ts";
import { game } from "../../rooms/dealer/rules.ts";
import { cardSource, centreOf, labels } from "./table.ts";

test("a deal that allows no take is shuffled again, unseen", () => {
  const shuffles = ["1 1 2 2 3 15 15 14 14 13", "5 6 7 8 9 5 1 2 3 4"].map((s) => cardSource()(s));
  const [player] = testMatch(game, { script: { shuffles } }).players;
  expect(labels(player.view.seats[0].hand)).toBe("5 6 7 8 9");
  expect(player.heard("dealt")).toHaveLength(1);
  expect(player.offers.map(({ name }) => name)).toEqual(["take"]);
});

test.each([
  { centre: "6 4", deck: "", result: { winners: [], reason: "cleared", scores: [7] } },
  { centre: "6 4 15", deck: "", result: { winners: [], reason: "stuck", scores: [2] } },
  {
    centre: "6 4",
    deck: "15 14 14 13 13 9",
    result: { winners: [], reason: "stuck", scores: [3] },
  },
])("a last take from $centre, with '$deck' in the deck", ({ centre, deck, result }) => {
  const table = testMatch(game);
  const cards = cardSource();
  const hand = cards("10 1");
  table.arrange((state) => {
    Object.assign(state, { centre: centreOf(centre, cards), deck: cards(deck) });
    state.seats[0].hand = deck ? [...hand, ...cards("1 1 1")] : hand;
  });
  const [player] = table.players;
  player.move("take", { card: hand[0] });
  for (const pile of [0, 1]) player.move("pile", { pile });
  player.move("finish");
  expect(table.match.result).toEqual(result);
  expect(player.view.history).toMatchObject([{ scores: result.scores, won: [3] }]);
});

test.each([
  [12, []],
  [13, [0]],
])("with %i cards won before it, a last take of 2 points gives the winners %j", (won, winners) => {
  const table = testMatch(game);
  const cards = cardSource();
  const hand = cards("10 1");
  table.arrange((state) => {
    Object.assign(state, { centre: centreOf("6 4 15", cards), deck: [] });
    Object.assign(state.seats[0], { hand, won: cards("2 2 2 2 3 3 3 3 5 5 5 5 7").slice(0, won) });
  });
  const [player] = table.players;
  player.move("take", { card: hand[0] });
  for (const pile of [0, 1]) player.move("pile", { pile });
  player.move("finish");
  expect(table.match.result).toEqual({ winners, reason: "stuck", scores: [won + 2] });
});

test("the bot outscores a random player, and both finish", async () => {
  const totals = [0, 0];
  for (let seed = 0; seed < 8; seed++) {
    for (const [index, player] of [bot, randomBot].entries()) {
      const match = await playMatch({ game, bots: [player], rules: { level: 4 }, seed });
      expect(match.brokenInvariants()).toEqual([]);
      totals[index] += match.result.scores[0];
    }
  }
  expect(totals[0]).toBeGreaterThan(totals[1]);
});
