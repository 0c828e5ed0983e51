import { playMatch } from "facedown";
import { parseCards } from "facedown/kits/cards";
import { expect, test } from "vitest";
import { advance } from "../../client-demo/games/holdem/advance.ts";
import { placeOf } from "../../client-demo/games/holdem/places.ts";
import { raiseSizes } from "../../client-demo/games/holdem/sizes.ts";
import { handName } from "../../client-demo/games/holdem/words.ts";
import { game } from "../../rooms/holdem/rules.ts";

const drawn = ({ pot, board, button, awards, seats }) => ({
  ...{ pot, board, button, awards },
  seats: seats.map(({ chips, bet, hand, cardCount, folded, allIn, shown }) => ({
    ...{ chips, bet, hand, cardCount, folded, allIn, shown },
  })),
});

test.each([
  [0, {}],
  [null, { ante: 2, autoBlinds: true }],
])("a step's events lead viewer %s to the state after it, under %o", async (viewer, rules) => {
  const met = new Set();
  let before = null;
  await playMatch({
    game,
    seed: "table",
    rules,
    seats: 4,
    rounds: 40,
    onStep(match, step) {
      const after = structuredClone(match.view(viewer));
      for (const event of before ? match.events(step, viewer) : []) {
        advance(before, structuredClone(event), after);
        met.add(event.pots > 1 ? "side pot" : event.type);
      }
      if (before && after.round > 0) expect(drawn(before)).toEqual(drawn(after));
      before = after;
    },
  });
  expect([...met]).toEqual(expect.arrayContaining(["returned", "side pot", "roundOver"]));
});

test.each([
  ["Ah Kh Qh Jh Th", "Royal flush"],
  ["Ah 2h 3h 4h 5h", "Straight flush, five high"],
  ["6h 6s 6d 6c Ah", "Four sixes"],
  ["Kh Ks 5d 5c 5h", "Full house, fives over kings"],
  ["Ad 5d 4d 3d 7d", "Flush, ace high"],
  ["Ah 2c 3h 4h 5h", "Straight, five high"],
  ["Ah Kc Qh Jh Th", "Straight, ace high"],
  ["2h 2s 2d Kc Ah", "Three twos"],
  ["4h 4s Jd Jc Ah", "Two pair, jacks and fours"],
  ["Th Ts Ad 3c 2h", "Pair of tens"],
  ["Qh 9s 7d 3c 2h", "High card, queen"],
])("%s is called %s", (cards, name) => {
  expect(handName(parseCards(cards))).toBe(name);
});

test.each([
  ["first to act at 5/10", 15, { bet: 0, owes: 10 }, 35],
  ["the small blind", 15, { bet: 5, owes: 5 }, 30],
  ["the first bet into 100", 100, { bet: 0, owes: 0 }, 100],
  ["facing 50 into 100", 150, { bet: 0, owes: 50 }, 250],
])("a pot-sized raise for %s", (_, pot, player, amount) => {
  expect(raiseSizes({ min: 20, max: 900 }, pot, player)).toContainEqual({ label: "Pot", amount });
});

test.each([2, 3, 4, 5, 6, 7, 8, 9, 10])("%i seats go clockwise from the viewer", (seats) => {
  const places = Array.from({ length: seats }, (_, after) => {
    const { row, side } = placeOf((after + 1) % seats, 1, seats);
    return side === "left" ? row : 10 - row;
  });
  expect(places[0]).toBe(0);
  expect(places).toEqual([...new Set(places)].sort((a, b) => a - b));
});
