import { Match, playMatch, randomBot } from "facedown";
import { cardsText } from "facedown/kits/cards";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { bot } from "../../rooms/holdem/bot.ts";
import { game } from "../../rooms/holdem/rules.ts";
import { narrate } from "../../schema/holdem/narrate.ts";
import { each, finish, offered, play, RANKED, tableOf } from "./sitting.ts";

const DEEP = [100, 100, 100];
const TO_THE_SHOWDOWN = `0 call, 1 call, 2 check${", 1 check, 2 check, 0 check".repeat(3)}`;
const handsSeenBy = ({ view }) => view.seats.map(({ hand }) => cardsText(hand));

test.each([
  [
    "a short stack wins the main pot only",
    { ...RANKED, stacks: [100, 1000, 1000] },
    "0 raise 100, 1 call, 2 call, 1 raise 200, 2 call",
    [300, 1100, 700],
  ],
  [
    "everyone who paid into the side pot folds, but the last",
    { ...RANKED, stacks: [10, 100, 100] },
    "0 raise 10, 1 raise 30, 2 call, 1 fold",
    [30, 70, 110],
  ],
  ["an uncalled bet goes back", { stacks: DEEP }, "0 raise 40, 1 fold, 2 fold", [103, 99, 98]],
  [
    "both play the board",
    { stacks: [50, 50], hands: ["Td Js", "3s 3d"], board: "6c Qc Ad 6s Ac" },
    "0 raise 10, 1 call",
    [50, 50],
  ],
  ["everyone pays an ante", { ...RANKED, stacks: DEEP, ante: 3 }, "", [110, 95, 95]],
  [
    "the big blind pays the ante",
    { ...RANKED, stacks: DEEP, ante: 3, antePaidBy: "bigBlind" },
    "",
    [107, 98, 95],
  ],
  ["the blinds leave nobody a move", { ...RANKED, stacks: [1, 1] }, "", [2, 0]],
  ["there is no small blind", { stacks: DEEP, smallBlind: 0 }, "0 fold, 1 fold", DEEP],
  [
    "stacks pass 32 bits",
    { ...RANKED, stacks: [1e12, 1e12], maxBuyIn: 1e12 },
    "0 raise 1000000000000, 1 call",
    [2e12, 0],
  ],
])("%s", (_, position, script, stacks) => {
  const table = finish(play(tableOf(position), script));
  expect([each(table, "chips"), table.state.pot]).toEqual([stacks, 0]);
});

test("a short all-in does not reopen the betting", () => {
  const table = tableOf({ stacks: [100, 19, 100, 16] });
  const [caller] = play(table, "3 raise 16, 0 call, 1 raise 19, 2 call").players;
  expect(offered(caller)).toEqual(["call", "fold"]);
  expect(caller.tryMove("raise", { to: 40 })?.code).toBe("unknown-move");
});

test.each([3, 101, 4.5, "4", undefined])("a raise to %j is refused", (to) => {
  expect(play(tableOf({ stacks: DEEP })).toMove.tryMove("raise", { to })).toEqual(
    expect.objectContaining({ message: '"to" must be a whole number from 4 to 100.' }),
  );
});

describe("the options", () => {
  test("by default, two can sit down and play, 100 big blinds deep", () => {
    const table = testMatch(game, { players: 2 });
    expect(table.match.terms).toMatchObject({ seats: 6, turnSeconds: 30, bankSeconds: 60 });
    expect(table.players.map(offered)).toEqual([["postBlind"], ["postBlind"]]);
    expect(each(table, "owes")).toEqual([5, 10, 0, 0, 0, 0]);
    expect(each(play(table), "chips")).toEqual([995, 990, 0, 0, 0, 0]);
  });

  test("blinds can post themselves", () => {
    const table = testMatch(game, { players: 2, rules: { autoBlinds: true } });
    expect(table.state).toMatchObject({ phase: "preflop", pot: 15 });
  });

  test.each([
    [{ smallBlind: 11 }, "rules.smallBlind: must not be more than bigBlind"],
    [{ minBuyIn: 2001 }, "rules.minBuyIn: must not be more than maxBuyIn"],
    [{ bigBlind: 2001 }, "rules.bigBlind: must not be more than maxBuyIn"],
    [{ ante: 1991 }, "rules.ante: together with bigBlind, must not be more than maxBuyIn"],
    [{ ante: 1991, antePaidBy: "bigBlind" }, "rules.ante: together with bigBlind"],
    [{ ante: 0.5 }, "rules.ante"],
    [{ rake: 1 }, "rules.rake: no such option"],
  ])("%j is refused", (rules, message) => {
    expect(() => testMatch(game, { rules })).toThrow(message);
  });
});

test("a table that was stored with blinds above its largest buy-in still plays", () => {
  const { origin } = Match.create(game, { bots: 2, version: 1 });
  const rules = { ...origin.terms.rules, bigBlind: 5000 };
  const match = new Match(game, { ...origin, terms: { ...origin.terms, rules } });
  match.apply({ type: "bots" });
  expect(each(match, "owes").slice(0, 2)).toEqual([5, 2000]);
});

describe("what people see", () => {
  test("a player sees their own cards, and how many the others have", () => {
    const { players, spectator } = play(tableOf({ ...RANKED, stacks: DEEP }), "0 fold");
    expect(handsSeenBy(players[1])).toEqual(["", "Ks Kh", ""]);
    expect(handsSeenBy(spectator)).toEqual(["", "", ""]);
    expect(players[1].heard("hole").map(({ seat }) => seat)).toEqual([1]);
    expect(spectator.heard("hole")).toEqual([]);
    expect(spectator.view).not.toHaveProperty("table");
    expect(spectator.view).toMatchObject({
      pot: 3,
      button: 0,
      smallBlindSeat: 1,
      bigBlindSeat: 2,
      active: 1,
      seats: [
        { cardCount: 0, folded: true, bet: 0 },
        { cardCount: 2, folded: false, bet: 1, owes: 1 },
        { cardCount: 2, folded: false, bet: 2, owes: 0 },
      ],
    });
  });

  test("an all-in is run out street by street, face up, and the winners stay on show", () => {
    const table = tableOf({ ...RANKED, stacks: [10, 50, 50] });
    const { spectator } = play(table, "0 raise 10, 1 raise 50, 2 call");
    expect(handsSeenBy(spectator)).toEqual(RANKED.hands);
    expect(each(table, "allIn")).toEqual([true, true, true]);
    expect(spectator.view.pots).toEqual([
      { amount: 30, seats: [1, 2, 0] },
      { amount: 80, seats: [1, 2] },
    ]);
    for (const cards of [0, 3, 4, 5]) {
      expect(spectator.view).toMatchObject({ board: { length: cards }, awards: [] });
      table.advance(1.5);
    }
    expect(
      spectator.view.awards.map((won) => [won.pot, won.seat, won.amount, cardsText(won.cards)]),
    ).toEqual([
      [0, 0, 30, "7c 8d 9h As Ah"],
      [1, 1, 80, "7c 8d 9h Ks Kh"],
    ]);
    table.advance(4.5);
    expect(spectator.heard("roundOver").at(-1).winners).toEqual([0, 1]);
    expect(spectator.view).toMatchObject({ phase: "blinds", board: [], awards: [] });
    expect(handsSeenBy(spectator)).toEqual(["", "", ""]);
  });

  test("a mucked hand loses unseen, even the best", () => {
    const table = play(tableOf({ ...RANKED, stacks: DEEP }), TO_THE_SHOWDOWN);
    play(table, "1 show, 2 muck, 0 muck");
    expect(handsSeenBy(table.spectator)).toEqual(["", "Ks Kh", ""]);
    expect(table.spectator.heard("show")).toHaveLength(1);
    expect(each(table, "chips")).toEqual([98, 104, 98]);
  });

  test("each event has a sentence", () => {
    const table = tableOf({ ...RANKED, stacks: [11, 2000, 100], ante: 1 });
    play(table, "0 raise 10, 1 call, 2 call, 1 check, 2 raise 5, 1 raise 1500, 2 fold");
    const nameOf = (seat) => table.state.seats[seat].name;
    const told = finish(table).players[0].events.flatMap((event) => narrate(event, nameOf) ?? []);
    expect(told.join(" ")).toBe(
      "Hand 1: Ann has the button. The hand is called off, as Ann did not post the blind. " +
        "Hand 2: Ann has the button. Bob posts the small blind of 1. " +
        "Cy posts the big blind of 2. Bob pays an ante of 1. Cy pays an ante of 1. " +
        "Ann pays an ante of 1. Cards are dealt to 3 players. You are dealt As Ah. " +
        "Ann raises to 10 and is all in. Bob calls 9. Cy calls 8. The pot is 33. " +
        "The flop is 2c 3d 7c. Bob checks. Cy bets 5. Bob raises to 1,500. Cy folds. " +
        "Bob takes back 1,495. The pot is 43. Bob shows Ks Kh. Ann shows As Ah. " +
        "The turn is 8d. The river is 9h. " +
        "Ann wins 33 from the main pot with one pair (7c 8d 9h As Ah). " +
        "Bob wins 10 from side pot 1 with one pair (7c 8d 9h Ks Kh).",
    );
  });
});

describe("when time runs out", () => {
  test("a player folds to a bet, checks if it is free, and then sits out", () => {
    const table = play(tableOf({ stacks: DEEP }));
    table.advance(89);
    expect(each(table, "folded")).toEqual([false, false, false]);
    table.advance(1);
    play(table, "1 call").advance(90);
    expect(table.state.phase).toBe("flop");
    expect(each(table, "folded")).toEqual([true, false, false]);
    expect(each(table, "status")).toEqual(["away", "playing", "away"]);
  });

  test("at the showdown, a hand is mucked only if it is beaten", () => {
    const table = play(tableOf({ ...RANKED, stacks: DEEP }), TO_THE_SHOWDOWN);
    for (const seat of [1, 2, 0]) table.seat(seat).timeOut();
    expect(handsSeenBy(table.spectator)).toEqual(["As Ah", "Ks Kh", ""]);
    expect(each(table, "chips")).toEqual([104, 98, 98]);
  });
});

test.each([
  ["chips are conserved", (state) => state.seats[0].chips++],
  ["the pot is the bets and the pots", (state) => state.seats[0].bet++],
  ["cards are distinct", (state) => state.board.push(state.seats[0].hand[0])],
])("the invariant that %s can fail", (name, tamper) => {
  const table = play(tableOf({ stacks: DEEP }));
  expect(table.match.brokenInvariants()).toEqual([]);
  table.arrange(tamper);
  expect(table.match.brokenInvariants()).toEqual([name]);
});

test("the bot makes only legal moves, and takes chips from random players", async () => {
  let won = 0;
  await playMatch({
    game,
    bots: [bot, randomBot, bot, randomBot],
    seed: 1,
    rounds: 150,
    onStep(_, { payments }) {
      for (const { kind, seat, amount } of payments) {
        if (kind === "result" && seat % 2 === 0) won += amount;
      }
    },
  });
  expect(won).toBeGreaterThan(0);
});
