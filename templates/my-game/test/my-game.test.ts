import { assertGame, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { GameRoom } from "../rooms/my-game/room.ts";
import { game } from "../rooms/my-game/rules.ts";

/** A match with no server, in which Ann holds 2 4 6 9 12 and Bob holds 1 3 5 8 10. */
function deal(tricksToWin = 3) {
  const script = { shuffles: [[2, 4, 6, 9, 12, 1, 3, 5, 8, 10]] };
  const table = testMatch(game, { script, rules: { tricksToWin } });
  return { table, ann: table.seat(0), bob: table.seat(1) };
}

test("a player sees their own hand and no other", () => {
  const { ann } = deal();
  expect(ann.view.seats.map(({ hand }) => hand)).toEqual([[2, 4, 6, 9, 12], []]);
});

test("a card that is not in the hand is refused", () => {
  expect(deal().ann.tryMove("play", { card: 10 })?.code).toBe("bad-args");
});

test.each([
  ["the higher card wins", 12, 10, 0],
  ["a card just one under it wins instead", 9, 8, 1],
])("%s", (_, anns, bobs, winner) => {
  const { table, ann, bob } = deal();
  ann.move("play", { card: anns });
  bob.move("play", { card: bobs });
  expect(table.spectator.heard("trick")).toEqual([{ type: "trick", cards: [anns, bobs], winner }]);
});

test("the first to take enough tricks wins the match", () => {
  const { table, ann, bob } = deal(1);
  ann.move("play", { card: 2 });
  bob.move("play", { card: 10 });
  table.endPause();
  expect(table.state).toMatchObject({ over: true, winners: [1] });
});

test("the game passes every check, and keeps its secrets", async () => {
  const { pairs } = await assertGame(GameRoom);
  expect(pairs.useful).toBeGreaterThan(0);
});
