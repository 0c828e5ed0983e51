import { gameRoom, serve } from "facedown/server";
import { expose } from "../../child.ts";
import { probe } from "../../vitals.ts";
import { game } from "../games/facedown.ts";

// All the players share one address. Every other setting is the default.
const limits = { signInsPerMinute: 1e9, requestsPerMinute: 1e9 };
const rooms = [gameRoom(game)];
const { url, close } = await serve({ rooms, port: 0, host: "127.0.0.1", logLevel: "warn", limits });

/** What it exposes. The other servers expose the same, less `close`. */
export type Server = typeof server;
const server = expose({ ...probe, url: () => url, close });
