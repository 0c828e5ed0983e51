import { type Bot, randomBot } from "facedown";
import { gameRoom, searchBot } from "facedown/server";
import { simulate, simulationText } from "facedown/simulate";
import { expect, test } from "vitest";
import { game, type ticTacToe } from "../../examples/tic-tac-toe.ts";

const centre: Bot<typeof ticTacToe> = (sight, chance) =>
  sight.view.cells[4] === -1 ? { name: "mark", args: { cell: 4 } } : randomBot(sight, chance);

const module = new URL("../../examples/tic-tac-toe.ts", import.meta.url);
const easy = searchBot(game, { module, level: "easy" });
class TicTacToeRoom extends gameRoom(game, { bots: { centre, easy } }) {}

test("the page's bot beats a random one, beyond the interval", async () => {
  const found = await simulate(TicTacToeRoom, { bots: ["centre", "random"], matches: 200 });
  const text = simulationText(found);
  expect(found.bots[0]?.winRate.low).toBeGreaterThan(found.bots[1]?.winRate.high ?? 1);
  expect(text).toContain("200 matches of centre v random");
});
