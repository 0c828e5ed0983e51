import { createServer } from "node:http";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import type { OvertakeRoom } from "../games/colyseus.ts";
import { GAME } from "../overtake.ts";
import { exposeServer } from "./expose.ts";

/** Serves one room on Colyseus, with its defaults. */
export async function serveRoom(Room: typeof OvertakeRoom): Promise<void> {
  // Colyseus expects the global that Node 22 has.
  globalThis.WebSocket ??= WebSocket as unknown as typeof globalThis.WebSocket;
  const http = createServer();
  const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
  server.define(GAME, Room);
  await server.listen(0, "127.0.0.1");
  exposeServer(http);
}
