import { expect, onTestFinished } from "vitest";
import { stockClient } from "../support/guest.ts";

/** Keeps the list that a room's `rooms`, `+` and `-` describe, as any lobby's client would. */
export async function enterLobby(url, options = {}, name = "lobby") {
  const room = await stockClient(url).joinOrCreate(name, options);
  const seen = {
    room,
    tables: undefined,
    featured: undefined,
    ids: () => Object.keys(seen.tables),
    bytes: () => Buffer.concat(room.frames).toString("latin1"),
  };
  room.reconnection.enabled = false;
  room.onMessage("rooms", (tables) => {
    seen.tables = Object.fromEntries(tables.map((table) => [table.roomId, table]));
  });
  room.onMessage("+", ([id, table]) => Object.assign(seen.tables, { [id]: table }));
  room.onMessage("-", (id) => delete seen.tables[id]);
  room.onMessage("featured", (featured) => Object.assign(seen, { featured }));
  onTestFinished(async () => void (room.connection.isOpen && (await room.leave())));
  await expect.poll(() => seen.tables).toBeDefined();
  return seen;
}
