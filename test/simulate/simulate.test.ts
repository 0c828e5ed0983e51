import { one, z } from "facedown";
import { gameRoom } from "facedown/server";
import { simulate, simulationPage, simulationText } from "facedown/simulate";
import { describe, expect, test } from "vitest";
import { meanOf, rateOf, spreadOf } from "../../src/simulate/statistics.ts";
import { offering, pass, tiny } from "../engine/tiny.ts";

const near = (value, low, high) => ({
  value: expect.closeTo(value, 3),
  low: expect.closeTo(low, 3),
  high: expect.closeTo(high, 3),
});

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [20, 20, 0.8389, 1],
])("Wilson's interval for %d of %d", (wins, trials, low, high) => {
  expect(rateOf(wins, trials)).toEqual(near(wins / trials, low, high));
});

test("a mean has Student's interval, and a spread counts every value once", () => {
  expect(meanOf([1, 2, 3, 4, 5])).toEqual(near(3, 1.037, 4.963));
  const hundred = Array.from({ length: 100 }, (_, at) => 100 - at);
  expect(meanOf(hundred)).toEqual(near(50.5, 44.7435, 56.2565));
  expect(meanOf([1])).toBeNull();
  const { bins, ...spread } = spreadOf(hundred);
  expect(spread).toEqual({ mean: 50.5, min: 1, median: 50, p95: 95, max: 100 });
  expect([bins.length, bins[19]]).toEqual([20, { from: 96, to: 100, count: 5 }]);
});

/** All name a number at once. The highest wins, and a tie goes to the first seat. */
const game = tiny(
  {
    phases: {
      play: {
        offers: () => ({ say: { n: one([1, 2, 3]) } }),
        sealed({ rules, emit, end }, choices) {
          const scores = choices.map(({ args }) => args.n * rules.times);
          for (const { args, seat } of choices) emit("said", args, seat);
          end({ winners: [scores.indexOf(Math.max(...scores))], scores });
        },
      },
    },
  },
  { seats: { min: 1, max: 3, default: 2 }, rules: z.object({ times: z.int().default(1) }) },
);
const saying = (n) => () => ({ name: "say", args: { n } });
const bots = { high: saying(3), low: saying(1) };
const wins = (rows) => rows.map(({ name, wins }) => `${name} ${wins}`);

describe("a simulation", () => {
  test("tells a strong bot from a good seat, by rotating", async () => {
    const options = { matches: 30, bots: ["high", "low"], seats: 3, rules: { times: 10 } };
    const found = await simulate(gameRoom(game, { bots }), options);
    expect(wins(found.bots)).toEqual(["high 30", "low 0"]);
    expect(wins(found.seats)).toEqual(["seat 0 10", "seat 1 10", "seat 2 10"]);
    expect(found.bots.map(({ score }) => score.value)).toEqual([30, 10]);
    expect(found).toMatchObject({ lineup: ["high", "low", "low"], draws: 0, moves: { mean: 3 } });
    expect(found.endings).toEqual([{ name: "finished", count: 30 }]);
    expect(found.events).toContainEqual({ name: "said", count: 90 });

    const fixed = await simulate({ game, bots }, { ...options, rotate: false });
    expect(wins(fixed.seats)).toEqual(["seat 0 30", "seat 1 0", "seat 2 0"]);
  });

  test("finds a rate that can be worked out, and the same again from the same seed", async () => {
    const run = (seed) => simulate({ game }, { matches: 400, seed });
    const found = await run(1);
    const { low, high } = found.seats[0].winRate;
    expect([0.5 < low, low < 2 / 3, 2 / 3 < high]).toEqual([true, true, true]);
    expect(await run(1)).toEqual(found);
    expect((await run(2)).seats).not.toEqual(found.seats);
  });

  test("of a solitaire reports progress, and counts events under the caller's names", async () => {
    const progress = [];
    const found = await simulate(
      { game, bots },
      {
        matches: 2,
        seats: 1,
        countAs: (event) => (event.type === "said" ? `said ${event.n}` : undefined),
        onProgress: (...report) => progress.push(report.join("/")),
      },
    );
    expect([found.lineup, progress]).toEqual([["high"], ["1/2", "2/2"]]);
    expect(found.events).toEqual([{ name: "said 3", count: 2 }]);
  });

  test("of a cash table stops, and measures chips a round", async () => {
    const sealed = ({ players: [first, second], endRound }, [mine, theirs]) => {
      first.chips += mine.args.n - theirs.args.n;
      second.chips -= mine.args.n - theirs.args.n;
      endRound();
    };
    const play = { ...game.definition.phases.play, sealed, next: "play" };
    // The loser goes broke and buys in again, which is not a win.
    const buyIn = () => ({ min: 4, max: 4, default: 4 });
    const table = tiny({ phases: { play }, buyIn }, { joining: "between-rounds" });
    const found = await simulate({ game: table, bots }, { matches: 4, bots: ["low", "high"] });
    expect(found).toMatchObject({ measure: "chips a round", rounds: { min: 100, max: 100 } });
    expect(found.bots.flatMap(({ wins, score }) => [wins, score.value])).toEqual([0, -2, 4, 2]);
    expect(found.endings).toEqual([{ name: "stopped", count: 4 }]);
  });

  test.each([
    [{ bots: ["toString"] }, 'bots: there is no "toString". Choose from high, low, random'],
    [{ bots: ["low", "low", "low", "low"] }, "bots: there are only 3 seats"],
    [{ matches: 0 }, /^matches: /],
    [{ seats: 9 }, /^seats: /],
    [{ rules: { time: 2 } }, "rules.time: no such option"],
    [{ games: 5 }, "games: no such option"],
  ])("refuses %j", async (options, message) => {
    await expect(simulate({ game, bots }, options)).rejects.toThrow(message);
  });

  test("names the seed of a match that fails", async () => {
    const stuck = tiny({ phases: { play: offering({ pass }) } });
    await expect(simulate({ game: stuck, bots }, { seed: "x" })).rejects.toThrow(
      /seed "x\/0" and the bots high, random failed: .*"say" is not on offer/,
    );
  });
});

describe("reports", () => {
  const nasty = '"><script>alert(1)</script>\u001b[2J\n';
  const run = (name) =>
    simulate(
      { game, bots: { [name]: bots.high, low: bots.low } },
      { matches: 10, bots: [name, "low"], seed: name, countAs: () => name },
    );

  test("as text", async () => {
    expect(simulationText(await run("high"))).toContain(
      [
        "bot   wins  win rate     95% interval  score  95% interval",
        "high    10    100.0%  72.2% to 100.0%      3        3 to 3",
        "low      0      0.0%    0.0% to 27.8%      1        1 to 1",
      ].join("\n"),
    );
  });

  test("as JSON lose nothing", async () => {
    const found = await run(nasty);
    expect(JSON.parse(JSON.stringify(found))).toEqual(found);
  });

  test("keep names as text", async () => {
    const [plain, odd] = [await run("high"), await run(nasty)];
    const tags = (found) => simulationPage(found).match(/<\/?\w+|"/g);
    expect(tags(odd)).toEqual(tags(plain));
    expect(simulationPage(odd)).toContain("&#60;script&#62;alert(1)");
    expect(simulationPage(odd)).not.toMatch(/NaN|undefined|https?:|src=|href=/);
    expect(simulationText(odd)).not.toContain("\u001b");
    expect(simulationText(odd).split("\n")).toHaveLength(simulationText(plain).split("\n").length);
  });
});

test("a game that has actions gets a warning, since bots never take them", async () => {
  const actions = { barter: { offer: () => true, run() {} } };
  const trading = tiny({ phases: { play: offering({ stop: ({ end }) => end() }) }, actions });
  const found = await simulate({ game: trading }, { matches: 1 });
  for (const shown of [simulationText(found), simulationPage(found)]) {
    expect(shown).toMatch(/Warning:.* Bots never take actions.* barter\. .*mayAnswer/);
  }
  expect((await simulate({ game }, { matches: 1 })).warnings).toEqual([]);
});

test("it warns when different bots keep winning together, as in a team", async () => {
  const phases = { play: offering({ win: ({ end }) => end({ winners: [0, 2] }) }) };
  const game = tiny({ phases }, { seats: 4 });
  const room = { game, bots: { own: () => ({ name: "win" }) } };
  const mixed = await simulate(room, { matches: 8 });
  expect(mixed.warnings).toEqual([expect.stringMatching(/^In 4 of 8 matches.*each team/)]);
  const bots = ["own", "random", "own", "random"];
  expect((await simulate(room, { matches: 8, bots })).warnings).toEqual([]);
});
