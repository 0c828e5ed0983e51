import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linesOf, readGame } from "../../scripts/backgammon/records.ts";
import { replay } from "../../scripts/backgammon/replay.ts";
import { recordedGames } from "./board.ts";

const moves = [
  [13, 9],
  [24, 21],
];
const first = { player: 1, dice: [4, 3], moves, plays: 17 };
const cube = [
  { player: 0, cube: "double", value: 2 },
  { player: 1, cube: "drop" },
];
const dropped = {
  matchLength: 5,
  scoreBefore: [2, 4],
  crawford: false,
  turns: [first, ...cube],
  end: "drop",
  winner: 0,
  result: "single",
  cube: 1,
  points: 1,
};
const line = (change) => JSON.stringify({ ...dropped, ...change });

test.each([
  ["turn 1: legal plays: the game has 17, the record 18", { turns: [{ ...first, plays: 18 }] }],
  ["move 13/8 is refused", { turns: [{ ...first, moves: [[13, 8]] }] }],
  ["confirm is refused", { turns: [{ ...first, moves: [[13, 9]] }] }],
  ["turn 2: the seat to play", { turns: [first, first] }],
  ["turn 2: double is refused", { crawford: true }],
  ["turn 4: the game is already over", { turns: [first, ...cube, first] }],
  ["stops before the game is over", { turns: [first] }],
  ["winner: the game has 0, the record 1", { winner: 1 }],
  ["points: the game has 1, the record 2", { points: 2 }],
  ["the match is over", { scoreBefore: [5, 0] }],
  ["turns.0.dice.0", { turns: [{ ...first, dice: [7, 1] }] }],
  ["turns.0.plays", { turns: [{ ...first, plays: undefined }] }],
])("a wrong record is caught: %s", (message, change) => {
  expect(() => replay(readGame(line(change)))).toThrow(message);
});

test.each(["utf8", "utf16le"])(
  "%s with a byte order mark, CRLF and blank lines is read",
  (code) => {
    expect(linesOf(Buffer.from("\ufeff{}\r\n\r\n[]\r\n", code))).toEqual([
      { number: 1, text: "{}" },
      { number: 3, text: "[]" },
    ]);
  },
);

test.each([
  [[line()], "1 of 1 games agree", 0],
  [[line(), "{ cut off", line({ points: 2 })], "1 of 3 games agree", 1],
  [[], "0 of 0 games agree", 1],
])(
  "the command reads a file from where npm was called (%#)",
  (lines, last, status) => {
    const folder = mkdtempSync(join(tmpdir(), "backgammon-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "games.jsonl"), lines.join("\n"));
    const run = spawnSync(
      process.execPath,
      ["--import", "tsx", "scripts/check-backgammon.ts", "games.jsonl"],
      { encoding: "utf8", env: { ...process.env, INIT_CWD: folder } },
    );
    expect([run.stdout.trim().split("\n").at(-1), run.status]).toEqual([last, status]);
  },
  60_000,
);

test("every fortieth recorded game agrees with the real game", ({ skip }) => {
  const games = recordedGames(skip).filter((_, index) => index % 40 === 0);
  for (const game of games) replay(readGame(JSON.stringify(game)));
  expect(new Set(games.map(({ end }) => end)).size).toBe(3);
}, 60_000);
