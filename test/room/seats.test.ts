import { expect, test, vi } from "vitest";
import { guest, observe, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AuctionRoom, ClubRoom, guests, startAuction } from "./auction.ts";
import { bareSocket, reserve, roomOf } from "./wire.ts";

const { url } = await testServer({ rooms: [AuctionRoom, ClubRoom] });
// The SDK narrates its reconnects.
vi.spyOn(console, "info").mockImplementation(() => {});
const connected = ({ state }) => state.seats.map((seat) => seat.connected);

test("a second tab takes the seat with its secrets, and the first is told why", async () => {
  const { id, users, ada, bo } = await startAuction(url);
  const { note } = ada.state.seats[0];
  const second = await users[0].joinById(id);
  await ada.until(({ closed }) => closed);

  expect(ada.closed).toEqual({ code: 4100, reason: expect.stringContaining("newer connection") });
  expect(second.update).toMatchObject({ seat: 0, step: 2, turn: ada.update.turn });
  expect(second.state.seats[0].note).toBe(note);
  await reach([bo], (await second.move("bid", { amount: 1 })).step);
  expect(connected(bo)).toEqual([true, true]);
});

test("a player can come back before the server has noticed the old connection die", async () => {
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const place = await reserve(url, "create", "auction", {}, ada.token);
  const dead = await bareSocket(url, place);
  dead.socket.pause();
  await bo.joinById(place.roomId);

  const back = await ada.joinById(place.roomId);
  expect(back.state.seats).toMatchObject([{ note: expect.any(String) }, { name: "Bo" }]);
  expect(await back.move("bid", { amount: 1 })).toEqual({ step: 3 });
  expect(roomOf(place.roomId).clients).toHaveLength(2);
});

test("many tabs that open at once leave one seat with one connection", async () => {
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const host = await ada.create("auction", { seats: 3 });
  const tabs = await Promise.allSettled([0, 1, 2, 3].map(() => bo.joinById(host.room.roomId)));
  const open = () => tabs.filter(({ value }) => value && !value.closed);
  await expect.poll(() => open().length).toBe(1);
  expect(open()[0].value.update.seat).toBe(1);
  await reach([host], 2);
  expect(host.state.seats.map(({ name }) => name)).toEqual(["Ada", "Bo", ""]);
});

test.each([
  ["the SDK's own reconnection", async ({ ada }) => ada.drop()],
  [
    "joining again",
    async ({ ada, users, id }) => {
      await ada.room.leave();
      return () => users[0].joinById(id);
    },
  ],
  [
    "the reconnection token, as after a reload",
    async ({ ada, users }) => {
      await ada.drop();
      return async () => observe(await users[0].client.reconnect(ada.room.reconnectionToken));
    },
  ],
])("%s in the middle of a round brings back the view, offers and deadline", async (_, goAway) => {
  const table = await startAuction(url, { turnSeconds: 600 });
  const { bo, cy } = table;
  const { state, update } = table.ada;
  const comeBack = await goAway(table);
  await cy.until(() => !connected(cy)[0]);
  await bo.move("bid", { amount: 2 });

  const ada = await comeBack();
  expect(ada.state).toEqual({ ...state, step: 3 });
  expect(ada.update).toMatchObject({ seat: 0, turn: update.turn, actions: update.actions });
  await cy.until(() => connected(cy)[0]);
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 4 });
});

test("a sealed choice is still shown to its owner after a rejoin", async () => {
  const { id, users, ada } = await startAuction(url);
  await ada.move("bid", { amount: 6 });
  const { update } = await users[0].joinById(id);
  expect(update).toMatchObject({ turn: null, chosen: { name: "bid", args: { amount: 6 } } });
});

test("a dropped connection cannot take the seat back from a newer one", async () => {
  const { id, users, ada, cy } = await startAuction(url);
  const reconnect = await ada.drop();
  await cy.until(() => !connected(cy)[0]);
  const newer = await users[0].joinById(id);
  await reconnect();
  expect(ada.closed).toMatchObject({ code: 4003 });
  expect(await newer.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("whoever has left a seat sees and does no more than a spectator", async () => {
  const { id, users, ada, bo, cy, bid } = await startAuction(url, { pace: 0 }, "club");
  await bid();
  await bo.act("leave");
  await reach([bo, cy], (await ada.move("pass")).step);
  expect(bo.update.seat).toBeNull();
  const before = bo.bytes.length;

  const di = await (await guest(url, "Di")).joinById(id);
  await reach([bo, cy], di.update.step);
  const { note } = di.state.seats[1];
  expect(di.bytes).toContain(note);
  expect(bo.bytes.slice(before)).not.toContain("secret");
  expect([bo.state, bo.update]).toEqual([cy.state, cy.update]);

  const move = { turn: di.update.turn.id, name: "bid", args: { amount: 1 } };
  expect(await bo.request("move", move)).toMatchObject({ code: "not-seated" });
  expect(await bo.act("wave")).toMatchObject({ code: "not-seated" });
  expect((await users[1].get(`/games/club/${id}/replay`)).state).toEqual(cy.state);
  await expect(users[1].joinById(id)).rejects.toThrow("full");
  expect((await users[1].joinById(id, { rejoin: true })).update.seat).toBeNull();
});

test("a user who lost a seat while dropped, and took another, has one connection", async () => {
  const { id, users, ada, bo, cy, bid } = await startAuction(url, { pace: 0, seats: 3 }, "club");
  await bid();
  await bo.act("leave");
  const reconnect = await bo.drop();
  await cy.until(() => !connected(cy)[1]);
  await ada.move("pass");
  await ada.act("leave");

  const newer = await users[1].joinById(id);
  expect(newer.update.seat).toBe(0);
  await reconnect();
  expect(bo.closed).toMatchObject({ code: 4003 });
});
