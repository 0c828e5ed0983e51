import { gameRoom } from "facedown/server";
import { expect, test, vi } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { voidMatch } from "../../src/runner/hold.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { AddingRoom } from "../recovery/games.ts";
import { twoAt } from "../recovery/table.ts";
import { guests } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";
import { testClock } from "../support/clock.ts";

async function listening(onEvent = () => {}) {
  const [clock, events] = [testClock(), []];
  const rooms = [AddingRoom, gameRoom(fleaMarket)];
  const server = await serverFor({
    rooms,
    clock,
    onEvent: (event) => events.push(event) && onEvent(event),
  });
  return { ...server, clock, events };
}

test("a match's start and end are told, with its users, and a turn only to someone who is offline", async () => {
  const { url, events } = await listening();
  const { ann, bob, id, seats, add } = await twoAt(url, "adding", { turnSeconds: 60 });
  const users = [(await ann.get("/me")).id, (await bob.get("/me")).id];
  await add(2);
  await seats[1].room.leave();
  await seats[0].move("add", { amount: 1 });
  const [deadline] = seats[0].update.deadlines;
  await seats[0].act("resign");
  await expect.poll(() => events.length).toBe(3);
  const match = { match: id, game: "adding" };
  const data = {
    ...match,
    seats: ["Ann", "Bob"].map((name, seat) => ({ seat, name, user: users[seat] })),
  };
  const stamped = { id: expect.any(String), timestamp: expect.stringMatching(/^\d{4}-.*Z$/) };
  expect(new Set(events)).toEqual(
    new Set([
      { ...stamped, type: "match.started", data },
      { ...stamped, type: "turn.opened", data: { ...match, seat: 1, user: users[1], deadline } },
      {
        ...stamped,
        type: "match.ended",
        data: { ...data, result: { winners: [1], reason: "resigned" } },
      },
    ]),
  );
});

test("a match that is voided is told as ended, and its reminders are dropped", async () => {
  const { url, events, clock } = await listening();
  const { id, unload } = await twoAt(url, "adding", { turnSeconds: 86_400 });
  await unload();
  const { store } = theHost();
  const waiting = () => store.db.selectFrom("facedown_outbox").select("id").execute();
  await expect.poll(waiting).toEqual([{ id: expect.stringContaining("_due_") }]);
  await store.db.updateTable("matches").set({ hold: "{}" }).execute();
  await voidMatch(store, id);
  await clock.advance(1000);
  await expect.poll(waiting).toEqual([]);
  expect(events.at(-1)).toMatchObject({
    type: "match.ended",
    data: { match: id, seats: [{ name: "Ann" }, { name: "Bob" }], result: { reason: "void" } },
  });
});

test("someone who may answer out of turn is told too, and no event has a secret", async () => {
  const { url, events } = await listening();
  const [ann, bo] = await guests(url, "Ann", "Bo");
  const first = await ann.create("flea-market", { seats: 2 });
  await (await bo.joinById(first.room.roomId)).room.leave();
  await (await first.until(({ update }) => update.turn)).move("cry", { words: "Lots" });
  await expect
    .poll(() => events.at(-1))
    .toMatchObject({ type: "turn.opened", data: { seat: 1, deadline: null } });
  expect(JSON.stringify(events)).not.toMatch(/"cup|"even|seed/);
});

test("an event that fails is sent again under its id, ever more seldom, while play goes on", async () => {
  let failing = true;
  const { url, events, clock, admin } = await listening(() => {
    if (failing) throw new Error("The shop is shut");
  });
  const { add } = await twoAt(url, "adding");
  await expect
    .poll(() => admin.events())
    .toMatchObject([{ attempts: 1, problem: "The shop is shut" }]);
  await add(3);
  await clock.advance(20_000);
  expect([events.length, new Set(events.map(({ id }) => id)).size]).toEqual([5, 1]);
  failing = false;
  expect(await admin.retryEvents(events[0].id)).toEqual({ retried: 1 });
  await clock.advance(1000);
  expect([events.length, await admin.events()]).toEqual([6, []]);
});

test("a listener that never answers holds up no move, and is asked again", async () => {
  const { url, events, clock } = await listening(() => new Promise(() => {}));
  await (await twoAt(url, "adding")).add(5);
  await clock.advance(12_000);
  expect(events.map(({ type }) => type)).toEqual(["match.started", "match.started"]);
});

test("with no listener, nothing is written for events", async () => {
  const { url } = await serverFor({ rooms: [AddingRoom] });
  const write = vi.spyOn(theHost().store, "write");
  const { seats, add } = await twoAt(url, "adding");
  await add(2);
  await seats[0].act("resign");
  expect(write.mock.calls.map(([{ outbox }]) => outbox)).toEqual(Array(5).fill(undefined));
});
