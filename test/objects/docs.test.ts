import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");
const tight = (code) => code.replace(/\s+/g, " ").trim();

test("each example in the guide is code that the tests of the kit run", () => {
  const run = ["lantern.ts", "camp.ts", "room.test.ts"].map((name) => read(`test/objects/${name}`));
  const examples = [...read("docs/objects.md").matchAll(/```ts\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  expect(examples.length).toBeGreaterThan(3);
  for (const example of examples) expect(tight(run.join("\n"))).toContain(tight(example));
});
