import { Client } from "facedown/client";
import { sql } from "kysely";
import { Store } from "../../../src/store/store.ts";
import { type Bench, progress } from "../bench.ts";
import { SLOW, sit, slowMatch } from "../callers.ts";
import { type Figure, figures, medianMs, REQUESTS } from "../figures.ts";
import { GAME } from "../overtake.ts";
import { copyMatch } from "../parking.ts";

const OPEN_SHARE = 0.1;

/** A new store with copies of a slow match that is under way, and of an open slow table. */
async function storeWith(bench: Bench, playing: number, open: number): Promise<string> {
  const databaseUrl = await bench.newDatabase();
  const { server, url } = await bench.server("facedown", databaseUrl);
  const [match, table] = [await slowMatch(url, 2), await slowMatch(url, 1)];
  await server.call("close");
  await server.stop();
  const store = await Store.open(databaseUrl);
  await sql`pragma synchronous = off`.execute(store.db);
  await copyMatch(store.db, match, playing);
  await copyMatch(store.db, table, open);
  await store.close();
  return databaseUrl;
}

/** Start-up, memory and finding a table, with very many slow matches in the store and with few. */
export async function parked(bench: Bench): Promise<Figure[]> {
  const { matches = 1_000_000, rounds } = bench.options;
  const { all, note } = figures({
    parkedStartMs: "Start-up ms",
    parkedStartCpuMs: "Its CPU ms",
    parkedMegabytes: "MB resident",
    findMs: "Find a table ms",
    findCpuMs: "Its CPU ms",
    openTablesMs: "List open tables ms",
  });
  // Each search fills a table, so both stores need these to do the same work.
  const sought = REQUESTS * rounds;
  const stores = [];
  for (const count of [0, matches]) {
    progress(`parked: adding ${count} matches`);
    const open = Math.round(count * OPEN_SHARE);
    stores.push({ count, databaseUrl: await storeWith(bench, count - open, open + sought) });
  }
  for (let round = 1; round <= rounds; round++) {
    progress(`parked: round ${round} of ${rounds}`);
    for (const { count, databaseUrl } of round % 2 ? stores : stores.toReversed()) {
      const start = performance.now();
      const { server, url } = await bench.server("facedown", databaseUrl);
      const [parkedStartMs, started] = [performance.now() - start, await server.call("vitals")];
      const findMs = await medianMs(async () => {
        const { seat } = await sit(url, "/find", SLOW);
        if (seat !== 1) throw new Error("A search made a new table, though some were open");
      });
      note(`${count} parked`, {
        parkedStartMs,
        parkedStartCpuMs: started.cpu / 1000,
        findMs,
        findCpuMs: ((await server.call("vitals")).cpu - started.cpu) / 1000 / REQUESTS,
        openTablesMs: await medianMs(() => new Client(url).get(`/games/${GAME}?status=waiting`)),
        parkedMegabytes: (await server.call("collected")).resident / 2 ** 20,
      });
      await server.call("close");
      await server.stop();
    }
  }
  return all;
}
