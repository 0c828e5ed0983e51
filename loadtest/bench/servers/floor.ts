// The least that a server can do: it passes each message on to both players, and has no rules.
import { once } from "node:events";
import { type WebSocket, WebSocketServer } from "ws";
import { exposeServer } from "./expose.ts";

const matches = new Map<string | undefined, Set<WebSocket>>();
const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
server.on("connection", (socket, { url }) => {
  const players = matches.get(url) ?? new Set();
  matches.set(url, players.add(socket));
  socket.on("message", (data) => {
    for (const player of players) player.send(data);
  });
  socket.on("close", () => players.delete(socket) && players.size === 0 && matches.delete(url));
});
await once(server, "listening");
exposeServer(server);
