import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { createGame, game } from "../../rooms/poker-mario-kart/rules.ts";
import { TIERS } from "../../schema/poker-mario-kart/catalogue.ts";
import { ANN, BO, position } from "./position.ts";

const TIED = [ANN, "Kh Qc 9d 7s 4h"];

test("a round goes through its phases, and pauses with the showdown in the state", () => {
  const { match, ann, bo, play, draw, hands, log } = position({ deck: "Kd 2c 2d" });
  expect(match.steps[1].phases).toEqual(["ante", "itemRoll", "deal", "itemPlay"]);
  play();
  draw([4, 3], [4]);
  expect(hands()).toEqual(["Ks Qd 9h 2c Kd", "Ah Jc 8d 6s 2d"]);
  expect(log(0)).toEqual([
    "Ann discards 4♠ 7♣ and draws K♦ 2♣.",
    "Bo draws 1 card.",
    "Ann shows K♠ Q♦ 9♥ 2♣ K♦: one pair.",
    "Bo shows A♥ J♣ 8♦ 6♠ 2♦: high card.",
    "Ann takes 10 chips.",
  ]);
  for (const { view } of [ann, bo, match.spectator]) {
    expect(view).toMatchObject({ phase: "showdown", pot: 0, roundWinners: [0] });
    expect(view.seats).toMatchObject([
      { hand: match.state.seats[0].hand, rank: "one pair", won: 10, chips: 105 },
      { hand: match.state.seats[1].hand, rank: "high card", won: 0, chips: 95 },
    ]);
  }
  expect(match.endPause()).toMatchObject({
    phases: ["roundEnd", "ante", "itemRoll", "deal", "itemPlay"],
    roundOver: { winners: [0], scores: [105, 95] },
  });
  expect(ann.view).toMatchObject({ round: 2, pot: 10, roundWinners: [] });
  expect(ann.view.seats[1]).toMatchObject({ hand: [], cardCount: 5, rank: "", won: 0 });
});

describe("choices", () => {
  test("both seats are asked, even with an empty bag", () => {
    const { ann, bo, play } = position({ bags: [[], ["boo", "boo"]] });
    expect(ann.offers[0].args.items).toEqual({ kind: "some", of: [], min: 0, max: 0 });
    expect(bo.offers[0].args.items).toEqual({ kind: "some", of: [0, 1], min: 0, max: 2 });
    play([], []);
    expect(ann.tryMove("draw", { discard: [0, 1, 2, 3] })?.code).toBe("bad-args");
    expect(bo.tryMove("draw", { discard: [0, 1, 2] })).toBeNull();
  });

  test("a player out of time plays nothing and keeps the hand", () => {
    const { match, hands } = position({ bags: [["boo"], ["lightning"]] });
    match.advance(120);
    expect(match.state.phase).toBe("showdown");
    expect(hands()).toEqual([ANN, BO]);
    expect(match.state.seats.map(({ items }) => items)).toEqual([["boo"], ["lightning"]]);
  });

  test("the discards become the deck in the middle of a draw", () => {
    const { match, play, draw, hands } = position({ deck: "2c", onlyDeck: true });
    play();
    draw([0, 1, 2]);
    expect(hands()[0]).toMatch(/^2c .. .. 7c 4s$/);
    expect(match.state.deck).toHaveLength(39);
    expect(match.match.brokenInvariants()).toEqual([]);
  });
});

describe("the item roll", () => {
  /** Ann's roll in round 2, after a tie that leaves her `lead` as it was. */
  function roll(lead, die, options = {}) {
    const table = position({ hands: TIED, deck: "2c", chips: [95 + lead, 95], ...options });
    table.match.script({ dice: [die] });
    table.finishRound();
    return { ...table.ann.heard("rolled").at(-2), bag: table.match.state.seats[0].items };
  }

  test.each([
    [21, 2, "ahead", "common"],
    [21, 3, "ahead", "uncommon"],
    [21, 4, "ahead", "uncommon"],
    [21, 5, "ahead", "rare"],
    [20, 1, "even", "common"],
    [20, 2, "even", "uncommon"],
    [-20, 3, "even", "uncommon"],
    [-20, 4, "even", "rare"],
    [-21, 1, "behind", "uncommon"],
    [-21, 3, "behind", "rare"],
    [-21, 6, "behind", "rare"],
  ])("with a lead of %d, a %d is %s and %s", (lead, die, standing, tier) => {
    const rolled = roll(lead, die);
    expect(rolled).toMatchObject({ die, standing, tier, bag: [rolled.item] });
    expect(TIERS[tier].map(({ id }) => id)).toContain(rolled.item);
  });

  test.each([
    ["common", ["banana-peel", "green-shell"]],
    ["uncommon", ["blooper", "boo", "mushroom", "poison-mushroom", "red-shell"]],
    ["rare", ["golden-mushroom", "lightning", "star"]],
  ])("the %s tier has its items", (tier, ids) => {
    expect(TIERS[tier].map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
  });

  test("Lucky adds 1", () => {
    expect(roll(0, 3, { effects: [["lucky"], []] })).toMatchObject({ bonus: 2, tier: "rare" });
  });

  test("a full bag gains nothing", () => {
    const bag = Array(5).fill("boo");
    expect(roll(0, 6, { bags: [bag, []] })).toMatchObject({ die: 6, item: null, bag });
  });

  test.each([50, -50])("without rubber-banding a lead of %d counts for nothing", (lead) => {
    expect(roll(lead, 3, { variant: createGame({ rubberBanding: false }) }).bonus).toBe(1);
  });
});

describe("chips", () => {
  test.each([
    ["an even pot is halved", 10, [95, 95], [5, 5]],
    ["the odd chip goes to the poorer, in seat 0", 7, [90, 103], [4, 3]],
    ["the odd chip goes to the poorer, in seat 1", 7, [103, 90], [3, 4]],
    ["the odd chip goes to seat 0 if they are level", 7, [95, 95], [4, 3]],
  ])("on a tie %s", (_, pot, chips, shares) => {
    const table = position({ hands: TIED, chips });
    table.match.arrange((state) => Object.assign(state, { pot }));
    table.play();
    table.draw();
    expect(table.ann.heard("potPaid")).toMatchObject([{ winners: [0, 1], shares }]);
    expect(table.chips()).toEqual([chips[0] + shares[0], chips[1] + shares[1]]);
  });

  test("the ante rises by its step", () => {
    const table = position({ rules: { chips: 50, ante: 2, anteStep: 3 } });
    expect(table.chips()).toEqual([48, 48]);
    table.finishRound();
    table.finishRound();
    expect(table.ann.heard("anted").map(({ amount }) => amount)).toEqual([2, 2, 5, 5, 8, 8]);
  });

  test("a short player antes all that they have, and plays on", () => {
    const table = position({ chips: [2, 188] });
    table.finishRound();
    expect(table.match.state).toMatchObject({ pot: 7, over: false, phase: "itemPlay" });
    expect(table.chips()).toEqual([0, 193]);
  });

  test("a player with no chips at the end of a round loses", () => {
    const table = position({ rules: { chips: 5 } });
    expect(table.finishRound().phases).toEqual(["roundEnd", "gameOver"]);
    expect(table.match.match.result).toMatchObject({ winners: [1], scores: [0, 10] });
    expect(table.log(null).at(-1)).toBe("Bo wins the match.");
  });

  test("two players who are all in and tie both play on", () => {
    const table = position({ hands: TIED, rules: { chips: 5 } });
    table.finishRound();
    expect(table.match.state).toMatchObject({ round: 2, over: false });
  });

  test("if both are broke, it is a draw", () => {
    const table = position({ chips: [0, 0] });
    table.match.arrange((state) => Object.assign(state, { pot: 0 }));
    table.finishRound();
    expect(table.match.match.result).toMatchObject({ winners: [], scores: [0, 0] });
  });

  test.each([
    ["chips", 0],
    ["chips", 2 ** 32],
    ["ante", 0],
    ["ante", 1.5],
    ["anteStep", -1],
  ])("%s cannot be %d", (option, value) => {
    expect(() => testMatch(game, { rules: { [option]: value } })).toThrow(option);
  });
});
