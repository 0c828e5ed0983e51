import { expect, test } from "vitest";
import { readProduct, recordedSurface, surfaceOf } from "../scripts/surface/surface.ts";

const ADVICE =
  "The public surface is not what SURFACE.md records. If the change is meant, and only adds, " +
  "run `npm run surface` and commit the file";

const product = await readProduct();
const hold = (found, recorded) => expect(surfaceOf(found), ADVICE).toBe(recorded);

test("the product has the surface that is recorded", () => {
  hold(product, recordedSurface());
});

function declaring(file, from, to) {
  const text = product.declarations.get(file);
  expect(text).toContain(from);
  const declarations = new Map(product.declarations).set(file, text.replace(from, to));
  return { ...product, declarations };
}

test.each([
  ["an export that is gone", "src/testing/index", ", testMatch", ""],
  ["a renamed method", "src/testing/handle", "timeOut(", "expire("],
  ["an option that must now be given", "src/simulate/simulate", "matches?:", "matches:"],
  ["a field of a type that is not exported", "src/testing/checks/report", "cutShort:", "cut:"],
  ["a new refusal code", "src/engine/refusal", '"too-fast"', '"too-fast" | "too-slow"'],
])("%s is noticed", (_, ...change) => {
  expect(() => hold(declaring(...change), surfaceOf(product))).toThrow("npm run surface");
});

test("a private member is no part of it", () => {
  hold(declaring("src/testing/handle", "private send", "private post"), surfaceOf(product));
});

test("a new flag is noticed", () => {
  const before = surfaceOf(product);
  const { options } = product.command.commands[0].option("--planted");
  expect(() => hold(product, before)).toThrow("npm run surface");
  options.pop();
});
