import { expect, test } from "vitest";
import { duel } from "./duel.ts";

const received = (handle) => [handle.view, handle.offers, handle.events];

test("a face-down province and the decks look the same to their owner, whatever they hold", () => {
  const [one, other, shown] = [
    { provinces: "hidden Old Ferry", deck: "Tea House", fate: "Second Wind" },
    { provinces: "hidden Ash Runner", deck: "Court Poet", fate: "Night Raid" },
    { provinces: "Ash Runner", deck: "Court Poet", fate: "Night Raid" },
  ].map((cards) =>
    received(
      duel({ phase: "dynasty", ann: { ...cards, play: "Muster Yard", hand: "Second Wind" } }).ann,
    ),
  );
  expect(one).toEqual(other);
  expect(shown).not.toEqual(other);
});

test("a seat is asked to act whether or not its hand holds anything to play", () => {
  const [able, unable] = ["Poisoned Letter", "Battle Fury"].map((hand) => {
    const { table, ann, bo } = duel({ bo: { hand } });
    ann.pass();
    return { may: bo.may(), seen: [received(ann), received(table.spectator), table.match.waiting] };
  });
  expect([able.may, unable.may]).toEqual(["pass play", "pass"]);
  expect(able.seen).toEqual(unable.seen);
});

test("only the seat that is asked sees the question", () => {
  const { table, ann, bo } = duel({ phase: "dynasty", ann: { hand: "Second Wind" } });
  ann.with("legacy", "Second Wind");
  expect(Object.keys(ann.view.question.labels)).toContain("Ancestors' Well, in the deck");
  for (const other of [bo, table.spectator])
    expect(other.view.question).toEqual({ seat: 0, labels: {} });
});

test("a search offers the same whatever the order of the deck, and shuffles it under fresh ids", () => {
  const offers = [
    "Old Ferry, Tea House, Ancestors' Well",
    "Ancestors' Well, Old Ferry, Tea House",
  ].map((deck) => {
    const { table, ann } = duel({ phase: "dynasty", ann: { hand: "Second Wind", deck } });
    ann.with("legacy", "Second Wind");
    const { lastId } = table.state.board.table;
    const asked = ann.offers;
    ann.move("fetch", { found: "Old Ferry, in the deck", province: 0 });
    const left = table.state.board.table.zones.find(({ name }) => name === "dynasty deck").cards;
    expect(left.map(({ id }) => id > lastId)).toEqual([true, true]);
    return asked;
  });
  expect(offers[0]).toEqual(offers[1]);
});

test("a card that leaves a hand cannot be found by the id that it had there", () => {
  const { table, ann } = duel({ ann: { hand: "Hold the Ford" } });
  const { id } = ann.card("Hold the Ford");
  ann.cast("Hold the Ford");
  const ids = table.state.board.table.zones.flatMap(({ cards }) => cards.map((card) => card.id));
  expect(ids).not.toContain(id);
});

test("a choice among face-down provinces names none of them", () => {
  const { bo, ann } = duel({
    active: 1,
    ann: { provinces: "Tea House, hidden Old Ferry" },
    bo: { hand: "Burn the Granary" },
  });
  bo.cast("Burn the Granary");
  expect(Object.values(bo.view.question.labels)).toEqual([
    "Tea House",
    ...Array(3).fill("a face-down card"),
  ]);
  bo.move("choose", { cards: [bo.view.seats[0].provinces[1].card.id] });
  expect([ann.own().discards, ann.own().provinces[1].card.name]).toEqual([["Old Ferry"], ""]);
});
