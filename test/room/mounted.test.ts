import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { mount } from "facedown/server";
import { afterAll, expect, test, vi } from "vitest";
import { stockClient } from "../support/guest.ts";
import { AuctionRoom, startAuction } from "./auction.ts";
import { post, roomOf } from "./wire.ts";

const facedown = await mount({
  rooms: [AuctionRoom],
  databaseUrl: "sqlite::memory:",
  logLevel: "silent",
});
const http = createServer();
const server = new Server({
  // A ping would count as a write.
  transport: new WebSocketTransport({ server: http, pingInterval: 0 }),
  express: (app) => void app.use(facedown.routes),
  gracefullyShutdown: false,
  greet: false,
});
server.define("own", class extends Room {});
server.onShutdown(facedown.close);
await server.listen(0, "127.0.0.1");
afterAll(() => server.gracefullyShutdown(false));

test("on Colyseus's own transport too, a move's patch, update and answer leave in one write", async () => {
  const { id, ada } = await startAuction(`http://127.0.0.1:${http.address().port}`);
  const { _socket: socket } = roomOf(id).clients.getById(ada.room.sessionId).ref;
  const writes = vi.spyOn(socket, "_writeGeneric");
  const before = ada.room.frames.length;
  await ada.move("bid", { amount: 1 });
  expect([ada.room.frames.length - before, writes.mock.calls.length]).toEqual([3, 1]);
});

test("a join's body is limited, whether or not it says its length", async () => {
  const url = `http://127.0.0.1:${http.address().port}`;
  const text = JSON.stringify({ extra: "x".repeat(20_000) });
  for (const body of [text, new Blob([text]).stream()]) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body };
    const answer = await fetch(`${url}/matchmake/create/auction`, { ...request, duplex: "half" });
    expect(answer.status).toBe(413);
  }
  expect(await post(url, "/matchmake/create/auction", {})).toMatchObject({ status: 200 });
});

test.each(["text/plain", "application/x-www-form-urlencoded", "application/x-other"])(
  "a join sent as %s, which Colyseus does not read as JSON, is refused",
  async (type) => {
    const url = `http://127.0.0.1:${http.address().port}`;
    const headers = { "content-type": type };
    const answer = await post(url, "/matchmake/create/auction", { private: true }, headers);
    expect(answer).toMatchObject({ status: 526 });
  },
);

test("a long message type that the app's own room does not handle only closes that connection", async () => {
  const room = await stockClient(`http://127.0.0.1:${http.address().port}`).create("own");
  room.reconnection.enabled = false;
  room.send("x".repeat(200));
  expect(await new Promise((closed) => room.onLeave(closed))).toBe(4002);
});
