import { createServer } from "node:http";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { OvertakeRoom } from "../games/colyseus.ts";
import { GAME } from "../overtake.ts";
import { exposeServer } from "./expose.ts";

// Colyseus expects the global that Node 22 has.
globalThis.WebSocket ??= WebSocket as unknown as typeof globalThis.WebSocket;

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define(GAME, OvertakeRoom);
await server.listen(0, "127.0.0.1");
exposeServer(http);
