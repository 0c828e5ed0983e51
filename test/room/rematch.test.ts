import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { ratedTerms } from "../../src/competition/terms.ts";
import { claiming } from "../bank/games.ts";
import { isLoaded } from "../recovery/table.ts";
import { attach, testProcess } from "../runner/process.ts";
import { testClock } from "../support/clock.ts";
import { testServer } from "../support/server.ts";

const clock = testClock();
const { url } = await testServer({ rooms: [gameRoom(game), gameRoom(claiming)], clock });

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

test("the rematch of a rated match is not hurried by that one's short wait for its players", async () => {
  const { runtime, store } = await testProcess(game);
  const terms = ratedTerms(game, {}, 30);
  const hosting = { private: true, spectatorDelay: 0 };
  const runner = await runtime.create(runtime.games.get("tic-tac-toe"), { terms, hosting });
  for (const name of ["ann", "bob"]) await attach(runner, name);
  await runner.submit(() => ({ type: "act", seat: 0, id: 1, name: "resign", args: {} }));
  const { origin } = await store.match((await runner.rematch.ask("ann")).id);
  expect([terms.idleSeconds, JSON.parse(origin).terms.idleSeconds]).toEqual([30, 1800]);
});

/** Ada has beaten Bo for a stake. */
async function finished(stake = 100) {
  const [ada, bo] = [new Client(url), new Client(url)];
  const first = await closing(ada.create("claiming", { rules: { stake } }));
  const second = await closing(bo.join("claiming", first.id));
  await second.act("resign");
  const join = (client, id = first.id) => closing(client.join("claiming", id));
  return { ada, bo, first, second, join };
}

test("the offer reaches someone who was away, also once the old match has been unloaded", async () => {
  const { ada, bo, first, second, join } = await finished();
  second.close();
  const offer = await first.rematch();
  const waiting = await join(ada, offer.id);
  first.close();
  await expect.poll(() => isLoaded(first.id)).toBe(false);
  const back = await join(bo);
  await expect.poll(() => back.rematchOffer).toEqual(offer);
  expect(await back.rematch()).toEqual(offer);
  await join(bo, offer.id);
  await expect.poll(() => waiting.state.round).toBe(1);
});

test("if the asker never comes, the offer is withdrawn, and the other's leads to the same match", async () => {
  const { bo, first, second, join } = await finished();
  const { id } = await first.rematch();
  await expect.poll(() => second.rematchOffer).toEqual({ id, seat: 0 });
  await clock.advance(20_000);
  await expect.poll(() => second.rematchOffer).toBeUndefined();
  expect(await second.rematch()).toEqual({ id, seat: 1 });
  expect((await join(bo, id)).state.phase).toBe("waiting");
  expect(first.rematchOffer).toEqual({ id, seat: 1 });
});

test.each([
  ["gives the seat up", (session) => session.act("leave")],
  ["walks away", (session) => session.close()],
])("an asker who %s withdraws the offer, and has their stake back", async (_, leave) => {
  const { ada, first, second, join } = await finished();
  const waiting = await join(ada, (await first.rematch()).id);
  expect([second.rematchOffer?.seat, (await ada.get("/me")).atTables]).toEqual([0, 100]);
  await leave(waiting);
  await expect.poll(() => second.rematchOffer).toBeUndefined();
  expect(await ada.get("/me")).toMatchObject({ balance: 10_100, atTables: 0 });
});

test("someone who cannot pay makes no offer, and accepts none", async () => {
  const { first, second } = await finished(6000);
  const refusal = { cause: "not-enough-chips", params: { needed: 6000, balance: 4000 } };
  expect(await second.rematch()).toMatchObject(refusal);
  expect(await first.rematch()).toMatchObject({ seat: 0 });
  expect(await second.rematch()).toMatchObject(refusal);
});

test("the first move passes from player to player, whoever asks", async () => {
  const { ada, bo, first, join } = await finished();
  const seats = [];
  for (let own = first; seats.length < 4; seats.push(own.seat)) {
    const { id } = await own.rematch();
    own = await join(ada, id);
    await (await join(bo, id)).act("resign");
  }
  expect(seats).toEqual([1, 0, 1, 0]);
});
