import { playMatch } from "facedown";
import { testMatch } from "facedown/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { game } from "../../rooms/wordshift/rules.ts";
import { DIRECTIONS } from "../../schema/wordshift/words.ts";
import { draw, play, puzzle } from "./puzzle.ts";

const offered = (table) => table.toMove.offers.map(({ name }) => name);
const boardOf = ({ state: { pieces, sentences, lost } }) => ({ pieces, sentences, lost });

test("a match starts on the first level, with nothing to undo or restart", () => {
  const table = testMatch(game);
  expect(table.spectator.view).toMatchObject({ title: "The Reed Bed", width: 7, movesLeft: 1000 });
  expect(offered(table)).toEqual(["step"]);
  expect(offered(play(table, "up"))).toEqual(["step"]);
  expect(offered(play(table, "down"))).toEqual(["step", "undo", "restart"]);
});

test("an unknown level is refused with the titles", () => {
  expect(() => testMatch(game, { rules: { level: "Nowhere" } })).toThrow(/level.*The Reed Bed/);
});

test("two seats move in turn, may pass, and win together", () => {
  const table = puzzle("otter . pearl", ["OTTER IS YOU", "PEARL IS WIN"], { seats: 2 });
  play(table, "right");
  expect(table.seat(0).tryMove("step", { direction: "right" }).code).toBe("not-your-turn");
  play(table, "undo pass right right");
  expect(table.spectator.heard("stepped").map(({ seat }) => seat)).toEqual([0, 1, 0]);
  expect(table.state).toMatchObject({ over: true, winners: [0, 1], ending: "solved" });
});

test("undo retraces any play exactly, through splits, sinkings and losses", () => {
  const moves = fc.array(fc.constantFrom(...DIRECTIONS), { minLength: 10, maxLength: 25 });
  const retraces = (directions) => {
    const table = puzzle(
      ". . pool . | ACORN IS . . | . otter PEARL+NEWT . | acorn . . thorn | . . . .",
      ["OTTER IS YOU", "POOL IS SINK", "THORN IS DEFEAT", "NEWT IS ACORN AND PEARL"],
    );
    const boards = [];
    for (const direction of ["down", "right", "up", ...directions]) {
      if (table.state.lost) break;
      boards[table.state.past.length] = boardOf(table);
      play(table, direction);
    }
    while (offered(table).includes("undo")) {
      expect(boardOf(play(table, "undo"))).toEqual(boards[table.state.past.length]);
    }
  };
  fc.assert(fc.property(moves, retraces), { seed: 7, numRuns: 40 });
});

test("restart puts the level back, and can itself be undone, even to a loss", () => {
  const table = testMatch(game, { rules: { level: "In Step" } });
  const start = boardOf(table);
  const muddle = boardOf(play(table, "down left right right down right up left left"));
  play(table, "restart");
  expect(boardOf(table)).toEqual(start);
  expect(boardOf(play(table, "undo"))).toEqual(muddle);

  const doomed = testMatch(game, { rules: { level: "Tick Tock" } });
  expect(play(doomed, "right").state.lost).toBe(true);
  expect(play(doomed, "restart").state.lost).toBe(false);
  expect(play(doomed, "undo").state.lost).toBe(true);
});

test("400 steps can be undone, and each is kept in a few bytes", () => {
  const table = testMatch(game);
  const [start, size] = [draw(table), JSON.stringify(table.state).length];
  play(table, "down up ".repeat(200));
  expect((JSON.stringify(table.state).length - size) / 400).toBeLessThan(32);
  expect(table.spectator.view.past).toBeUndefined();
  expect(draw(play(table, "undo ".repeat(400)))).toBe(start);
  expect(offered(table)).toEqual(["step"]);
});

test("a win on the last move counts, and otherwise the limit ends the match", () => {
  const lastMove = (move) => {
    const options = { rules: { moveLimit: 1 } };
    return play(puzzle("otter pearl", ["OTTER IS YOU", "PEARL IS WIN"], options), move).state;
  };
  expect(lastMove("right")).toMatchObject({ winners: [0], ending: "solved" });
  expect(lastMove("left")).toMatchObject({ over: true, winners: [], ending: "out-of-moves" });
});

test.each([1, 2])("time-outs leave the board alone and end a match of %i", (seats) => {
  const table = testMatch(game, { seats, turnSeconds: 10, rules: { moveLimit: 9 } });
  const start = draw(table);
  for (let turn = 0; turn < 9; turn++) table.toMove.timeOut();
  expect(draw(table)).toBe(start);
  expect(table.state).toMatchObject({ over: true, ending: "out-of-moves" });
});

test.each([1, 2])("random play by %i ends, and keeps the invariants", async (seats) => {
  const broken = [];
  const onStep = (match) => broken.push(...match.brokenInvariants());
  const rules = { level: "The Understudy", moveLimit: 200 };
  const match = await playMatch({ game, seats, rules, seed: seats, onStep });
  expect(match.state.over).toBe(true);
  expect(broken).toEqual([]);
});

test("the invariants notice a stale rule and a stray piece", () => {
  const table = testMatch(game);
  table.arrange((state) => Object.assign(state.pieces[0], { x: 9 }));
  expect(table.match.brokenInvariants()).toHaveLength(2);
});
