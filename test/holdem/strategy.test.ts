import { parseCards } from "facedown/kits/cards";
import { expect, test } from "vitest";
import { decide } from "../../rooms/holdem/strategy.ts";
import { holeCards, potTotal } from "../../rooms/holdem/table/index.ts";
import { dealHand, randomMove, seeded, shuffled, stacksAt, tableWith } from "./dealer.ts";

const bot = (legal, random, table, seat) => {
  if (legal.show) return { type: "show" };
  const { board, players } = table.hand;
  const spot = {
    hole: holeCards(table, seat),
    board,
    pot: potTotal(table),
    bet: players.find((player) => player.seat === seat).bet,
    toCall: legal.call?.amount ?? 0,
    raise: legal.raise,
    bigBlind: table.stakes.bigBlind,
    opponents: players.filter(({ out }) => !out).length - 1,
  };
  return decide(spot, random);
};
const caller = (legal) => ({ type: ["show", "check", "call"].find((type) => legal[type]) });

/** Plays hands 50 big blinds deep. An illegal move throws. */
function sitting(players, hands) {
  const random = seeded(7);
  return Array.from({ length: hands }, (_, hand) => {
    const table = tableWith(players.map(() => 100));
    return dealHand(table, shuffled(random), hand % players.length).finish((legal, seat) =>
      players[seat](legal, random, table, seat),
    );
  });
}

/** How many standard errors above breaking even seat 0 came out. */
function edge(games) {
  const gains = games.map(({ table }) => stacksAt(table)[0] - 100);
  const mean = gains.reduce((a, b) => a + b) / gains.length;
  const squares = gains.reduce((total, gain) => total + (gain - mean) ** 2, 0);
  return (mean * gains.length) / Math.sqrt(squares);
}

test.each([
  ["five random players", [bot, ...Array(5).fill(randomMove)], 2000],
  ["a player who always calls", [bot, caller], 600],
])("it clearly beats %s", (_, players, hands) => {
  expect(edge(sitting(players, hands))).toBeGreaterThan(3);
});

test("a random player has no such edge", () => {
  expect(edge(sitting([randomMove, randomMove], 2000))).toBeLessThan(3);
});

test("among themselves, bots see flops and showdowns, and go all in now and then", () => {
  const games = sitting(Array(6).fill(bot), 400);
  const share = (happened) => games.filter(happened).length / games.length;
  const allIn = share(({ table }) => stacksAt(table).includes(0));
  expect(share((game) => game.all("board").length > 0)).toBeGreaterThan(0.4);
  expect(share((game) => game.all("show").length > 0)).toBeGreaterThan(0.15);
  expect(allIn).toBeGreaterThan(0.02);
  expect(allIn).toBeLessThan(0.15);
});

test.each([
  ["raises aces", "As Ah", "", { toCall: 6, pot: 9 }, "raise"],
  ["calls all in with kings", "Ks Kh", "", { toCall: 100, pot: 103, raise: undefined }, "call"],
  ["folds seven-two to a raise", "7s 2h", "", { toCall: 6, pot: 9 }, "fold"],
  ["checks it for free", "7s 2h", "", { toCall: 0, bet: 2, pot: 4 }, "check"],
  ["bets the nuts", "As Ks", "Qs Js Ts", { toCall: 0, pot: 12 }, "raise"],
  ["folds a missed draw", "5s 4s", "Ks Qs 9d Jh 2c", { toCall: 12, pot: 24 }, "fold"],
  [
    "calls when the board is the nuts",
    "2c 3d",
    "As Ks Qs Js Ts",
    { toCall: 50, pot: 60, raise: undefined },
    "call",
  ],
])("it %s", (_, hole, board, price, type) => {
  const cards = { hole: parseCards(hole), board: parseCards(board) };
  const spot = {
    bet: 0,
    bigBlind: 2,
    opponents: 1,
    raise: { min: 24, max: 100 },
    ...cards,
    ...price,
  };
  for (let seed = 1; seed <= 20; seed++) expect(decide(spot, seeded(seed)).type).toBe(type);
});
