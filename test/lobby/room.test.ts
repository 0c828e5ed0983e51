import { LobbyRoom, matchMaker } from "@colyseus/core";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { LISTING_CHANNEL } from "../../src/colyseus/matchmaker.ts";
import { Board } from "../../src/lobby/board.ts";
import { guests } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";
import { reach, stockClient } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { enterLobby } from "./lobby.ts";
import { market } from "./market.ts";

const rooms = [gameRoom(market), gameRoom(ticTacToe)];
const idsOf = (listings) => listings?.map(({ id }) => id);

test("a table is listed as it fills, is then there to watch, and at last to replay", async () => {
  const { url } = await serverFor({ rooms });
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const lobby = await enterLobby(url);
  expect(lobby.tables).toEqual({});

  const host = await ada.create("market", { seats: 3, pace: 0 });
  const id = host.room.roomId;
  await expect.poll(() => lobby.tables[id]?.metadata.seats[0].name).toBe("Ada");
  expect(Object.keys(lobby.tables[id])).toEqual(["roomId", "name", "metadata"]);
  expect((await enterLobby(url)).tables).toEqual(lobby.tables);
  await host.act("addBot");
  await expect.poll(() => lobby.tables[id].metadata.free).toBe(1);
  await bo.joinById(id);
  await expect.poll(() => [lobby.ids(), idsOf(lobby.featured.playing)]).toEqual([[], [id]]);

  await host.move("trade", { goods: [], price: 1, stall: "day" });
  await expect.poll(() => lobby.featured).toMatchObject({ playing: [], over: [{ id }] });
});

test("a table whose host has gone is taken off the list", async () => {
  const { url } = await serverFor({ rooms });
  const [ada] = await guests(url, "Ada");
  const { room } = await ada.create("market");
  const lobby = await enterLobby(url);
  expect(lobby.ids()).toEqual([room.roomId]);
  await room.leave();
  await expect.poll(lobby.ids).toEqual([]);
});

test("no byte tells of a private match, or of how one with delayed spectators stands", async () => {
  const { url } = await serverFor({ rooms });
  const [ada] = await guests(url, "Ada");
  const lobby = await enterLobby(url);
  async function threeMatches(options) {
    const start = (bots) => ada.create("market", { ...options, bots, pace: 0 });
    const [waiting, playing, over] = [await start(0), await start(1), await start(1)];
    await reach([playing, over], 2);
    await over.act("resign");
    return [waiting, playing, over].map(({ room }) => room.roomId);
  }
  const hidden = await threeMatches({ private: true });
  const [, ...delayed] = await threeMatches({ spectatorDelay: 60 });
  const shown = await threeMatches({});
  await expect.poll(() => idsOf(lobby.featured.over)).toEqual([shown[2]]);
  expect(idsOf(lobby.featured.playing)).toEqual([shown[1]]);
  expect(delayed.filter((id) => lobby.ids().includes(id))).toEqual([]);
  expect([...hidden, ...shown].filter((id) => lobby.bytes().includes(id))).toEqual(shown);
});

test("a filter keeps a client to one game's tables", async () => {
  const { url } = await serverFor({ rooms });
  const [ada] = await guests(url, "Ada");
  const lobby = await enterLobby(url, { filter: { name: "tic-tac-toe" } });
  const [stall, board] = [await ada.create("market"), await ada.create("tic-tac-toe")];
  await expect.poll(lobby.ids).toEqual([board.room.roomId]);
  lobby.room.send("filter", { name: "market" });
  await expect.poll(lobby.ids).toEqual([stall.room.roomId]);
  await lobby.room.request("filter", {});
  expect(lobby.ids()).toHaveLength(2);
});

test("a public table is announced, and a move or a private match is not", async () => {
  const { url } = await serverFor({ rooms });
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const heard = [];
  await matchMaker.presence.subscribe(LISTING_CHANNEL, (message) => heard.push(message));
  await (await ada.create("tic-tac-toe", { private: true })).room.leave();
  expect(heard).toEqual([]);

  const host = await ada.create("tic-tac-toe");
  await bo.joinById(host.room.roomId);
  expect(heard.at(0)).toBe(`${host.room.roomId},0`);
  expect(heard.splice(0).at(-1)).toBe(`${host.room.roomId},1`);
  await reach([host], 2);
  expect(await host.move("mark", { cell: 4 })).toEqual({ step: 3 });
  expect(heard).toEqual([]);
});

test("a crowd shares one room and one reading, and an empty lobby reads nothing", async () => {
  const { url } = await serverFor({ rooms });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const read = vi.spyOn(Board.prototype, "readTables");
  onTestFinished(() => void [vi.useRealTimers(), read.mockRestore()]);
  const enter = async (method, name) => {
    const room = await stockClient(url)[method](name);
    room.onMessage("*", () => {});
    return room;
  };
  const crowd = await Promise.all(["create", "create", "join"].map((how) => enter(how, "lobby")));
  crowd.push(await enter("joinById", crowd[0].roomId));
  expect(await matchMaker.query({ name: "lobby" })).toHaveLength(1);
  expect(read).toHaveBeenCalledTimes(1);

  const [ada] = await guests(url, "Ada");
  for (let made = 0; made < 5; made++) await ada.create("market");
  await vi.advanceTimersByTimeAsync(1000);
  expect(read).toHaveBeenCalledTimes(2);

  await Promise.all(crowd.map((room) => room.leave()));
  await ada.create("market");
  await vi.advanceTimersByTimeAsync(10_000);
  expect(read).toHaveBeenCalledTimes(2);
});

test("an app's own room named lobby takes the name, and Colyseus's own hears of tables", async () => {
  const { url, colyseus } = await serverFor({ rooms });
  colyseus.define("lobby", LobbyRoom);
  onTestFinished(() => matchMaker.removeRoomType("lobby"));
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const lobby = await enterLobby(url);
  const { roomId } = (await ada.create("market")).room;
  await expect.poll(() => lobby.tables[roomId]?.processId).toBe(matchMaker.processId);
  await bo.joinById(roomId);
  await expect.poll(lobby.ids).toEqual([]);
});

test("a mounted lobby lists the games' tables, and none of the app's own rooms", async () => {
  const env = { DATABASE_URL: "sqlite::memory:" };
  const { url } = await spawnServer(env, ["examples/colyseus-app.ts"]);
  const [ada] = await guests(url, "Ada");
  const lobby = await enterLobby(url);
  const counter = await ada.client.create("counter");
  const room = await ada.client.create("poker-mario-kart", { extra: { password: "swordfish" } });
  room.onMessage("*", () => {});
  await expect.poll(lobby.ids).toEqual([room.roomId]);
  await Promise.all([counter.leave(), room.leave()]);
});
