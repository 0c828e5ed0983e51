import { expect, test } from "vitest";
import { holdem } from "../../schema/holdem.ts";
import { outlineOf } from "../../src/server/outline.ts";
import { market } from "./market.ts";

const fieldOf = (outline, name) => outline.fields.find((field) => field.name === name);

test("an outline says what a field holds, and which fields are filtered", () => {
  const [root, trader] = outlineOf(market.spec.shape);
  expect(fieldOf(root, "seats")).toEqual({ name: "seats", collection: "array", class: 1 });
  expect(fieldOf(trader, "goods")).toEqual({ name: "goods", collection: "array", filter: "owner" });
  expect(fieldOf(trader, "coins")).toEqual({ name: "coins" });
});

test("an outline leaves out the fields that never leave the server", () => {
  const [root, player] = outlineOf(holdem.shape);
  expect(fieldOf(player, "hand").filter).toBe("other");
  expect([fieldOf(root, "table"), fieldOf(player, "startedWith")]).toEqual([undefined, undefined]);
});
