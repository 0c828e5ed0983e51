import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.ts";
import { edit, facedown } from "./facedown.ts";

const SOURCE = "git+https://example.com/facedown.git";

test("makes a game that passes the checks, and leaks as its README says it would", async () => {
  const folder = folderWith({ "liars-dice/.git/HEAD": "" });
  const made = join(folder, "liars-dice");
  expect((await facedown(folder, "new", "liars-dice", "--facedown", SOURCE)).code).toBe(0);
  expect(JSON.parse(readFileSync(join(made, "package.json"), "utf8"))).toMatchObject({
    name: "liars-dice",
    dependencies: { facedown: SOURCE },
  });
  expect(readdirSync(made)).not.toContain("page");
  expect(readFileSync(join(made, "README.md"), "utf8")).toMatch(/^# Liars Dice\n/);
  expect((await facedown(made, "check", "--effort", "0.2")).out).toMatch(/^liars-dice: passed/);

  edit(join(made, "schema/liars-dice.ts"), "@filter(owner) ", "");
  expect((await facedown(made, "check", "--effort", "0.2")).out).toMatch(/\[leaks\].*hand/);
});

test.each([
  ["Duel", "cannot name a game"],
  ["2-up", "cannot name a game"],
  ["my game", "cannot name a game"],
  ["duel-", "cannot name a game"],
  ["a".repeat(41), "cannot name a game"],
  ["facedown", "is taken"],
  ["holdem", "is taken"],
  ["full", "is not an empty folder"],
  ["file", "is not an empty folder"],
])("refuses the name %s, and writes nothing", async (name, message) => {
  const folder = folderWith({ "full/notes.txt": "mine", file: "mine" });
  const { code, err } = await facedown(folder, "new", name);
  expect(err).toContain(message);
  expect(code).toBe(2);
  const left = readdirSync(folder, { recursive: true }).sort();
  expect(left).toEqual(["file", "full", join("full", "notes.txt")]);
});
