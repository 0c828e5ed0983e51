import { Callbacks } from "@colyseus/schema";
import { ArraySchema, filter, MapSchema, plain, Schema, seededChance, type } from "facedown";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { assertFits } from "../../src/state/fit.ts";
import { anyOf, PRIMITIVES, shapeOf } from "../../src/state/shape.ts";
import { project } from "../../src/state/view.ts";
import { connect } from "./client.ts";

const granted = (_, holder) => holder.open === true;

class Leaf extends Schema {}
for (const primitive of Object.keys(PRIMITIVES)) type(primitive)(Leaf.prototype, primitive);

class Branch extends Schema {
  @type("boolean") open = true;
  @filter(granted) @type(Leaf) leaf;
  @filter(granted) @type(["number"]) numbers = new ArraySchema();
  @filter(granted) @type({ map: Leaf }) leaves = new MapSchema();
  @type({ map: "string" }) words = new MapSchema();
}

class Nut extends Schema {
  @type("string") kind = "";
  @type("uint8") size = 0;
}

class Nest extends Nut {
  @type("boolean") open = true;
  @filter(granted) @type([Leaf]) lining = new ArraySchema();
}

class Moss extends Schema {
  @type("string") size = "";
  @type("string") kind = "";
}

class Tree extends Schema {
  @type("boolean") open = true;
  @type([Branch]) list = new ArraySchema();
  @filter(granted) @type([Leaf]) leaves = new ArraySchema();
  @filter(granted) @type({ map: Branch }) named = new MapSchema();
  @filter(granted) @type(Branch) branch;
  @type(["string"]) words = new ArraySchema();
  @type({ map: anyOf({ nut: Nut, nest: Nest, moss: Moss }) }) finds = new MapSchema();
}

const shape = shapeOf(Tree);
const viewOf = (fields) => project(shape, plain(Tree, fields), 0);

const EDGES = [0, 1, 31, 127, 128, 255, 256, 32_767, 65_535, 65_536, 2 ** 31, 2 ** 32 - 1, 2 ** 53];
const NUMBERS = [...EDGES, 0.1, 1e-9, 1e30, 1e300, 16_777_217.5].flatMap((n) => [n, -n, -n - 1]);
const TEXTS = ["", "a", "é", "🂡", "\0", "ÿ".repeat(16), "x".repeat(32), "語".repeat(100)];
const VALUES = [...NUMBERS, ...TEXTS, true, false];
const KEYS = ["a", "b", "c", "7", "", "🂡", "size", "constructor"];

/** A value of a type, which keeps most of the one before it. */
function vary(chance, type, before) {
  if (before !== undefined && chance.int(3) === 0) return before;
  if (type.kind === "value") return chance.pick(VALUES.filter((value) => type.fits(value)));
  if (type.kind === "union") {
    const kind = before && chance.int(2) ? before.kind : chance.pick([...type.shapes.keys()]);
    const kept = kind === before?.kind ? before : undefined;
    return { ...vary(chance, type.shapes.get(kind), kept), kind };
  }
  if (type.kind === "array") {
    const items = chance.int(4) === 0 ? chance.shuffle(before ?? []) : (before ?? []);
    return Array.from({ length: chance.int(5) }, (_, at) => vary(chance, type.of, items[at]));
  }
  const parts =
    type.kind === "map"
      ? KEYS.filter(() => chance.int(3) === 0).map((name) => ({ name, type: type.of }))
      : type.fields.filter(() => chance.int(8) > 0);
  const old = new Map(Object.entries(before ?? {}));
  return Object.fromEntries(
    parts.map(({ name, type }) => [name, vary(chance, type, old.get(name))]),
  );
}

/** How many objects and collections a view is made of. */
const nodesIn = (value) =>
  typeof value === "object"
    ? Object.values(value).reduce((sum, part) => sum + nodesIn(part), 1)
    : 0;

const complaints = [];
beforeEach(() => {
  for (const level of ["warn", "error", "log"]) {
    vi.spyOn(console, level).mockImplementation((...said) => complaints.push(said));
  }
});
afterEach(() => {
  vi.restoreAllMocks();
  expect(complaints.splice(0)).toEqual([]);
});

test.each([
  ["every patch", 0],
  ["a full state after missing some", 4],
])("a stock decoder that gets %s holds the view", (_, missesInTen) => {
  for (let seed = 0; seed < 25; seed++) {
    const chance = seededChance(seed);
    const client = connect(shape);
    let [state, behind] = [undefined, true];
    for (let step = 0; step < 20; step++) {
      state = vary(chance, shape, state);
      assertFits(shape, state);
      const view = project(shape, state, 0);
      if (chance.int(10) < missesInTen) {
        if (chance.int(2)) client.mirror.changes(view);
        behind = true;
        continue;
      }
      (behind ? client.join : client.patch)(view);
      behind = false;
      const where = `seed ${seed}, step ${step}`;
      expect(client.state.toJSON(), where).toEqual(view);
      // After a full state the decoder holds on to objects that were replaced while it was away.
      if (missesInTen === 0) expect(client.decoder.root.refs.size, where).toBe(nodesIn(view));
      expect(client.mirror.changes(view), where).toHaveLength(0);
    }
  }
});

test("a decoder that misses a patch and gets no full state is wrong", () => {
  const client = connect(shape);
  client.join(viewOf({ words: ["a"] }));
  client.mirror.changes(viewOf({ words: ["b"] }));
  client.patch(viewOf({ words: ["b"] }));
  expect([...client.state.words]).toEqual(["a"]);
});

test("a large state arrives whole, and a small change to it is a small patch", () => {
  const client = connect(shape);
  const leaves = Array.from({ length: 5000 }, (_, uint16) => ({ uint16 }));
  const words = ["語".repeat(70_000)];
  client.join(viewOf({ leaves, words }));
  expect(client.state.toJSON()).toEqual(viewOf({ leaves, words }));
  const bytes = client.mirror.changes(viewOf({ leaves: leaves.with(4000, { uint16: 1 }), words }));
  expect(bytes.length).toBeLessThan(10);
  client.decoder.decode(bytes);
  expect(client.state.leaves[4000].uint16).toBe(1);
  client.patch(viewOf({ leaves: leaves.slice(0, 2) }));
  expect(client.state.toJSON()).toEqual(viewOf({ leaves: leaves.slice(0, 2) }));
});

test("collections keep their identity and their callbacks while grants come and go", () => {
  const client = connect(shape);
  client.join(viewOf({}));
  const { leaves, named } = client.state;
  const heard = [];
  const callbacks = Callbacks.get(client.decoder);
  for (const field of ["leaves", "named"]) {
    callbacks.onAdd(field, (_, key) => heard.push(`+${key}`));
    callbacks.onRemove(field, (_, key) => heard.push(`-${key}`));
  }
  const fields = { leaves: [{ uint8: 1 }], named: { a: plain(Branch) } };
  for (const open of [true, false, true]) client.patch(viewOf({ ...fields, open }));
  expect(heard.splice(0).join(" ")).toBe("+0 +a -0 -a +0 +a");
  expect(client.state.leaves).toBe(leaves);
  expect(client.state.named).toBe(named);

  // On a full state Schema's decoder makes new collections, but their callbacks carry over.
  client.join(viewOf(fields));
  expect(heard).toEqual([]);
  client.patch(viewOf({ ...fields, leaves: [{}, {}] }));
  expect(heard).toEqual(["+1"]);
});

test("a map of several classes refuses an item of none, and a class that does not name itself", () => {
  expect(() => assertFits(shape, plain(Tree, { finds: { a: { kind: "egg" } } }))).toThrow(
    'state.finds.a.kind is "egg", not one of moss, nest, nut',
  );
  class Nameless extends Schema {
    @type({ map: anyOf({ leaf: Leaf }) }) finds = new MapSchema();
  }
  class Listed extends Schema {
    @type([anyOf({ nut: Nut })]) finds = new ArraySchema();
  }
  expect(() => shapeOf(Nameless)).toThrow('holds Leaf, which must send everyone a string "kind"');
  expect(() => shapeOf(Listed)).toThrow("Listed.finds holds several classes, as only a map can");
});

test("an amendment changes what a client holds, as a whole view would, and adds nothing", () => {
  const client = connect(shape);
  const fields = (size) => ({
    finds: { a: { kind: "nut", size } },
    named: {
      shut: { open: false, leaf: { uint8: 1 } },
      open: { open: true, leaf: { int8: size } },
    },
  });
  client.join(viewOf(fields(1)));
  const part = {
    finds: { a: { size: 2 }, gone: { size: 2 } },
    named: { shut: { leaf: { uint8: 9 } }, open: { leaf: { int8: 2, uint8: 9 } } },
  };
  client.decoder.decode(client.mirror.amend(part).slice());
  expect(client.state.toJSON()).toEqual(viewOf(fields(2)));
  expect(client.mirror.amend(part)).toHaveLength(0);
  expect(client.mirror.changes(viewOf(fields(2)))).toHaveLength(0);
  expect(() => client.mirror.amend({ words: ["a"] })).toThrow("Only objects");
});

test("a change to what is hidden writes no byte", () => {
  const { mirror } = connect(shape);
  mirror.full(viewOf({ open: false, leaves: [{ uint8: 1 }] }));
  expect(mirror.changes(viewOf({ open: false, leaves: [{}, {}], branch: {} }))).toHaveLength(0);
});
