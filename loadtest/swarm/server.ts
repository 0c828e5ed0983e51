// The server that a load test starts when it is given none.
import { serve } from "facedown/server";
import { withStore } from "../../src/cli/database.ts";
import { audit } from "../../src/replay/audit.ts";
import { expose } from "../child.ts";
import { probe } from "../vitals.ts";
import { roomsAtHand } from "./games.ts";

const rooms = await roomsAtHand(process.env.LOADTEST_GAMES);
// All the players share one address.
const limits = { signInsPerMinute: 1e9, requestsPerMinute: 1e9, socketsPerAddress: 1e9 };
const { url } = await serve({ rooms, port: 0, host: "127.0.0.1", guests: true, limits });
const games = rooms.map(({ game }) => game);

/** What it exposes. */
export type Server = typeof server;
const server = expose({
  ...probe,
  url: () => url,
  audit: () => withStore("read", (store) => audit(store, games)),
});
