import { cardsText, parseCard } from "facedown/kits/cards";
import { describe, expect, test } from "vitest";
import { ANN, BO, position } from "./position.ts";

/** All that a viewer gets while the items resolve and the cards are drawn, up to the showdown. */
function received(viewer, options) {
  const { match, play, draw } = position(options);
  const resolved = match.match.events(play(), viewer);
  const view = match.match.view(viewer);
  const offers = match.match.turn(viewer)?.offers;
  const drawn = match.match.events(draw([0, 1], [2]), viewer);
  const beforeShowdown = drawn.slice(
    0,
    drawn.findIndex(({ type }) => type === "shown"),
  );
  return { resolved, view, offers, beforeShowdown };
}

test("a hand is its owner's alone, and the deck is nobody's", () => {
  const { match, ann, bo } = position();
  const hands = ({ view }) => view.seats.map(({ hand }) => cardsText(hand));
  expect([ann, bo, match.spectator].map(hands)).toEqual([
    [ANN, ""],
    ["", BO],
    ["", ""],
  ]);
  expect(ann.heard("dealt").map((event) => "cards" in event)).toEqual([true, false]);
  expect(match.spectator.heard("dealt").map((event) => "cards" in event)).toEqual([false, false]);
  expect(Object.keys(ann.view)).not.toContain("deck");
  expect(Object.keys(ann.view)).not.toContain("discards");
});

test("a player who resigns shows no cards", () => {
  const { ann, bo } = position();
  ann.act("resign");
  expect(bo.view).toMatchObject({ over: true, seats: [{ hand: [] }, {}] });
});

describe("whether a Mushroom and Lucky helped", () => {
  const outcomes = (viewer, effects) =>
    ["Kd Kh 2c 2d 2h Kc", "2c 3d 5c 5d 2h 2s"].map((deck) =>
      received(viewer, { bags: [["mushroom"], []], effects: [effects, ["blind"]], deck }),
    );

  test.each([
    ["the opponent", 1, ["lucky"]],
    ["a spectator", null, ["lucky"]],
    ["a Blind owner", 0, ["lucky", "blind"]],
  ])("is kept from %s", (_, viewer, effects) => {
    const [helped, didNot] = outcomes(viewer, effects);
    expect(helped).toEqual(didNot);
  });

  test("is told to an owner who can see", () => {
    const [helped, didNot] = outcomes(0, ["lucky"]);
    expect(helped.resolved).not.toEqual(didNot.resolved);
    expect(helped.beforeShowdown.at(-1)).not.toEqual(didNot.beforeShowdown.at(-1));
  });
});

describe("Blind", () => {
  test.each([
    ["after", ["blooper", "banana-peel", "lightning", "red-shell", "boo"]],
    ["before", ["banana-peel", "lightning", "red-shell", "boo", "blooper"]],
  ])("hides what items did %s the Blooper, the draw, Cursed and Lucky", (_, attacks) => {
    const bags = [attacks, ["mushroom", "golden-mushroom", "red-shell"]];
    const one = received(1, { bags, deck: "2c 2d" });
    const other = received(1, { bags, hands: ["2h 3s 5d Tc Td", "Qs Qh 4d 4c 9s"], deck: "Ac 7d" });
    expect(one).toEqual(other);
    expect(one.view.seats[1]).toMatchObject({ hand: [], cardCount: 5 });
    expect(one.beforeShowdown.map(({ cause }) => cause)).toEqual([
      undefined,
      undefined,
      "cursed",
      "lucky",
    ]);
  });

  test("shuffles the hand once every item has resolved, and shows it at the showdown", () => {
    const { match, bo, play, draw, log } = position({ bags: [["blooper", "lightning"], []] });
    match.script({ shuffles: [["3h", "2c", "6s", "Jc", "8d"].map(parseCard)] });
    play();
    expect(log(1).at(-1)).toBe("Bo's hand is shuffled face down.");
    draw();
    expect(cardsText(bo.view.seats[1].hand)).toBe("3h 2c 6s Jc 8d");
  });
});

describe("the card that a Red Shell takes", () => {
  const [named, unnamed] = ["Ann takes A♥ from Bo.", "Ann takes the highest card from Bo."];

  test.each([
    ["both players see it", ["red-shell"], [], named, named],
    ["a Blind victim does not", ["red-shell", "blooper"], [], named, unnamed],
    ["a Blind thief does not", ["red-shell"], ["blooper"], unnamed, named],
    ["two Blind players do not", ["blooper", "red-shell"], ["blooper"], unnamed, unnamed],
  ])("%s", (_, annBag, boBag, toAnn, toBo) => {
    const { play, log } = position({ bags: [annBag, boBag], deck: "Kd" });
    play();
    const theft = (viewer) => log(viewer).filter((line) => line.includes(" takes "));
    expect([0, 1, null].flatMap(theft)).toEqual([toAnn, toBo, unnamed]);
    expect(log(0).join()).not.toContain("K♦");
    expect(log(1).join()).not.toContain("4♠");
    expect(log(null).join()).not.toMatch(/[♣♦♥♠]/);
  });
});
