import { createServer } from "node:http";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { mount } from "facedown/server";
import { afterAll, expect, test, vi } from "vitest";
import { AuctionRoom, startAuction } from "./auction.ts";
import { roomOf } from "./wire.ts";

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
