import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { theHost } from "../../src/room/host.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [gameRoom(game)] });

test("a match with bots has begun by the time that it is joined, also on a slow store", async () => {
  const { store } = theHost();
  const write = store.write.bind(store);
  // Each write takes longer than a client's round trip.
  store.write = async (given) => {
    for (let trips = 0; trips < 5; trips++) await (await fetch(`${url}/livez`)).text();
    return write(given);
  };
  const session = await new Client(url).create(ticTacToe, { bots: 1, pace: 0 });
  onTestFinished(() => session.close());
  expect(session.turn?.offers).toHaveLength(1);
});
