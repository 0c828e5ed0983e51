import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkGame } from "facedown/testing";
import { afterAll, beforeEach, expect, test } from "vitest";
import { counter } from "./counter.ts";

const folder = mkdtempSync(join(tmpdir(), "golden-"));
const file = join(folder, "counter.v1.txt");
const problems = async (game, write = false) => {
  const { failures } = await checkGame(game, { effort: 0.1, golden: { folder, write } });
  return failures.map(({ check, message }) => `${check}: ${message}`).join();
};
const bonusFrom = (first, version) =>
  counter({
    rules: { version },
    onAdd(context) {
      if (context.version >= first) context.state.count++;
    },
  });

beforeEach(async () => {
  rmSync(folder, { recursive: true });
  await problems(counter(), true);
});
afterAll(() => rmSync(folder, { recursive: true }));

test("a playthrough matches until the rules change, and then the line is named", async () => {
  expect(await problems(counter())).toBe("");
  expect(await problems(bonusFrom(1, 1))).toMatch(/^golden: .*counter\.v1\.txt:4 came to/);
});

test("a new version needs its own playthrough, and must still play the old one", async () => {
  expect(await problems(bonusFrom(2, 2))).toMatch("counter.v2.txt has not been written");
  expect(await problems(bonusFrom(2, 2), true)).toBe("");
  expect(await problems(bonusFrom(1, 2), true)).toMatch("counter.v1.txt:4");
});

test.each([
  [
    "Windows line ends and a byte order mark",
    (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    /^$/,
  ],
  ["nothing in it", () => "", /holds no playthrough/],
  ["a merge conflict", (text) => `<<<<<<< ours\n${text}`, /:1 is not a line/],
  ["broken JSON", (text) => text.replace("\n[", "\n[,"), /:2 cannot be read/],
])("a file with %s", async (_, change, expected) => {
  writeFileSync(file, change(readFileSync(file, "utf8")));
  expect(await problems(counter())).toMatch(expected);
});
