import { type GameRoomClass, serve } from "facedown/server";
import { DefaultQueryExecutor } from "kysely";
import { closeOnSignals } from "../../src/cli/signals.ts";
import { theHost } from "../../src/room/host.ts";
import { Store } from "../../src/store/store.ts";
import { expose } from "../child.ts";
import type { Moment } from "./moments.ts";

/** The moment at which a server is to send itself a signal. An empty order withdraws the last. */
export interface Order {
  moment?: Moment;
  signal?: NodeJS.Signals;
}

/** What it exposes. */
export type Doomed = Awaited<ReturnType<typeof serveDoomed>>;

let doom: Order = {};

function reach(moment: Moment): void {
  if (moment !== doom.moment) return;
  const { signal } = doom;
  doom = {};
  // Not an answer to a call, which would leave only after the signal.
  process.send?.({ struck: moment });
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

/** The real server, but its parent can name the moment at which it dies or freezes. */
export async function serveDoomed(rooms: readonly GameRoomClass[]) {
  const server = await serve({ rooms, page: process.env.PAGE });
  closeOnSignals(server);
  return expose({
    whereabouts: () => ({ url: server.url, host: theHost().heartbeat.host }),
    doom(order: Order) {
      doom = order;
    },
  });
}
