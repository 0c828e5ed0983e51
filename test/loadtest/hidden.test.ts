import { ArraySchema, filter, GameState, owner, Seat, type } from "facedown";
import { expect, test } from "vitest";
import { againstFilters, againstReplay } from "../../loadtest/swarm/hidden.ts";
import { shapeOf } from "../../src/state/shape.ts";

class Player extends Seat {
  @filter(owner) @type(["uint8"]) hand = new ArraySchema<number>();
  @filter((_, player) => player.shown) @type("uint8") tile = 0;
  @filter((viewer, _, table) => table.spy === viewer) @type("uint8") plan = 0;
  @type("boolean") shown = false;
}

class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("string") note = "";
  spy = 0;
}

const shape = shapeOf(Table);
/** What seat 0 sees, with something more of seat 1 or of the table. */
const view = (theirs = {}, table = {}) => ({
  seats: [
    { seat: 0, hand: [1, 2], shown: false },
    { seat: 1, hand: [], shown: false, ...theirs },
  ],
  ...table,
});

test.each([
  ["nothing hidden", {}, undefined],
  ["the other hand", { hand: [7] }, "seats.1.hand"],
  ["a tile that is not shown, even a zero", { tile: 0 }, "seats.1.tile"],
  ["a tile that is shown", { tile: 3, shown: true }, undefined],
  ["a field whose filter reads what only the server knows", { plan: 3 }, undefined],
])("the filters, run over a view with %s", (_, theirs, path) => {
  expect(againstFilters(shape, view(theirs), 0)).toBe(path);
});

test("a spectator may see no hand", () => {
  expect(againstFilters(shape, view(), null)).toBe("seats.0.hand");
});

test.each([
  ["the same", view(), view(), undefined, undefined],
  ["the other hand", view({ hand: [7] }), view(), "seats.1.hand", "seats.1.hand"],
  ["a plan", view({ plan: 0 }), view(), "seats.1.plan", "seats.1.plan"],
  ["another card", view({ hand: [7] }), view({ hand: [8] }), "seats.1.hand.0", undefined],
  ["a public field that the room changed", view({ shown: true }), view(), undefined, undefined],
  ["a public field that the room added", view({}, { note: "hi" }), view(), undefined, "note"],
])("a view against its replay: %s", (_, got, replayed, withGame, without) => {
  expect(againstReplay(shape, got, replayed)).toBe(withGame);
  expect(againstReplay(undefined, got, replayed)).toBe(without);
});
