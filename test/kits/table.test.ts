import {
  addCards,
  addZone,
  concealCard,
  dealCards,
  drawCards,
  findCard,
  getZone,
  moveCard,
  newTable,
  removeCard,
  removeZone,
  showCard,
  shuffleZone,
  viewTable,
} from "facedown/kits/table";
import fc from "fast-check";
import { expect, test } from "vitest";

const reverse = { shuffle: (items) => items.toReversed() };

function setUp(faces = "a b c d e") {
  const table = newTable();
  const deck = addZone(table, { name: "deck" });
  const felt = addZone(table, { name: "felt", openTo: "everyone" });
  const hands = [0, 1].map((owner) => addZone(table, { name: "hand", owner, openTo: "owner" }));
  const row = addZone(table, { name: "row", owner: 0, openTo: "everyone", faceUp: false });
  addCards(table, deck, faces.split(" "));
  /** What seat 0, seat 1 and a spectator see of a zone. */
  const seen = (zone) =>
    [0, 1, null].map((viewer) => {
      const { cards, count } = viewTable(table, viewer)[table.zones.indexOf(zone)];
      return `${count}:${cards.map((card) => card.face ?? "?").join("")}`;
    });
  return { table, deck, felt, hands, row, seen };
}

test("a deck shows a count, a hand shows to its owner, and a face-down card to nobody", () => {
  const { table, deck, felt, hands, row, seen } = setUp();
  for (const zone of [hands[0], row, felt]) drawCards(table, deck, zone);
  expect(seen(deck)).toEqual(["2:", "2:", "2:"]);
  expect(seen(hands[0])).toEqual(["1:e", "1:", "1:"]);
  expect(seen(row)).toEqual(["1:?", "1:?", "1:?"]);
  expect(seen(felt)).toEqual(["1:c", "1:c", "1:c"]);
});

test("a peek shows one seat, a reveal shows all, and a shuffle ends both", () => {
  const { table, deck, row, seen } = setUp();
  const [card] = drawCards(table, deck, row);
  showCard(card, 1);
  expect(seen(row)).toEqual(["1:?", "1:e", "1:?"]);
  concealCard(card);
  expect(seen(row)).toEqual(["1:?", "1:?", "1:?"]);
  showCard(deck.cards[3], "everyone");
  showCard(deck.cards[0], 0);
  expect(seen(deck)).toEqual(["4:ad", "4:d", "4:d"]);
  shuffleZone(table, deck, reverse);
  expect(seen(deck)).toEqual(["4:", "4:", "4:"]);
});

test("a shared zone that is open to its owner is not open to spectators", () => {
  const { table, deck, seen } = setUp();
  const box = addZone(table, { name: "box", openTo: "owner" });
  drawCards(table, deck, box);
  expect(seen(box)).toEqual(["1:", "1:", "1:"]);
});

test("a card keeps its id while in sight, and the id goes stale when it enters a hand", () => {
  const { table, deck, felt, hands, row } = setUp();
  const [{ id }] = drawCards(table, deck, felt, 1, { x: 3, angle: 90 });
  expect(moveCard(table, id, row)).toMatchObject({ id, x: 3, angle: 90, faceUp: false });
  expect(moveCard(table, id, hands[0])).toMatchObject({ face: "e", x: 0, angle: 0 });
  expect([findCard(table, id), moveCard(table, id, felt), removeCard(table, id)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("nobody can tell which card of a hand was played face down", () => {
  const play = (index, viewer) => {
    const { table, deck, felt, hands, row } = setUp();
    const [known] = drawCards(table, deck, felt, 1, { angle: 90 });
    drawCards(table, deck, hands[0]);
    moveCard(table, known.id, hands[0]);
    moveCard(table, hands[0].cards[index].id, row);
    return viewTable(table, viewer);
  };
  expect(play(0, 1)).toEqual(play(1, 1));
  expect(play(0, 0)).not.toEqual(play(1, 0));
});

test("no id, position or peek follows a card through a shuffle", () => {
  const after = (order, faceUp = false) => {
    const { table, deck, row } = setUp();
    for (let x = 0; x < 5; x++) drawCards(table, deck, row, 1, { x, angle: x, faceUp });
    showCard(row.cards[2], 1);
    shuffleZone(table, row, { shuffle: (items) => order.map((index) => items[index]) });
    return viewTable(table, 1);
  };
  const unmoved = [0, 1, 2, 3, 4];
  fc.assert(
    fc.property(fc.shuffledSubarray(unmoved, { minLength: 5 }), (order) => {
      expect(after(order)).toEqual(after(unmoved));
    }),
    { seed: 1, numRuns: 50 },
  );
  expect(after(unmoved.toReversed(), true)).not.toEqual(after(unmoved, true));
});

test("dealing goes round until the deck runs out, and a card can go to the bottom", () => {
  const { table, deck, hands, seen } = setUp();
  moveCard(table, deck.cards[4].id, deck, { at: "bottom" });
  dealCards(table, deck, hands, 3);
  expect([seen(hands[0])[0], seen(hands[1])[1]]).toEqual(["3:dbe", "2:ca"]);
  expect(drawCards(table, deck, hands[0])).toEqual([]);
  expect(JSON.parse(JSON.stringify(table))).toEqual(table);
});

test("a mistake about zones names the zone", () => {
  const { table, deck, felt } = setUp();
  expect(getZone(table, "felt", 1)).toBe(felt);
  expect(() => addZone(table, { name: "hand", owner: 1 })).toThrow('"hand" of seat 1 exists');
  expect(() => removeZone(table, deck)).toThrow('"deck" still holds cards');
  removeZone(table, felt);
  expect(() => getZone(table, "felt")).toThrow('"felt" is not on the table');
});
