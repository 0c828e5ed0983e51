import { expect, test } from "vitest";
import { playSwiss } from "../../scripts/competition/swiss.ts";
import { folderWith } from "../support/command.ts";

test("agents finish a Swiss tournament through kills in a fee, a result and the prizes", async () => {
  const kills = [
    ["paying", 3],
    ["rating", 3],
    ["paying", 1],
  ];
  const played = await playSwiss(folderWith(), { bots: 4, kills, hurry: true, timeoutMs: 170_000 });
  expect(played).toMatchObject({ matches: 4, killed: 3, repeats: 0 });
}, 180_000);
