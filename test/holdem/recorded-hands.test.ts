import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replayHand } from "../../scripts/recorded-hand.ts";
import { finishingStacks, readHands } from "./ohh-reader.ts";
import { historyOf } from "./sitting.ts";

const FILE = "../shared/data/holdem-hands.jsonl";

const HAND = {
  id: "aces",
  stacks: [20, 50, 50],
  blinds: [1, 2, 0],
  antes: [0, 0, 0],
  minBet: 2,
  hole: [["As", "Ah"], null, ["Ks", "Kh"]],
  board: ["2c", "3d", "7c", "8d", "9h"],
  actions: [
    [2, "raise", 30],
    [0, "call"],
    [1, "fold"],
  ],
  finishingStacks: [42, 48, 30],
};

test.skipIf(!existsSync(FILE))(
  `recorded hands agree, and so do their exports (skipped without ${FILE})`,
  async () => {
    const lines = readFileSync(FILE, "utf8").trim().split("\n");
    expect(lines).toHaveLength(3000);
    for (const hand of lines.map((line) => JSON.parse(line))) {
      const { match, steps } = replayHand(hand);
      const events = steps.flatMap((step) => match.events(step, 1));
      const [button, ...others] = finishingStacks(readHands(await historyOf(match, events))[0]);
      expect([...others, button], hand.id).toEqual(hand.finishingStacks);
    }
  },
);

test("players who have nothing left for a blind after the ante are dealt in with the rest", () => {
  const short = { stacks: [5, 50, 5], antes: [5, 5, 5], actions: [], finishingStacks: [15, 45, 0] };
  const hole = HAND.hole.with(1, ["Qs", "Qh"]);
  expect(replayHand({ ...HAND, ...short, hole }).match.roundResult.winners).toEqual([1]);
});

test.each([
  [{ finishingStacks: [41, 49, 30] }, "the stacks are [42,48,30], not [41,49,30]"],
  [{ hole: HAND.hole.toReversed() }, "the stacks are [0,48,72]"],
  [{ actions: [[2, "raise", 3]] }, 'action 1, [2,"raise",3], is refused: "to" must be'],
  [{ actions: HAND.actions.slice(1) }, "It is not your turn"],
  [{ actions: [[7, "fold"]] }, "no seat"],
  [{ actions: HAND.actions.slice(0, 2) }, "the actions end while player 1 is to act"],
  [{ actions: [...HAND.actions, [2, "call"]] }, "action 4"],
  [{ actions: [[2, "bet", 4]] }, 'actions.0: expected [player, "fold"]'],
  [{ board: HAND.board.slice(0, 3) }, "the board is"],
  [{ board: ["As", "3d", "7c"] }, "As appears twice"],
  [{ blinds: [1, 2, 4] }, "player 2 would post a blind of 0"],
  [{ antes: [0, 0] }, "antes: needs one entry for each of the 3 players"],
  [{ stacks: [20, 50, 0.5] }, "stacks.2"],
])("a hand with %j does not agree", (change, reason) => {
  expect(() => replayHand({ ...HAND, ...change })).toThrow(reason);
});

const GOOD = JSON.stringify(HAND);

test.each([
  ["a sound file", `\uFEFF${GOOD}\r\n\r\n${GOOD}`, 0, /^2 of 2 hands agree\n$/],
  [
    "a corrupted hand and a torn line",
    `${GOOD}\n${GOOD.replace("42", "43")}\n{"id":\n`,
    1,
    /^line 2 \("aces"\): the stacks .*\nline 3: .*JSON.*\n1 of 3 hands agree\n$/,
  ],
])("check:hands on %s, named from where npm was called", (_, text, status, output) => {
  const folder = mkdtempSync(join(tmpdir(), "hands-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "hands.jsonl"), text);
  const command = ["--prefix", process.cwd(), "run", "-s", "check:hands", "--", "hands.jsonl"];
  const run = spawnSync("npm", command, { cwd: folder, encoding: "utf8" });
  expect([run.status, run.stdout]).toEqual([status, expect.stringMatching(output)]);
});
