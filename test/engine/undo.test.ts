import { expect, test } from "vitest";
import { offering, pass, sitDown, tiny, typesOf } from "./tiny.ts";

const moves = {
  add: ({ state }) => state.total++,
  pass,
  roll: ({ chance }) => chance.die(),
  peek: ({ reveal, seat }) => reveal(1, seat),
  score: ({ endRound, goto }) => [endRound(), goto("play")],
  win: ({ end }) => end(),
  vote: ({ goto }) => goto("vote"),
};
const game = tiny({
  undo: Object.keys(moves),
  phases: {
    play: offering({ ...moves, commit() {} }, { timeout: () => ({ name: "add", args: {} }) }),
    vote: { offers: () => ({ add: true }), sealed() {}, next: "play" },
  },
  actions: { wave: { offer: () => true, run() {} } },
});
const mayUndo = (table) => [...table.offered(0), ...table.actions(0)].includes("undo");

test("moves are taken back one by one, and the step goes on", () => {
  const table = sitDown(game);
  expect(mayUndo(table)).toBe(false);
  table.move(0, "add");
  table.move(0, "add");
  expect(typesOf(table.move(0, "undo"))).toEqual(["undone"]);
  expect(table.match.state).toMatchObject({ total: 1, step: 5 });
  table.move(0, "undo");
  expect([table.match.state.total, mayUndo(table)]).toEqual([0, false]);
});

test("a move that ended the turn is taken back by an action, which withdraws the next turn", () => {
  const { match, move, act, offered, actions } = sitDown(game);
  move(0, "pass");
  expect([...offered(1), ...actions(1)]).not.toContain("undo");
  act(0, "undo");
  expect(match.waiting).toEqual([0]);
});

test.each([
  ["chance is drawn", ({ move }) => move(0, "roll")],
  ["something is revealed", ({ move }) => move(0, "peek")],
  ["a move that cannot be undone", ({ move }) => move(0, "commit")],
  ["the round ends", ({ move }) => move(0, "score")],
  ["the game ends", ({ move }) => move(0, "win")],
  ["another seat moves", ({ move }) => [move(0, "pass"), move(1, "pass")]],
  ["another seat acts", ({ act }) => act(1, "wave")],
  ["time runs out", ({ wait }) => wait("timeout")],
  ["a sealed choice", ({ move }) => [move(0, "vote"), move(0, "add")]],
])("undo locks: %s", (_, happen) => {
  const table = sitDown(game, { turnSeconds: 10 });
  table.move(0, "add");
  expect(mayUndo(table)).toBe(true);
  happen(table);
  expect(mayUndo(table)).toBe(false);
});

test("another seat's sealed choice leaves a turn's id alone, even after an undoable move", () => {
  const { match, move } = sitDown(game);
  move(0, "vote");
  const turn = match.turn(0);
  move(1, "add");
  expect(match.turn(0)).toEqual(turn);
});

test.each([
  ["add", "move"],
  ["pass", "act"],
])("taking back %s buys no time, and costs none twice", (name, kind) => {
  const table = sitDown(game, { turnSeconds: 10, bankSeconds: 5 });
  table.move(0, name, {}, 12_000);
  table[kind](0, "undo", {}, 13_000);
  expect(table.match.turn(0).deadline).toBe(15_000);
});
