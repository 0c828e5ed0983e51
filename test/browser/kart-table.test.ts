import { playMatch } from "facedown";
import { parseCards } from "facedown/kits/cards";
import { expect, test } from "vitest";
import { advance } from "../../client-demo/games/poker-mario-kart/advance.ts";
import { making, verdict } from "../../client-demo/games/poker-mario-kart/showdown.ts";
import { game } from "../../rooms/poker-mario-kart/rules.ts";

const drawn = ({ pot, round, roundWinners, seats }) => ({
  pot,
  round,
  roundWinners,
  seats: seats.map(({ chips, hand, cardCount, items, effects, rank, won }) => ({
    ...{ chips, cardCount, rank, won },
    hand: hand.toSorted(),
    items: items.toSorted(),
    effects: effects.map(({ id }) => id).toSorted(),
  })),
});

test.each([0, 1, null])("a step's events lead viewer %s to the state after it", async (viewer) => {
  const met = new Set();
  for (let seed = 0; seed < 20; seed++) {
    let before = null;
    await playMatch({
      game,
      seed: `table ${seed}`,
      rules: { anteStep: 5 },
      onStep(match, step) {
        const after = structuredClone(match.view(viewer));
        for (const event of before ? match.events(step, viewer) : []) {
          advance(before, structuredClone(event), after);
          met.add(event.type);
        }
        if (before && after.round > 0) expect(drawn(before)).toEqual(drawn(after));
        before = after;
      },
    });
  }
  expect([...met]).toEqual(expect.arrayContaining(["itemBlocked", "handShuffled", "cardStolen"]));
});

test.each([
  ["5h 5c 4s 4h 6c", "3h 3c Kc 7h 4c", "two pair beats one pair"],
  ["Qh Qc 2s 3h 4c", "9h 9c Ac Kh 4d", "one pair each: queens beat nines"],
  ["9s 9d Ad Kc 5h", "9h 9c Ac Kh 4d", "one pair each, and the kicker decides: five beats four"],
  ["2s 3d 4d 5c 6h", "Ah 2c 3c 4h 5d", "straight each: six beats five"],
  ["As Kd 9d 5c 3h", "Ah Kc 9c 5h 3d", "high card each, and no card is higher"],
])("%s against %s: %s", (winner, loser, said) => {
  expect(verdict(parseCards(winner), parseCards(loser))).toBe(said);
});

test.each([
  ["2s Kd 9d 5c 3h", "Kd"],
  ["5h 6c 4s 5c 4h", "5h 4s 5c 4h"],
  ["2h 9h 4h Jh 7h", "2h 9h 4h Jh 7h"],
])("in %s, what counts is %s", (hand, cards) => {
  expect(making(parseCards(hand))).toEqual(parseCards(cards));
});
