import { ArraySchema, codec, json, Seat, spec, type } from "facedown";
import { defineObjectGame, objectWorld, Thing } from "facedown/kits/objects";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { handshakeOf } from "../../src/state/handshake.ts";
import { shapeOf } from "../../src/state/shape.ts";
import { connect } from "../state/client.ts";
import { Lantern } from "./lantern.ts";

const size = { x: 1, y: 1, z: 0 };

function matchOf(Kind, commands = {}) {
  const world = objectWorld({ size, kinds: { odd: Kind } });
  class State extends world.State {
    @type([Seat]) seats = new ArraySchema();
  }
  const odd = spec({ id: "odd", state: State, seats: 1, turnBased: false, phases: ["play"] });
  const setup = ({ state }) => world.spawn(state, "odd", size);
  return testMatch(defineObjectGame(odd, world, { setup, phases: { play: {} }, commands }));
}

test.each([
  [[], "Odd.part is an empty list"],
  [new ArraySchema(), "Odd.part is an empty list"],
  [[1, "two"], "Odd.part is a list of unlike items"],
  [[[1]], "Odd.part is a list of lists"],
  [null, "Odd.part starts as null"],
  [undefined, "Odd.part starts as undefined"],
  [Number.NaN, "Odd.part starts as NaN"],
  [{}, "Odd.part is an empty object"],
  [{ deep: { when: new Date(0) } }, "Odd.part.deep.when is a Date"],
  [new Map(), "Odd.part is a Map"],
  [() => 1, "Odd.part is a Function"],
])("a field that starts as %o is an error at start-up", (value, message) => {
  class Odd extends Thing {
    part = value;
  }
  expect(() => objectWorld({ size, kinds: { odd: Odd } })).toThrow(message);
});

test("plain, nested, listed, typed and inherited fields reach a stock decoder, and `_` ones do not", () => {
  class Base extends Thing {
    weight = 0.1;
  }
  class Odd extends Base {
    tags = ["new"];
    marks = [{ x: 1, _why: "chip" }];
    @type(["uint8"]) empty = new ArraySchema();
    @codec(json) note = null;
    _secret = [];
  }
  const { match } = matchOf(Odd);
  const client = connect(match.game.spec.shape);
  client.join(match.sentView(0));
  const { transform, ...sent } = client.state.toJSON().objects[1];
  expect(sent).toEqual({
    ...{ id: "1", kind: "odd", holder: -1, station: "", fixed: false, touched: 1 },
    ...{ weight: 0.1, tags: ["new"], marks: [{ x: 1 }], empty: [] },
  });
  expect(transform).toEqual({ position: size, quaternion: { x: 0, y: 0, z: 0, w: 1 } });
});

test("a field that would be sent against its name, or silently not sent, is an error", () => {
  class Typed extends Thing {
    @type("string") _hidden = "";
  }
  expect(() => matchOf(Typed)).toThrow("Typed._hidden has a @type");
  const paint = ({ state }) => void Object.assign(state.objects[1], { colour: "red" });
  const { players } = matchOf(Lantern, { paint });
  expect(() => players[0].command("paint")).toThrow("Lantern.colour has no first value");
  expect(() => matchOf(Lantern, { letGo: paint })).toThrow('cannot have a command "letGo"');
});

test("kinds are numbered alike whatever order they are given in", () => {
  const handshake = (kinds) => handshakeOf(shapeOf(objectWorld({ size, kinds }).State));
  expect(handshake({ a: Lantern, b: Thing })).toEqual(handshake({ b: Thing, a: Lantern }));
  expect(handshake({ a: Lantern, b: Thing })).not.toEqual(handshake({ a: Thing, b: Lantern }));
});
