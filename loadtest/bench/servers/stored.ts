// Facedown with Overtake, for the scenarios that look inside it and fill its store.
import { gameRoom, serve } from "facedown/server";
import { theHost } from "../../../src/room/host.ts";
import { expose } from "../../child.ts";
import { probe } from "../../vitals.ts";
import { game } from "../games/facedown.ts";
import { copyMatch, lateness } from "../parking.ts";

// All the players share one address. Every other setting is the default.
const limits = { signInsPerMinute: 1e9, requestsPerMinute: 1e9 };
const rooms = [gameRoom(game)];
const { url } = await serve({ rooms, port: 0, host: "127.0.0.1", logLevel: "warn", limits });
const { runtime, store, heartbeat } = theHost();

/** What it exposes. */
export type Stored = typeof server;
const server = expose({
  ...probe,
  url: () => url,
  loadedMatches: () => runtime.runners.size,
  waitingPolls: () =>
    [...runtime.runners.values()].flatMap(({ presence, polls }) =>
      [...presence.all()].filter(({ user }) => polls.isWaiting(user.id)),
    ).length,
  /** Unloads a match, and copies it. The copies' deadlines begin in two seconds. */
  async addDeadlines(id: string, count: number, ms: number): Promise<void> {
    await runtime.runners.get(id)?.close("unused");
    await copyMatch(store.db, id, count, { from: heartbeat.now() + 2000, ms });
  },
  lateness: (id: string) => lateness(store.db, id),
});
