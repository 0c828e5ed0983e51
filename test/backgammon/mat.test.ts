import { expect, test } from "vitest";
import { toMat } from "../../rooms/backgammon/mat.ts";
import { flip } from "../../schema/backgammon/position.ts";
import { move, opening, recordedGames } from "./board.ts";

const ENTRY = /(\d)(\d):((?: \d+\/\d+\*?)*)|Doubles => \d+|Takes|Drops/g;
const ACTIONS = { Doubles: "double", Takes: "take", Drops: "drop" };

/** Reads a `.mat` file as other programs do: by its line shapes, and by column for the seat. */
function readMat(text) {
  const [title, ...lines] = text.split("\n").filter((line) => line.trim());
  const match = { length: Number(title.match(/^ (\d+) point match$/)[1]), names: [], games: [] };
  const seatAt = (column) => (column < 20 ? 0 : 1);
  for (const line of lines) {
    const game = match.games.at(-1);
    const wins = line.match(/^(.* )Wins (\d+) point/);
    if (wins && !line.includes(":"))
      Object.assign(game, { winner: seatAt(wins[1].length), points: Number(wins[2]) });
    if (/^ Game \d+/.test(line)) match.games.push({ turns: [] });
    else if (/^ *\d+\)/.test(line)) {
      for (const { 0: entry, 1: high, 2: low, 3: moves, index } of line.matchAll(ENTRY)) {
        const turn = { seat: seatAt(index), action: ACTIONS[entry.split(" ")[0]] ?? "roll" };
        const steps = [...(moves ?? "").matchAll(/(\d+)\/(\d+)(\*?)/g)].map(([, from, to, hit]) => {
          return { from: Number(from), to: Number(to), hit: hit === "*" };
        });
        game.turns.push(high ? { ...turn, dice: [Number(high), Number(low)], steps } : turn);
      }
    } else if (!/^ +Wins/.test(line)) {
      const [, left, a, right, b] = line.match(/^ ([^:]+) : (\d+) +([^:]+) : (\d+)$/);
      match.names = [left, right];
      game.scores = [Number(a), Number(b)];
    }
  }
  return match;
}

test("a short match, with a game still in play", () => {
  const steps = [
    { from: 24, to: 20, hit: false },
    { from: 8, to: 5, hit: true },
  ];
  const turns = [
    { seat: 1, action: "roll", dice: [3, 4], steps },
    { seat: 0, action: "roll", dice: [6, 6], steps: [] },
    { seat: 1, action: "double" },
    { seat: 0, action: "take" },
    { seat: 1, action: "roll", dice: [1, 2], steps: [] },
    { seat: 0, action: "double" },
    { seat: 1, action: "drop" },
  ];
  const games = [{ turns, winner: 0, points: 2 }, { turns: [] }];
  expect(toMat({ length: 3, names: ["North", "South"], games }).split("\n")).toEqual([
    " 3 point match",
    "",
    " Game 1",
    " North : 0                       South : 0",
    "  1)                             43: 24/20 8/5*",
    "  2) 66:                          Doubles => 2",
    "  3)  Takes                      21:",
    "  4)  Doubles => 4                Drops",
    "      Wins 2 points",
    "",
    " Game 2",
    " North : 2                       South : 0",
    "",
  ]);
});

test.each([
  ["Zoë 李", "Zoë 李"],
  ["a\r\n Game 2\u2028b\u0000", "a Game 2 b"],
  ["a : 9   b", "a 9 b"],
  ['; [Player 1 "x"]', "Player 1 x"],
  ["1) 66: 24/18", "_1 66 24 18"],
  ["Game 7", "_Game 7"],
  ["Wins 9 points", "_Wins 9 points"],
  ["\u202e::", "Player 1"],
  ["𝒜".repeat(99), "𝒜".repeat(7)],
])("the name %j stays a name", (name, written) => {
  expect(readMat(toMat({ length: 1, names: [name, "South"], games: [{ turns: [] }] }))).toEqual({
    length: 1,
    names: [written, "South"],
    games: [{ turns: [], scores: [0, 0] }],
  });
});

test("100 real matches read back as they were written", ({ skip }) => {
  const matches = new Map();
  for (const game of recordedGames(skip)) {
    let position = opening;
    const turns = game.turns.map(({ player: seat, cube, dice, moves }) => {
      if (cube) return { seat, action: cube };
      const made = move(position, dice, moves);
      position = flip(made.position);
      const steps = made.steps.map(({ from, to, hit }) => ({ from, to, hit }));
      return { seat, action: "roll", dice: dice.toSorted().reverse(), steps };
    });
    const match = matches.get(game.match) ?? {
      length: game.matchLength,
      names: ["A", "B"],
      games: [],
    };
    match.games.push({ turns, winner: game.winner, points: game.points, scores: game.scoreBefore });
    matches.set(game.match, match);
  }
  expect(matches.size).toBe(100);
  for (const match of matches.values()) expect(readMat(toMat(match))).toEqual(match);
});
