import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [gameRoom(game)] });

test("the manual's client plays a match to its end", async () => {
  const client = new Client(url);
  await client.signIn("Ada");
  const session = await client.create(ticTacToe, { bots: 1, pace: 0 });

  const play = () =>
    session.turn && session.move("mark", { cell: session.state.cells.indexOf(-1) });
  session.on("update", play);
  await play();

  await expect.poll(() => session.state.ending).toBe("finished");
  session.close();
});
