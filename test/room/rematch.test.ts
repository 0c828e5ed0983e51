import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [gameRoom(game)] });

async function closing(opening) {
  const session = await opening;
  onTestFinished(() => session.close());
  return session;
}

test("both players are given one new match on the same terms, and a spectator is not", async () => {
  const [ada, bo, cy] = [new Client(url), new Client(url), new Client(url)];
  const first = await closing(ada.create(ticTacToe, { turnSeconds: 90 }));
  const second = await closing(bo.join(ticTacToe, first.id));
  const watcher = await closing(cy.join(ticTacToe, first.id, { watch: true }));
  const told = [];
  for (const session of [first, second, watcher]) {
    session.on("rematch", (rematch) => told.push([session.seat, rematch]));
  }
  expect(await first.rematch()).toMatchObject({ message: "The match is not over." });
  await first.act("resign");

  const [one, other] = await Promise.all([first.rematch(), second.rematch()]);
  expect(other).toEqual(one);
  expect(await watcher.rematch()).toMatchObject({ code: "not-seated" });
  expect(told).toEqual([[1 - one.seat, one]]);

  await closing(bo.join(ticTacToe, one.id));
  const again = await closing(ada.join(ticTacToe, one.id));
  expect([again.state.round, again.terms]).toEqual([1, first.terms]);
  expect(await ada.get(`/games/tic-tac-toe/${one.id}`)).toMatchObject({ private: true });
});

test("a bot that was added by hand plays the rematch too", async () => {
  const ada = new Client(url);
  const first = await closing(ada.create(ticTacToe));
  await first.act("addBot");
  await first.act("resign");
  const again = await closing(ada.join(ticTacToe, (await first.rematch()).id));
  expect(again.state.seats.map(({ kind }) => kind)).toEqual(["bot", "person"]);
});
