import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { game as noughts, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [gameRoom(kuhn), gameRoom(noughts)] });

test("two people play a hand while a third watches, and each sees only their own card", async () => {
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => guest(url, name)));
  const first = await ada.joinOrCreate("kuhn-poker");
  const second = await bo.joinOrCreate("kuhn-poker");
  const watcher = await cy.joinById(first.room.roomId, { watch: true });
  await first.until(({ update }) => update.turn);

  const holdsCard = ({ state }) => state.seats.map((seat) => "card" in seat);
  expect([first, second, watcher].map(holdsCard)).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ]);
  expect(await first.move("bet")).toEqual({ step: 3 });
  await second.until(({ update }) => update.turn);
  expect(await second.move("fold")).toEqual({ step: 4 });
  await watcher.until(({ state }) => state.over);
  expect(watcher.state.winners).toEqual([0]);

  const path = `/games/kuhn-poker/${first.room.roomId}`;
  expect((await bo.get(`${path}/replay?step=2`)).state).toEqual(second.states[0]);
  expect(await cy.get(path)).toMatchObject({ status: "over", step: 4, result: { winners: [0] } });
  expect(await cy.get("/games/kuhn-poker")).toMatchObject([{ id: first.room.roomId }]);
  expect(await ada.get("/me/matches")).toMatchObject([{ id: first.room.roomId, seat: 0 }]);
});

test("the typed client plays a bot to the end, across a dropped connection", async () => {
  const session = await new Client(url).create(ticTacToe, { bots: 1, pace: 0 });
  const statuses = [];
  session.on("status", (status) => statuses.push(status));
  while (!session.state.over) {
    await expect.poll(() => session.turn || session.state.over).toBeTruthy();
    if (session.state.over) break;
    if (statuses.length === 0) session.room.connection.close();
    expect(await session.move("mark", { cell: session.state.cells.indexOf(-1) })).toHaveProperty(
      "step",
    );
  }
  expect(statuses).toEqual(["reconnecting", "connected"]);
  session.close();
});
