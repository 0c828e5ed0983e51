import type { Server as HttpServer } from "node:http";
import { game } from "../games/boardgameio.ts";
import { peer } from "../peers.ts";
import { exposeServer } from "./expose.ts";

const { Server } = peer<{
  Server(options: object): { run(address: object): Promise<{ appServer: HttpServer }> };
}>("boardgame.io/server");

// It hands `port` to Node's `listen`, which also takes an address.
const port = { port: 0, host: "127.0.0.1" };
const { appServer } = await Server({ games: [game], origins: [] }).run({ port });
exposeServer(appServer);
