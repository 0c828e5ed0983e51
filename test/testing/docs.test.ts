import { checkGame, reportText, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";

test("the page's match plays as it says", () => {
  const table = testMatch(kuhn, { script: { shuffles: [{ fromEnd: [13, 11] }] } });
  const [ann, bob] = [table.seat(0), table.seat(1)];

  expect(ann.view.seats[0]?.card).toBe(13);
  expect(bob.view.seats[0]?.card).toBeUndefined();
  expect(bob.tryMove("bet")?.code).toBe("not-your-turn");

  ann.move("bet");
  bob.move("call");
  expect(table.spectator.heard("shown")).toEqual([{ type: "shown", cards: [13, 11] }]);
});

test("the page's check passes", async () => {
  const report = await checkGame(kuhn, { effort: 0.5 });
  expect(reportText(report)).toContain("kuhn-poker: passed");
});
