import { expect, test } from "vitest";
import { creating, kinds, open, stepping } from "./writes.ts";

const WRONG = [
  ["a lease that is gone", stepping("a", 2, { from: 1, lease: "old" })],
  ["a gap", stepping("a", 3, { from: 2 })],
  ["a step that is stored already", stepping("a", 1, { from: 0 })],
  ["no match", stepping("none", 1, { from: 0 })],
];

test.each(WRONG)("SQLite stores no bare input with %s, alone or in a group", async (_, wrong) => {
  const store = await open("sqlite::memory:");
  await kinds(store, creating("a"), creating("b"));
  expect(await kinds(store, stepping("a", 1, { from: 0 }))).toEqual(["stored"]);
  expect(await kinds(store, wrong)).toEqual(["lost"]);
  expect(await kinds(store, wrong, stepping("b", 1, { from: 0 }))).toEqual(["lost", "stored"]);
  expect(await store.entries("a", 1, 9)).toEqual([stepping("a", 1).entry]);
});
