import { view } from "@colyseus/schema";
import { ArraySchema, codec, filter, json, MapSchema, owner, plain, Schema, type } from "facedown";
import { describe, expect, test } from "vitest";
import { assertFits } from "../../src/state/fit.ts";
import { handshakeOf } from "../../src/state/handshake.ts";
import { copy, same } from "../../src/state/plain.ts";
import { shapeOf } from "../../src/state/shape.ts";
import { project, readView } from "../../src/state/view.ts";
import { connect } from "./client.ts";
import { Defined, Player } from "./defined/classes.ts";

const bits = {
  type: "number",
  encode: (on) => Number(on[0]) + 2 * Number(on[1]),
  decode: (n) => [n % 2 === 1, n > 1],
};

class Hand extends Schema {
  @type("uint8") seat = 0;
  @filter(owner) @type(["uint8"]) cards = new ArraySchema(1, 2);
  @filter(owner) @type({ map: "string" }) notes = new MapSchema({ a: "b" });
  @filter((_, __, root) => root.shown) @type("uint8") best = 2;
  @filter(owner) @codec(json) plan = { steps: [[1]] };
}

class Root extends Schema {
  @type([Hand]) hands = new ArraySchema(new Hand());
  @type("boolean") shown = false;
  @type("float32") share = 0.1;
  @codec(bits) lamps = [false, true];
  deck = [3];
}

const shape = shapeOf(Root);

describe("a view", () => {
  const seen = (viewer, fields) => readView(shape, project(shape, plain(Root, fields), viewer));

  test("shows the owner its own, through codecs, and nothing that has no @type", () => {
    const { deck, ...sent } = plain(Root);
    expect([deck, seen(0)]).toEqual([
      [3],
      { ...sent, share: Math.fround(0.1), hands: [{ ...sent.hands[0], best: undefined }] },
    ]);
    expect(project(shape, plain(Root), 0)).toMatchObject({
      lamps: 2,
      hands: [{ plan: '{"steps":[[1]]}' }],
    });
  });

  test.each([1, null])("leaves viewer %s empty collections and no other secret field", (viewer) => {
    expect(seen(viewer).hands).toStrictEqual([{ seat: 0, cards: [], notes: {} }]);
  });

  test("follows the root, and opens only to a true `true`", () => {
    const best = (shown) => seen(null, { shown }).hands[0].best;
    expect([true, false, 1, Promise.resolve(true)].map(best)).toEqual([
      2,
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("of a subclass can only hide more", () => {
    class Loose extends Hand {}
    filter(() => true)(Loose.prototype, "cards");
    filter(() => false)(Loose.prototype, "notes");
    const of = (Class, viewer) => project(shapeOf(Class), plain(Class), viewer);
    expect([of(Loose, 1).cards, of(Loose, 0).notes, of(Hand, 0).notes]).toEqual([
      [],
      {},
      { a: "b" },
    ]);
  });
});

test.each([
  ["@filter with no @type", [filter(() => true)], /Odd.field has @filter but no @type/],
  ["an owner with no seat", [type("uint8"), filter(owner)], /its class has no "seat"/],
  ["@view", [type("uint8"), view()], /Odd.field has @view, which hides nothing here/],
  ["a type that we lack", [type("int64")], /Odd.field has the type "int64", which cannot be sent/],
  ["a set", [type({ set: "uint8" })], /Odd.field has the type .*set/],
])("a class with %s is refused", (_, decorators, message) => {
  class Odd extends Schema {}
  for (const decorate of decorators) decorate(Odd.prototype, "field");
  expect(() => shapeOf(Odd)).toThrow(message);
  expect(() => shapeOf(Odd)).toThrow(message);
});

test("standard decorators are told which setting they need", () => {
  expect(() => filter(owner)(undefined, { name: "hand" })).toThrow("experimentalDecorators");
});

const hand = (fields) => ({ hands: [plain(Hand, fields)] });

test.each([
  [hand({ cards: [1, -1] }), 'state.hands[0].cards[1] is -1, which does not fit "uint8"'],
  [hand({ cards: Array(1) }), "state.hands[0].cards[0] is undefined"],
  [hand({ cards: 1 }), "state.hands[0].cards is 1, not an array"],
  [hand({ notes: { a: "\ud800" } }), 'state.hands[0].notes.a is "\\ud800"'],
  [hand({ notes: { "\ud800": "" } }), "has a malformed key"],
  [hand({ notes: new Map() }), "state.hands[0].notes is an instance of Map, not a plain object"],
  [hand({ plan: { at: new Date(0) } }), "state.hands[0].plan.at is an instance of Date"],
  [{ hands: [new Hand()] }, "make one with plain(Hand)"],
  [{ shown: 1 }, 'state.shown is 1, which does not fit "boolean"'],
  [{ share: 1e39 }, 'does not fit "float32"'],
  [{ deck: [Number.NaN] }, "state.deck[0] is NaN, which is not plain data"],
  [{ extra: { run() {} } }, "state.extra.run is a function"],
])("what would not survive storing or sending is named by its path: %#", (fields, message) => {
  assertFits(shape, plain(Root));
  expect(() => assertFits(shape, plain(Root, fields))).toThrow(message);
});

test("twins and copies share nothing", () => {
  const twin = plain(Root);
  const copied = copy(twin);
  twin.hands[0].plan.steps[0].push(2);
  expect([same(copied, plain(Root)), same(copied, twin)]).toEqual([true, false]);
});

test.each([
  [{ a: undefined }, {}, true],
  [{ a: [1, { b: 2 }] }, { a: [1, { b: 2 }] }, true],
  [[], {}, false],
  [{ a: null }, {}, false],
  [{ constructor: 1 }, {}, false],
])("same(%j, %j) is %s, both ways round", (left, right, equal) => {
  expect([same(left, right), same(right, left)]).toEqual([equal, equal]);
});

test("a handshake describes its own game and no other", () => {
  const text = Buffer.from(handshakeOf(shape)).toString("latin1");
  expect([text.includes("lamps"), text.includes("deck"), text.includes("pot")]).toEqual([
    true,
    false,
    false,
  ]);
});

test("classes compiled with useDefineForClassFields work the same", () => {
  expect(Object.getOwnPropertyDescriptor(new Defined(), "pot")).toHaveProperty("value", 3);
  const state = plain(Defined, { seats: [plain(Player), plain(Player, { seat: 1 })] });
  expect(state).toMatchObject({ phase: "waiting", pot: 3, marks: { a: 1 }, deck: [4, 5] });
  assertFits(shapeOf(Defined), state);
  const client = connect(shapeOf(Defined));
  client.join(project(shapeOf(Defined), state, 1));
  expect(client.state.toJSON()).toMatchObject({ pot: 3, seats: [{ hand: [] }, { hand: [1, 2] }] });
});
