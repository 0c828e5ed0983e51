import { gameRoom, serve } from "facedown/server";
import { expose } from "../../child.ts";
import { probe } from "../../vitals.ts";
import { game } from "../games/facedown.ts";

// All the players share one address. Every other setting is the default.
const limits = { signInsPerMinute: 1e9, requestsPerMinute: 1e9 };
const rooms = [gameRoom(game)];
const { url, close } = await serve({ rooms, port: 0, host: "127.0.0.1", logLevel: "warn", limits });

let stop = async () => 0;
async function startThinking(bots: number): Promise<void> {
  stop = await (await import("../thinking.ts")).keepThinking(bots);
}

/** What it exposes. The other servers expose only the probe and `url`. */
export type Server = typeof server;
const server = expose({
  ...probe,
  url: () => url,
  close,
  startThinking,
  stopThinking: () => stop(),
});
