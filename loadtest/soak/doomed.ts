import { writeSync } from "node:fs";
import { type GameRoomClass, serve } from "facedown/server";
import { DefaultQueryExecutor } from "kysely";
import { onStop } from "../../src/cli/signals.ts";
import { theHost } from "../../src/room/host.ts";
import { Store } from "../../src/store/store.ts";
import type { Moment } from "./moments.ts";

let doom: { moment?: Moment; signal?: NodeJS.Signals } = {};

function reach(moment: Moment): void {
  if (moment !== doom.moment) return;
  const { signal } = doom;
  doom = {};
  writeSync(1, `struck ${moment}\n`);
  process.kill(process.pid, signal);
}

const { executeQuery } = DefaultQueryExecutor.prototype;
DefaultQueryExecutor.prototype.executeQuery = async function (this: unknown, query) {
  const result = await executeQuery.call(this, query);
  if (query.sql.startsWith('insert into "ledger"')) reach("after writing the ledger");
  if (query.sql.startsWith('insert into "inputs"')) reach("after writing the log");
  return result;
} as typeof executeQuery;

const { write } = Store.prototype;
Store.prototype.write = async function (what) {
  const outcome = await write.call(this, what);
  if (what.entry) reach("between commit and reply");
  return outcome;
};

process.on("message", (order: typeof doom) => {
  doom = order;
});
process.on("disconnect", () => process.exit(1));

/** The real server, but its parent can name the moment at which it dies or freezes. */
export async function serveDoomed(rooms: readonly GameRoomClass[]): Promise<void> {
  const server = await serve({ rooms, page: process.env.PAGE });
  onStop(() => void server.close().then(() => process.exit(0)));
  console.log(`ready at ${server.url} as ${theHost().pulse.host}`);
}
