import { seededChance } from "facedown";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { simulateQueue } from "../../scripts/competition/queue.ts";
import { groupBySkill } from "../../src/competition/grouping.ts";
import { placesOf, sidesOf, wasPlayed } from "../../src/competition/sides.ts";
import { pairKnockout } from "../../src/competition/tournaments/knockout.ts";
import { splitPool } from "../../src/competition/tournaments/prizes.ts";
import { standingsOf } from "../../src/competition/tournaments/standings.ts";
import { pairSwiss } from "../../src/competition/tournaments/swiss.ts";

const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const field = (count) => upTo(count).map((at) => ({ player: at + 1, status: "in" }));
const pairsOf = (boards) => boards.map(({ first, second }) => `${first}-${second ?? "bye"}`);

describe("a result", () => {
  test.each([
    ["one winner", 3, { winners: [1] }, [], [[1], [0, 2]]],
    ["a draw", 2, { winners: [], scores: [5, 3] }, [], [[0, 1]]],
    ["high scores", 3, { winners: [0], scores: [9, 1, 5] }, [], [[0], [2], [1]]],
    ["low scores", 3, { winners: [0], scores: [0, 1, 5] }, [], [[0], [1], [2]]],
    ["scores that did not decide", 3, { winners: [0], scores: [3, 1, 5] }, [], [[0], [1, 2]]],
    ["too few scores", 3, { winners: [0], scores: [3, 1] }, [], [[0], [1, 2]]],
    ["a quitter's high score", 3, { winners: [0], scores: [5, 9, 1] }, [1], [[0], [2], [1]]],
    ["a draw with a quitter", 3, { winners: [] }, [0], [[1, 2], [0]]],
  ])("with %s orders the seats", (_, count, result, quit, places) => {
    expect(placesOf({ seats: upTo(count).map((seat) => ({ seat })), result, quit })).toEqual(
      places,
    );
  });

  test("makes teams only of sides of one size", () => {
    const sizes = (...places) => sidesOf(places).map(({ seats }) => seats.length);
    expect(sizes([0, 2], [1, 3])).toEqual([2, 2]);
    expect(sizes([0], [1, 2])).toEqual([1, 1, 1]);
    expect(sizes([0, 1])).toEqual([1, 1]);
  });

  test("counts unless nobody played it out", () => {
    const counts = (reason, winners, started = true) =>
      wasPlayed({ started, result: { reason, winners } });
    expect([
      counts("finished", []),
      counts("forfeited", [0]),
      counts("abandoned", [0]),
    ]).not.toContain(false);
    expect(["abandoned", "cancelled", "void"].map((reason) => counts(reason, []))).not.toContain(
      true,
    );
  });
});

describe("the queue", () => {
  const group = (mus, seconds, seats = 2) =>
    groupBySkill(
      mus.map((mu) => ({ user: String(mu), mu, since: 0, avoid: [] })),
      seats,
      seconds * 1000,
    ).map((table) => table.map(({ mu }) => mu));

  test("takes the nearest in skill, and reaches further as they wait", () => {
    expect(group([25, 30, 25.9, 24.5], 0)).toEqual([[25, 24.5]]);
    expect(group([25, 30], 7)).toEqual([]);
    expect(group([25, 30], 8)).toEqual([[25, 30]]);
    expect(group([25, 25.8, 24.3], 0, 3)).toEqual([]);
    expect(group([25, 25.8, 24.3], 2, 3)).toEqual([[25, 24.3, 25.8]]);
  });

  test("gives closer matches than first come, first served", () => {
    const [bySkill, firstCome] = ["bySkill", "firstCome"].map((it) => simulateQueue(it, 60, 1000));
    expect(bySkill.gap.mean).toBeLessThan(firstCome.gap.mean / 3);
    expect(bySkill.wait.p95).toBeLessThan(20);
  });
});

describe("a Swiss tournament", () => {
  test("first pairs the upper half with the lower, and gives the last seed the bye", () => {
    expect(pairsOf(pairSwiss(standingsOf("swiss", field(7), [])))).toEqual([
      "1-4",
      "5-2",
      "3-6",
      "7-bye",
    ]);
  });

  test.each([
    [2, 1],
    [3, 3],
    [5, 3],
    [9, 4],
    [16, 7],
    [33, 6],
    [512, 9],
  ])("of %i has everyone play in each of %i rounds, with no repeat", (count, rounds) => {
    const chance = seededChance(count);
    const all = [];
    for (let round = 1; round <= rounds; round++) {
      const boards = pairSwiss(standingsOf("swiss", field(count), all));
      const players = boards.flatMap(({ first, second }) => [first, second ?? []].flat());
      expect(players.sort((a, b) => a - b)).toEqual(upTo(count).map((at) => at + 1));
      const outcome = ({ second }) => (second ? chance.pick(["first", "second", "draw"]) : "first");
      all.push(...boards.map((board) => ({ ...board, round, outcome: outcome(board) })));
    }
    expect(new Set(all.map(({ first, second }) => [first, second].sort().join())).size).toBe(
      all.length,
    );
    const lead = (player) =>
      all.reduce(
        (sum, it) => sum + (it.second ? +(it.first === player) - +(it.second === player) : 0),
        0,
      );
    expect(
      Math.max(...field(count).map(({ player }) => Math.abs(lead(player)))),
    ).toBeLessThanOrEqual(3);
  });

  test("breaks ties by the opponents' points, and then by those of the beaten", () => {
    const lines = (text) => {
      const wins = text.split(" ").map(([first, second]) => ({ first: +first, second: +second }));
      const pairings = wins.map((win) => ({ ...win, outcome: "first" }));
      return standingsOf("swiss", field(6), pairings).map((it) => `${it.place}:${it.player}`);
    };
    // Players 2, 3 and 6 have a point each. 3 met the strongest opponents, and 6 beat a stronger one than 2.
    expect(lines("13 14 35 62 25").slice(0, 4)).toEqual(["1:1", "2:3", "3:6", "4:2"]);
    // Everyone meets everyone, so only whom they beat can tell equal points apart.
    expect(lines("21 13 14 23 42 34").slice(0, 4)).toEqual(["1:2", "2:1", "3:4", "4:3"]);
    expect(lines("12 34").slice(0, 2)).toEqual(["1:1", "1:3"]);
  });
});

test("a knockout gives its byes to the best seeds, and keeps them apart", () => {
  const everyone = new Set([1, 2, 3, 4, 5, 6]);
  const first = pairKnockout(3, undefined, everyone);
  expect(pairsOf(first)).toEqual(["1-bye", "4-5", "2-bye", "3-6"]);
  const outcomes = ["first", "second", "first", "neither"];
  const decided = first.map((board, at) => ({ ...board, outcome: outcomes[at] }));
  expect(pairsOf(pairKnockout(3, decided, everyone))).toEqual(["1-5", "2-bye"]);
});

test("a pool is shared by place, and to the last chip", () => {
  expect(splitPool(1000, [50, 30, 20], [1, 2, 3, 3, 5])).toEqual([500, 300, 100, 100, 0]);
  expect(splitPool(801, [50, 30, 20], [1, 2])).toEqual([501, 300]);
  const places = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1 });
  const whole = fc.property(fc.nat(513e9), places, (pool, given) => {
    const prizes = splitPool(pool, [57, 31, 12], given.sort());
    return prizes.reduce((sum, prize) => sum + prize) === pool;
  });
  fc.assert(whole, { seed: 1 });
});
