import { ArraySchema, GameState, int, one, Seat, some, spec, text, type, valuesOf } from "facedown";
import { expect, test } from "vitest";

class Trader extends Seat {
  @type("uint8") coins = 0;
  plan = "";
}

class Market extends GameState {
  @type([Trader]) seats = new ArraySchema();
  deck = [];
}

const listing = (serverOnly) => () =>
  spec({ id: "market", state: Market, seats: 2, phases: ["play"], serverOnly });

test("serverOnly must name exactly the fields that are never sent", () => {
  expect(listing(["plan", "deck"])).not.toThrow();
  expect(listing(undefined)).not.toThrow();
  expect(listing(["deck", "plna"])).toThrow('must list "plan" as serverOnly, since Trader.plan');
  expect(listing(["deck", "plan", "coins"])).toThrow("but Trader.coins is sent");
});

test("valuesOf lists what can be listed", () => {
  const choices = [one(["a", "b"]), some([4, 2]), int(3, 5), undefined];
  expect(choices.map(valuesOf)).toEqual([["a", "b"], [4, 2], [3, 4, 5], []]);
  expect(() => valuesOf(int(0, 1e9))).toThrow("Read its min and max");
  expect(() => valuesOf(text(1, 5))).toThrow('cannot list this "text"');
});
