import { playMatch, randomBot, seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { bot } from "../../rooms/backgammon/bot.ts";
import { toMat } from "../../rooms/backgammon/mat.ts";
import { recordOf } from "../../rooms/backgammon/record.ts";
import { game } from "../../rooms/backgammon/rules.ts";
import { sentence } from "../../schema/backgammon/sentences.ts";
import { board, opening } from "./board.ts";

const players = ["Ann", "Bo"];

/** Ann has won the opening roll with 3-1, unless the dice say otherwise. */
function start({ dice = [3, 1], ...options } = {}) {
  const table = testMatch(game, { players, script: { dice }, ...options });
  return { table, ann: table.seat(0), bo: table.seat(1) };
}

/** Ann is about to roll in this position, with the cube in the middle. */
function at({ mine, theirs }, dice, options = {}) {
  const started = start({ dice: [3, 1, ...dice], ...options });
  started.table.arrange((state) => {
    [state.seats[0].checkers, state.seats[1].checkers] = [[...mine], [...theirs]];
    Object.assign(state, { phase: "roll", dice: [], unplayed: [] });
  });
  return started;
}

function play(player, text) {
  for (const step of text.split(" ")) {
    const [from, to] = step.split("/").map(Number);
    player.move("move", { from, to });
  }
}

const offered = ({ offers }) =>
  offers.flatMap(({ name, args }) => args.to?.of.map((to) => `${args.from.of}/${to}`) ?? name);
const levels = ({ actions }) => actions.find(({ name }) => name === "resign")?.args.level?.of;

test.each([
  {
    name: "both dice must be used, if one order allows it",
    drawing: `
      .  .  .  .  .  o2 | .  .  .  .  .  x1 |
      .  .  .  .  .  .  | .  .  .  x1 .  .  |`,
    dice: [6, 1],
    forced: ["24/23", "23/17"],
  },
  {
    name: "of two dice that cannot both be played, the larger must be",
    drawing: `
      .  .  o2 .  .  .  | .  .  .  .  .  x1 |
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    dice: [3, 6],
    forced: ["24/18"],
  },
  {
    name: "doubles with three moves possible require all three",
    drawing: `
      .  .  .  o2 .  .  | .  .  .  .  .  x1 |
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    dice: [2, 2],
    forced: ["24/22", "22/20", "20/18"],
  },
])("$name", ({ drawing, dice, forced }) => {
  const { ann } = at(board(drawing), dice);
  ann.move("roll");
  for (const step of [...forced, "confirm"]) {
    expect(offered(ann).filter((offer) => offer !== "undo")).toEqual([step]);
    if (step !== "confirm") play(ann, step);
  }
});

test.each([
  ["has borne one off", ".  .  .  .  .  . | o14 .  .  .  .  . |", "single", 2],
  ["has borne none off", ".  .  .  .  .  . | o15 .  .  .  .  . |", "gammon", 4],
  ["is on the bar", ".  .  .  .  .  . | o14 .  .  .  .  . | o1", "backgammon", 6],
  ["is in the winner's home", ".  .  .  .  .  . | o14 .  .  .  .  . |", "backgammon", 6, "o1"],
])("with the cube at 2, a loser who %s", (_, top, result, points, six = ".") => {
  const position = board(`${top}\n .  .  .  .  .  . | ${six} .  .  .  .  x1 |`);
  const { ann, bo } = at(position, [2, 1], { rules: { points: 7 } });
  ann.move("double");
  bo.move("take");
  play(ann, "1/0");
  ann.move("confirm");
  expect(bo.view.seats[0].score).toBe(points);
  expect(bo.view.history).toMatchObject([{ result, cube: 2, reason: "bear-off", winners: [0] }]);
});

test("a tied opening roll is rolled again, and the higher die plays both", () => {
  const { table, bo } = start({ dice: [4, 4, 2, 5] });
  expect([table.match.waiting, bo.view.unplayed]).toEqual([[1], [2, 5]]);
});

test("steps can be taken back under one deadline, until they are confirmed", () => {
  const { table, ann, bo } = start({ turnSeconds: 60 });
  table.advance(20);
  play(ann, "24/21 24/23");
  ann.move("undo");
  ann.move("undo");
  expect(bo.view.seats[0].checkers).toEqual(opening.mine);
  expect(offered(ann)).not.toContain("undo");
  play(ann, "8/5 6/5");
  expect(table.match.turn(0).deadline).toBe(60_000);
  ann.move("confirm");
  expect(ann.tryAct("undo").code).toBe("unknown-move");
  expect(offered(bo)).toEqual(["roll", "double"]);
});

test("a time-out finishes the turn in hand", () => {
  const { table, ann } = start({ turnSeconds: 60 });
  play(ann, "8/5");
  table.advance(60);
  expect(table.match.waiting).toEqual([1]);
  expect(ann.heard("played")[0].steps).toHaveLength(2);
});

test("a player with no cube decision is rolled for, and passes when blocked", () => {
  const position = board(`
    .  .  .  .  .  .  | o2 o2 o2 o2 o2 o2 | x1
    .  .  .  .  .  o3 | .  .  .  .  .  .  |`);
  const { table, ann, bo } = at(position, [6, 5]);
  ann.move("double");
  bo.move("take");
  expect(bo.view).toMatchObject({ phase: "blocked", dice: [6, 5], cube: { value: 2, owner: 1 } });
  table.endPause();
  expect(offered(bo)).toEqual(["roll", "double"]);
});

test("a match: a drop, the Crawford game, a dead cube, the stake, and its record", () => {
  const dice = [3, 1, 3, 1, 6, 5, 3, 1, 6, 5];
  const { table, ann, bo } = start({ dice, rules: { points: 2, stake: 25 } });
  const open = () => {
    play(ann, "8/5 6/5");
    ann.move("confirm");
  };
  open();
  bo.move("double");
  ann.move("drop");
  table.endPause();
  open();
  expect(bo.view).toMatchObject({ crawford: true, phase: "move", dice: [6, 5] });
  bo.act("resign", { level: "single" });
  ann.move("accept");
  table.endPause();
  open();
  expect(bo.view).toMatchObject({ crawford: false, phase: "move" });
  ann.act("resign", { level: "gammon" });
  const { payments } = bo.move("accept");

  expect(table.match.result).toMatchObject({ winners: [1], scores: [1, 3] });
  expect(payments.at(-1)).toMatchObject({ kind: "cash-out", seat: 1, amount: -50 });
  expect(ann.view.history.map(({ crawford }) => crawford)).toEqual([false, true, false]);
  expect(ann.events.flatMap((event) => sentence(event, players) ?? []).slice(0, 7)).toEqual([
    "Game 1 begins.",
    "Ann rolls 3 and Bo rolls 1.",
    "Ann plays 8/5 6/5.",
    "Bo doubles to 2.",
    "Ann drops.",
    "Bo wins 1 point.",
    "Game 2 begins: the Crawford game, with no cube.",
  ]);
  const mat = toMat(recordOf(2, table.spectator.events)).replace(/ +/g, " ");
  expect(mat).toContain("Ann : 0 Bo : 0\n 1) 31: 8/5 6/5 Doubles => 2\n 2) Drops Wins 1 point\n");
  expect(mat).toContain("Wins 2 points and the match");
});

test.each([
  ["a one-point match", 1, [0, 0], 1, false],
  ["the leader after the Crawford game", 5, [4, 2], 1, false],
  ["the trailer after the Crawford game", 5, [2, 4], 1, true],
  ["two players who each need a point", 5, [4, 4], 1, false],
  ["an owner whom the cube already gives the match", 5, [3, 0], 2, false],
  ["an owner who needs a point more", 5, [2, 3], 2, true],
  ["a cube at 64 in a longer match", 99, [0, 0], 64, true],
])("whether the cube is offered to %s", (_, points, scores, value, live) => {
  const { table, ann, bo } = start({ dice: [1, 3, 6, 5], rules: { points } });
  table.arrange((state) => {
    for (const player of state.seats) player.score = scores[player.seat];
    state.cube = { value, owner: value > 1 ? 0 : -1 };
  });
  play(bo, "8/5 6/5");
  bo.move("confirm");
  expect([ann.view.phase, offered(ann).includes("double")]).toEqual([live ? "roll" : "move", live]);
});

test.each([
  [2, "single", 4],
  [2, "backgammon", 12],
  [1, "single", 3],
])("by version %i, a %s at cube 4 in a match to 3 scores %i", (version, level, points) => {
  const { table, ann, bo } = start({ version, rules: { points: 3 } });
  table.arrange((state) => Object.assign(state.cube, { value: 4, owner: 1 }));
  bo.act("resign", { level });
  ann.move("accept");
  expect([bo.heard("won")[0].points, table.match.result.scores]).toEqual([points, [points, 0]]);
});

test("a one-point match of version 1 still offers the cube, as its stored inputs need", () => {
  const { ann, bo } = start({ version: 1, rules: { points: 1 } });
  play(ann, "8/5 6/5");
  ann.move("confirm");
  expect(offered(bo)).toEqual(["roll", "double"]);
});

describe("a resignation", () => {
  test.each([0, 1])("by seat %i leaves the clock running, and can only go up", (seat) => {
    const { table } = start({ turnSeconds: 60 });
    const [resigner, other] = [table.seat(seat), table.seat(1 - seat)];
    for (const level of ["single", "gammon", "backgammon"]) {
      table.advance(10);
      expect(levels(resigner)[0]).toBe(level);
      resigner.act("resign", { level });
      expect(table.match.turn(0).deadline).toBe(60_000);
      other.move("decline");
      expect(table.match.turn(0).deadline).toBe(60_000);
    }
    expect(levels(resigner)).toBeUndefined();
  });

  test("that is not answered does not hold up the turn, and lapses with it", () => {
    const { table, ann, bo } = start({ turnSeconds: 60 });
    table.advance(59);
    ann.act("resign", { level: "single" });
    table.advance(1);
    expect(offered(bo)).toEqual(["roll", "double"]);
    expect(bo.heard("timedOut")).toEqual([{ type: "timedOut", seat: 0 }]);
  });

  test("cannot be used to lock the opponent's take-backs", () => {
    const { ann, bo } = start();
    play(ann, "8/5");
    expect(bo.tryAct("resign", { level: "single" }).code).toBe("bad-args");
  });

  test("costs the opponent neither bank nor a time-out", () => {
    const { table, ann, bo } = start({ turnSeconds: 10, bankSeconds: 100 });
    ann.act("resign", { level: "single" });
    table.advance(100);
    expect([bo.offers, bo.heard("timedOut")]).toEqual([[], []]);
    table.advance(10);
    expect(table.match.turn(1).deadline).toBe(110_000 + 110_000);
  });

  test("with no level gives up the match, at any moment and unasked", () => {
    const { table, ann, bo } = start({ rules: { stake: 5 } });
    play(ann, "8/5");
    bo.act("resign");
    expect(table.match.result).toEqual({ winners: [0], reason: "resigned" });
  });

  test("lapses when the cube is turned", () => {
    const { ann, bo } = at(opening, []);
    bo.act("resign", { level: "single" });
    ann.move("double");
    bo.move("take");
    expect(offered(ann)).not.toContain("accept");
  });

  test.each([
    ["single", "decline"],
    ["gammon", "accept"],
  ])("of a %s gets '%s' from a bot that is about to win a gammon", (level, name) => {
    const position = board(`
      o15 .  .  .  .  .  | .  .  .  .  .  .  |
      .   .  .  .  .  .  | .  .  .  .  .  x2 |`);
    const { table, bo } = at(position, []);
    bo.act("resign", { level });
    expect(bot(table.match.sight(0), seededChance(1)).name).toBe(name);
  });
});

test.each([1, 2, 3])("the bot beats a random player, with seed %i", async (seed) => {
  const onStep = (match) => expect(match.brokenInvariants()).toEqual([]);
  const match = await playMatch({ game, bots: [randomBot, bot], seed, onStep });
  expect(match.result.winners).toEqual([1]);
});
