import { refuse } from "facedown";
import { checkGame, reportText, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { clues } from "./clues.ts";
import { offering, sitDown, tiny } from "./tiny.ts";

test("a player whose text is turned down is told, and asked again on the same clock", () => {
  const table = testMatch(clues, { turnSeconds: 30 });
  const [ann, bob] = [table.seat(0), table.seat(1)];
  const { deadline } = table.match.turn(0);
  table.advance(10);
  ann.move("clue", { word: " Moon" });
  expect(ann.heard("rejected")).toEqual([{ type: "rejected", word: " Moon" }]);
  expect(bob.heard("rejected")).toEqual([]);
  expect(table.match.turn(0).deadline).toBe(deadline);
  ann.move("clue", { word: "night" });
  expect(table.state.active).toBe(1);
});

const no = () => refuse("bad-args", "Not that word.");
const refusing = tiny({
  phases: { play: offering({ clue: no }) },
  actions: { hint: { offer: () => true, run: no } },
});

test("a test names a move or an action whose handler returns a refusal", () => {
  const ann = testMatch(refusing).seat(0);
  expect(() => ann.move("clue")).toThrow(/"clue" returned the refusal "Not that word.".*keepClock/);
  expect(() => ann.act("hint")).toThrow('"hint" returned the refusal');
});

test("so do the checks", async () => {
  expect(reportText(await checkGame(refusing, { effort: 0.1 }))).toContain("returned the refusal");
});

test("a server still takes such a move, so that a match which stored one replays", () => {
  expect(sitDown(refusing).move(0, "clue").step).toBe(3);
});
