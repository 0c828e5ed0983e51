import { rankHand } from "facedown/kits/cards";
import fc from "fast-check";
import { expect, test } from "vitest";
import { potTotal, sitDown, standUp } from "../../rooms/holdem/table/index.ts";
import { dealHand, randomMove, seeded, shuffled, stacksAt, tableWith } from "./dealer.ts";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const tables = fc.record({
  stacks: fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 2, maxLength: 10 }),
  smallBlind: fc.integer({ min: 1, max: 4 }),
  bigBlind: fc.integer({ min: 4, max: 7 }),
  ante: fc.constantFrom(0, 0, 1, 3),
  antePaidBy: fc.constantFrom("everyone", "bigBlind"),
  seed: fc.integer(),
});

/** Mostly calls, so that hands reach the showdown. */
const loosely = (random) => (legal) => {
  const passive = ["check", "call"].find((type) => legal[type]);
  return passive && random() < 0.6 ? { type: passive } : randomMove(legal, random);
};

/**
 * The stacks, worked out with no pots at all: everyone's first chip goes to the best hand that put
 * in a first chip, then everyone's second, and so on. Chips with the same winners are split as one.
 */
function chipByChip(game, before) {
  const seats = game.all("dealt")[0].seats;
  const board = game.all("board").flatMap(({ cards }) => cards);
  const gone = [...game.all("fold"), ...game.all("muck")].map(({ seat }) => seat);
  const stacks = [...before];
  const put = before.map(() => 0);
  let dead = 0;
  for (const { type, seat, amount } of game.happenings) {
    if (!["ante", "smallBlind", "bigBlind", "call", "bet", "raise"].includes(type)) continue;
    stacks[seat] -= amount;
    if (type === "ante" && game.table.stakes.antePaidBy === "bigBlind") dead += amount;
    else put[seat] += amount;
  }
  const strength = (seat) =>
    board[4] >= 0 ? rankHand([...board, ...game.hole[seat]]).strength : 0;
  const owed = new Map();
  for (let chip = 1; chip <= Math.max(...put); chip++) {
    const payers = seats.filter((seat) => put[seat] >= chip);
    const live = payers.filter((seat) => !gone.includes(seat));
    const best = Math.max(...live.map(strength));
    const winners = live.filter((seat) => strength(seat) === best).join();
    owed.set(winners, (owed.get(winners) ?? 0) + payers.length + (chip === 1 ? dead : 0));
  }
  for (const [key, amount] of owed) {
    const winners = key.split(",");
    for (let chip = 0; chip < amount; chip++) stacks[winners[chip % winners.length]]++;
  }
  return stacks;
}

test("the pots agree with a count made chip by chip", () => {
  const seen = { manyPots: 0, splits: 0, mucks: 0 };
  const property = fc.property(tables, ({ stacks, seed, ...stakes }) => {
    const random = seeded(seed);
    // Without the low cards there are many more ties.
    const deck = shuffled(random).filter((card) => card >= 24);
    const game = dealHand(tableWith(stacks, stakes), deck).finish(loosely(random));
    const expected = chipByChip(game, stacks);
    expect(stacksAt(game.table)).toEqual(expected);
    seen.manyPots += Number(game.all("won").length >= 3);
    seen.splits += Number(game.all("won").some(({ shares }) => shares.length > 1));
    seen.mucks += game.all("muck").length;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(20);
});

test("as players come and go, chips are kept, the state is JSON and the big blind moves on", () => {
  const property = fc.property(tables, ({ stacks, seed, ...stakes }) => {
    const random = seeded(seed);
    const table = tableWith(stacks, stakes);
    let chips = sum(stacks);
    let lastBigBlind = null;
    for (let round = 0; round < 12; round++) {
      table.seats.forEach(({ taken }, seat) => {
        if (random() > 0.3) return;
        if (!taken) sitDown(table, seat, 40);
        chips += taken ? -standUp(table, seat) : 40;
      });
      if (stacksAt(table).filter(Boolean).length < 2) continue;
      const { hand } = dealHand(table, shuffled(random)).finish((legal) => {
        expect(sum(stacksAt(table)) + potTotal(table)).toBe(chips);
        if (random() < 0.1) expect(JSON.parse(JSON.stringify(table))).toStrictEqual(table);
        return loosely(random)(legal);
      });
      expect(hand.bigBlindSeat).not.toBe(lastBigBlind);
      lastBigBlind = hand.bigBlindSeat;
    }
    expect(sum(stacksAt(table))).toBe(chips);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});
