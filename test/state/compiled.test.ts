import { plain, Schema, type } from "facedown";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checksum } from "../../src/engine/checksum.ts";
import { copyState } from "../../src/state/copy-state.ts";
import { assertFits } from "../../src/state/fit.ts";
import { shapeOf } from "../../src/state/shape.ts";
import { project } from "../../src/state/view.ts";

/** More often than an object must be seen before code is compiled for its keys. */
const OFTEN = 30;
const key = fc.oneof(
  fc.constantFrom("from", "value", "field", "sum", "constructor", "class", "__proto__", "7", "a b"),
  fc.stringMatching(/^[a-z]{1,6}$/),
);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 0 }),
    fc.array(tie("data"), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie("data")), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

const objectsIn = (value) =>
  typeof value === "object" && value ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

test("a copy and a checksum are the same before and after code is compiled for them", () => {
  const stays = (value) => {
    const first = checksum(value);
    for (let time = 0; time < OFTEN; time++) {
      const copied = copyState(value);
      expect([JSON.stringify(copied), checksum(value)]).toEqual([JSON.stringify(value), first]);
      expect(objectsIn(copied).filter((each) => objectsIn(value).includes(each))).toEqual([]);
    }
  };
  fc.assert(fc.property(data, stays), { seed: 1, numRuns: 150 });
});

test("a field's name is never read as code", () => {
  const name = '"]; throw 1; `x`\\';
  class Odd extends Schema {}
  type("uint8")(Odd.prototype, name);
  const shape = shapeOf(Odd);
  expect(project(shape, plain(Odd, { [name]: 3 }), null)).toEqual({ [name]: 3 });
  expect(() => assertFits(shape, { [name]: 300 })).toThrow(`state.${name} is 300`);
});
