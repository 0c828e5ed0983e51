import { compileRules } from "facedown/kits/abilities";
import { expect, test } from "vitest";

const read = (signs) =>
  compileRules(
    signs.map((sign, place) => {
      const [subject, property] = sign.split(" is ");
      return { subject, property, place };
    }),
  );

test("a table answers by subject and by property, and keeps each rule's source", () => {
  const table = read(["door is shut", "key is small", "door is small", "door is small"]);
  expect(table.has("door", "shut")).toBe(true);
  expect(table.has("key", "shut")).toBe(false);
  expect(table.subjectsWith("small")).toEqual(["door", "key"]);
  expect(table.about("door", "small").map((rule) => rule.place)).toEqual([2, 3]);
  expect(table.about("door")).toHaveLength(3);
  expect(table.about("wall")).toEqual([]);
});

test("a rule stated twice outlives one of its sources, and goes with the last", () => {
  const signs = ["door is shut", "door is shut"];
  signs.pop();
  expect(read(signs).has("door", "shut")).toBe(true);
  signs.pop();
  expect(read(signs).has("door", "shut")).toBe(false);
});
