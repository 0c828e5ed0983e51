import { createRequire } from "node:module";
import { ClientState, Protocol, Room } from "@colyseus/core";
import { ColyseusTestServer } from "@colyseus/testing";
import { expect, test, vi } from "vitest";
import {
  hasHandler,
  interceptFrames,
  schemaSerializer,
  stopTimers,
} from "../../src/colyseus/rooms.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AuctionRoom, startAuction } from "./auction.ts";
import { bareSocket, bareSpectator, messageFrame, reserve, roomOf } from "./wire.ts";

// Each test here pins something that Colyseus does not promise, so that an upgrade shows.

const server = await testServer({ rooms: [AuctionRoom] });
const { url } = server;

async function joinPlain(name, Class, options) {
  server.colyseus.define(name, Class);
  const place = await reserve(url, "create", name);
  const bare = await bareSocket(url, place, { acknowledge: false, ...options });
  const room = roomOf(place.roomId);
  return { bare, room, client: room.clients[0] };
}

test("every frame goes through `_onMessage`, which can hold it back", async () => {
  const [frames, handled] = [[], []];
  class Screened extends Room {
    messages = { say: (_, word) => handled.push(word) };
  }
  interceptFrames(Screened.prototype, (_room, _client, frame, pass) => {
    frames.push(frame[0]);
    if (!frame.includes("rude")) pass();
  });
  const { bare } = await joinPlain("screened", Screened);
  bare.acknowledge();
  for (const word of ["rude", "kind"]) bare.socket.send(messageFrame("say", word));
  await expect.poll(() => handled).toEqual(["kind"]);
  expect(frames).toEqual([Protocol.JOIN_ROOM, Protocol.ROOM_DATA, Protocol.ROOM_DATA]);
});

test("handlers are found in `onMessageEvents`, and a wildcard answers no request", async () => {
  const { room, bare } = await joinPlain("handling", class extends Room {});
  const handles = (type) => [hasHandler(room, type, false), hasHandler(room, type, true)];
  expect(["say", "constructor"].flatMap(handles)).toEqual([false, false, false, false]);
  const forget = room.onMessage("say", () => "said");
  room.onMessageBytes("blob", () => {});
  expect(["say", "_$bblob", "blob"].map((type) => handles(type)[0])).toEqual([true, true, false]);
  forget();
  room.onMessage("*", () => {});
  expect(["say", "other", "*"].map(handles)).toEqual(Array(3).fill([true, false]));
  bare.acknowledge();
  expect(await bare.request(1, "other", null)).toMatchObject({ name: "no_handler" });
});

test("`stopTimers` leaves a room no timer, where turning patches off starts a clock", async () => {
  const { room } = await joinPlain("quiet", class extends Room {});
  const ticks = vi.spyOn(room.clock, "tick");
  const ticksInASecond = (change) => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"], shouldClearNativeTimers: true });
    change();
    ticks.mockClear();
    vi.advanceTimersByTime(1000);
    const counted = [ticks.mock.calls.length > 0, vi.getTimerCount()];
    stopTimers(room);
    vi.useRealTimers();
    return counted;
  };
  expect(ticksInASecond(() => Object.assign(room, { patchRate: null }))).toEqual([true, 1]);
  expect(ticksInASecond(() => stopTimers(room))).toEqual([false, 0]);
});

test("the full state is asked for when a client acknowledges, and goes before what was queued", async () => {
  const handshake = Uint8Array.from([7, 7, 7]);
  class Serialized extends Room {
    state = {};
    onCreate() {
      this.setSerializer(schemaSerializer(handshake, () => Buffer.from("state")));
    }
  }
  const { bare, client } = await joinPlain("serialized", Serialized);
  expect(bare.frames[0].subarray(-10)).toEqual(Buffer.from("schema\x03\x07\x07\x07"));
  expect(client.state).toBe(ClientState.JOINING);
  client.enqueueRaw(Buffer.from("queued"));
  bare.acknowledge();
  await expect.poll(() => bare.frames.slice(1).map(String)).toEqual(["state", "queued"]);
  expect(client.state).toBe(ClientState.JOINED);
});

test("a client's `ref` has a socket to cork, and counts the bytes that wait in it", async () => {
  const { id, ada } = await startAuction(url);
  const bare = await bareSpectator(url, id);
  const { ref } = roomOf(id).clients.getById(bare.sessionId);
  ref._socket.cork();
  await ada.move("bid", { amount: 1 });
  expect(ref.bufferedAmount).toBeGreaterThan(0);
  ref._socket.uncork();
  await expect.poll(() => ref.bufferedAmount).toBe(0);
});

test("a move's patch, update and answer leave in one write", async () => {
  const { id, ada } = await startAuction(url);
  const { _socket: socket } = roomOf(id).clients.getById(ada.room.sessionId).ref;
  const writes = vi.spyOn(socket, "_writeGeneric");
  const before = ada.room.frames.length;
  await ada.move("bid", { amount: 1 });
  expect([ada.room.frames.length - before, writes.mock.calls.length]).toEqual([3, 1]);
});

test("the monitor is shown what a spectator is", async () => {
  const { id, cy } = await startAuction(url);
  const shown = roomOf(id).getInspectorView();
  expect(shown.state.phase).toBe(cy.state.phase);
  expect(JSON.stringify(shown)).not.toContain("secret");
  expect(JSON.stringify(roomOf(id).state)).not.toContain("secret");
  expect(JSON.stringify(roomOf(id).match.state)).toContain("secret");
});

test("Colyseus finds no PM2 agent to load, which would swallow unhandled rejections", () => {
  const { resolve } = createRequire(createRequire(import.meta.url).resolve("@colyseus/core"));
  expect(resolve("@colyseus/schema")).toContain("schema");
  expect(() => resolve("@pm2/io")).toThrow("Cannot find module");
});

test("@colyseus/testing creates a room, connects to it, waits for it and cleans up", async () => {
  const kit = new ColyseusTestServer(server.colyseus);
  kit.sdk.auth.token = (await guest(url, "Ada")).token;
  const room = await kit.createRoom("auction", { seats: 3 });
  // The first update comes before anyone can listen, and the SDK warns of that.
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const client = await kit.connectTo(room);
  expect(client.state.seats[0].name).toBe("Ada");

  client.send("act", { id: 1, name: "nothing" });
  await room.waitForMessage("act");
  client.send("act", { id: 2, name: "addBot" });
  await room.waitForNextPatch();
  expect(room.state.seats[1].kind).toBe("bot");
  await kit.cleanup();
  expect(roomOf(room.roomId)).toBeUndefined();
});
