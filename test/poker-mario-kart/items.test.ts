import { parseCard } from "facedown/kits/cards";
import { describe, expect, test } from "vitest";
import { createGame } from "../../rooms/poker-mario-kart/rules.ts";
import { TIERS } from "../../schema/poker-mario-kart/catalogue.ts";
import { poison } from "../../schema/poker-mario-kart/effects/poison.ts";
import { giveEffect } from "../../schema/poker-mario-kart/table.ts";
import { ANN, BO, position } from "./position.ts";

const ATTACKS = [
  "banana-peel",
  "green-shell",
  "red-shell",
  "lightning",
  "poison-mushroom",
  "blooper",
  "boo",
];
const picks = [parseCard("8d")];

describe("items that change cards", () => {
  test.each([
    ["Banana Peel", "banana-peel", { picks }, ANN, "Ah Jc Kd 6s 3h"],
    ["Green Shell on a 4", "green-shell", { dice: [4], picks }, ANN, "Ah Jc Kd 6s 3h"],
    ["Green Shell on a 3", "green-shell", { dice: [3] }, ANN, BO],
    ["Red Shell", "red-shell", {}, "Ks Qd 9h 7c Ah", "Kd Jc 8d 6s 3h"],
    ["Lightning", "lightning", {}, ANN, "2c Jc 8d 6s 3h"],
    ["Mushroom", "mushroom", {}, "Ks Qd 9h Kd 9c", BO],
  ])("%s", (_, item, script, ...hands) => {
    const table = position({ bags: [[item], []], deck: "Kd 9c" });
    table.match.script(script);
    table.play();
    expect(table.hands()).toEqual(hands);
    expect(table.ann.view.seats[0].items).toEqual([]);
    expect(table.match.match.brokenInvariants()).toEqual([]);
  });

  test("suits settle which card is highest and which lowest", () => {
    const hands = ["Ks Qd 9h 4d 4c", "Ah As 8d 6s 3h"];
    const table = position({ hands, bags: [["red-shell"], []], deck: "Kd" });
    table.play();
    expect(table.hands()).toEqual(["Ks Qd 9h 4d As", "Ah Kd 8d 6s 3h"]);
  });

  test("a Mushroom that brings nothing better leaves the hand alone", () => {
    const table = position({ bags: [["mushroom"], []], deck: "2c 3d" });
    table.play();
    expect(table.hands()[0]).toBe(ANN);
    expect(table.log(0)).toContain("Mushroom: Ann draws 2♣ 3♦, which is no help.");
  });

  test.each(["mushroom", "lightning", "red-shell"])("%s refills an empty deck", (item) => {
    const table = position({ bags: [[item], []], onlyDeck: true });
    table.play();
    expect(table.match.spectator.heard("deckRefilled")).toHaveLength(1);
    expect(table.match.match.brokenInvariants()).toEqual([]);
  });
});

describe("items that give effects", () => {
  test.each([
    ["poison-mushroom", [[], ["poison"]], 3],
    ["blooper", [[], ["blind"]], 1],
    ["boo", [[], ["cursed"]], 2],
    ["star", [["shield"], []], 1],
    ["golden-mushroom", [["lucky"], []], -1],
  ])("%s", (item, effects, duration) => {
    const table = position({ bags: [[item], []] });
    table.play();
    expect(table.effects()).toEqual(effects);
    expect(table.match.spectator.view.seats.flatMap((seat) => seat.effects)).toMatchObject([
      { duration },
    ]);
  });

  test("one Poison Mushroom costs 9 chips, from the next round on", () => {
    const table = position({ bags: [["poison-mushroom"], []] });
    table.play();
    const lost = [table.match.state.lostChips];
    for (let round = 0; round < 5; round++) {
      table.finishRound();
      lost.push(table.match.state.lostChips);
    }
    expect(lost).toEqual([0, 3, 6, 9, 9, 9]);
    expect(table.ann.heard("chipsLost").map(({ seat }) => seat)).toEqual([1, 1, 1]);
    expect(table.effects()).toEqual([[], []]);
  });

  test("Poisons stack, strike after the ante, and stop at no chips", () => {
    const table = position({ effects: [["poison", "poison"], []], chips: [9, 181] });
    table.finishRound();
    expect(table.ann.heard("chipsLost").map(({ amount }) => amount)).toEqual([3, 1]);
    expect([table.chips()[0], table.match.state.pot]).toEqual([0, 10]);
  });

  test("Cursed replaces the highest card at two showdowns", () => {
    const table = position({ bags: [["boo"], []], deck: "2d" });
    table.play();
    expect(table.hands()[1]).toBe(BO);
    table.draw();
    expect(table.hands()[1]).toBe("2d Jc 8d 6s 3h");
    for (let round = 0; round < 4; round++) table.finishRound();
    expect(table.bo.heard("handChanged")).toMatchObject([{ cause: "cursed" }, { cause: "cursed" }]);
  });

  test.each([
    ["takes a card that pairs", ANN, "9c", "Ks Qd 9h 7c 9c"],
    ["takes a better kicker", ANN, "5c", "Ks Qd 9h 7c 5c"],
    ["leaves an equal card", ANN, "4c", ANN],
    ["does not break a pair", "Ks Qd 9h 4c 4s", "As", "Ks Qd 9h 4c 4s"],
  ])("Lucky %s", (_, hand, deck, after) => {
    const table = position({ hands: [hand, BO], effects: [["lucky"], []], deck });
    table.play();
    table.draw();
    expect(table.hands()[0]).toBe(after);
  });

  test("Lucky lasts, and does not stack", () => {
    const table = position({ bags: [["golden-mushroom", "golden-mushroom"], []] });
    table.play();
    expect(table.log(null)).toContain("Ann already has Lucky.");
    for (let round = 0; round < 4; round++) table.finishRound();
    expect(table.effects()).toEqual([["lucky"], []]);
    expect(table.ann.heard("handChanged")).toHaveLength(4);
  });

  test("Shield and Blind end with the round", () => {
    const table = position({ bags: [["star", "blooper"], []] });
    table.play();
    table.finishRound();
    expect(table.effects()).toEqual([[], []]);
    expect(table.bo.view.seats[1].hand).toHaveLength(5);
  });
});

describe("Shield", () => {
  test.each(ATTACKS)("blocks %s, though the attacker goes first", (item) => {
    const table = position({ bags: [[item], ["star"]] });
    table.play();
    expect(table.hands()).toEqual([ANN, BO]);
    expect(table.effects()).toEqual([[], []]);
    expect(table.ann.view.seats[0].items).toEqual([]);
    expect(table.ann.events.at(-1)).toEqual({ type: "itemBlocked", seat: 0, item, target: 1 });
  });

  test.each([
    ["one blocks the first attack only", ["boo", "blooper"], ["star"], ["blind"]],
    ["two block two", ["boo", "blooper", "poison-mushroom"], ["star", "star"], ["poison"]],
    ["is not used up by its owner's items", [], ["star", "golden-mushroom"], ["shield", "lucky"]],
    ["is not used up by the opponent's boost", ["mushroom"], ["star"], ["shield"]],
  ])("%s", (_, ann, bo, left) => {
    const table = position({ bags: [ann, bo] });
    table.play();
    expect(table.effects()[1]).toEqual(left);
  });
});

describe("the order of items", () => {
  const bags = [
    ["mushroom", "golden-mushroom", "boo"],
    ["golden-mushroom", "mushroom", "star"],
  ];
  const order = (table) =>
    table.ann
      .heard("itemUsed")
      .map(({ seat, item }) => `${seat} ${item}`)
      .join(", ");

  test.each([
    [1, "1 star, 0 golden-mushroom, 0 mushroom, 1 golden-mushroom, 1 mushroom"],
    [2, "1 star, 1 golden-mushroom, 1 mushroom, 0 golden-mushroom, 0 mushroom"],
    [3, "1 star, 0 golden-mushroom, 0 mushroom, 1 golden-mushroom, 1 mushroom"],
  ])("in round %d", (round, expected) => {
    const table = position({ bags });
    while (table.match.state.round < round) table.finishRound();
    table.play([1, 0], [0, 1, 2]);
    expect(order(table)).toBe(expected);
    expect(table.match.state.seats[0].items[0]).toBe("boo");
  });
});

describe("a variant", () => {
  test("plays an item that the rules have never heard of, and Shield blocks it", () => {
    const spiny = {
      id: "spiny",
      name: "Spiny",
      text: "Poisons twice.",
      aim: "opponent",
      use(table, target) {
        giveEffect(table, target, poison);
        giveEffect(table, target, poison);
      },
    };
    const variant = createGame({ tiers: { ...TIERS, common: [spiny] } });
    const table = position({ variant, bags: [["spiny", "spiny"], ["star"]] });
    table.play();
    expect(table.effects()).toEqual([[], ["poison", "poison"]]);
    expect(table.log(null)).toContain("Bo's Shield blocks Ann's spiny.");
  });

  test("cannot have an empty tier", () => {
    expect(() => createGame({ tiers: { ...TIERS, rare: [] } })).toThrow(/"rare" needs/);
  });
});
