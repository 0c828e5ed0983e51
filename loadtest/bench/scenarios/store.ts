import { Client } from "facedown/client";
import { sql } from "kysely";
import { Store } from "../../../src/store/store.ts";
import { type Bench, progress } from "../bench.ts";
import { type Figure, figures, medianMs } from "../figures.ts";
import { GAME } from "../overtake.ts";
import { copyMatch } from "../parking.ts";

/** As many as one page of a listing, so that both stores send the same answers. */
const OWN_MATCHES = 20;

/** Plays a few real matches into a new store, and gives the token of a user who is in them. */
async function playInto(bench: Bench, databaseUrl: string): Promise<string | undefined> {
  const { server, url } = await bench.server("facedown", databaseUrl);
  const [user, opponent] = [new Client(url), new Client(url)];
  for (let count = 0; count < OWN_MATCHES; count++) {
    const first = await user.create(GAME);
    const sessions = [first, await opponent.join(GAME, first.id)];
    for (const session of [...sessions, ...sessions]) {
      while (!session.turn) await new Promise((resolve) => session.on("update", resolve));
      await session.move("lay", { place: 0 });
    }
    for (const session of sessions) session.close();
  }
  await server.call("close");
  await server.stop();
  return user.token;
}

/** Copies one stored match, with its log, under new ids and for other users. */
async function multiply(databaseUrl: string, copies: number): Promise<void> {
  const store = await Store.open(databaseUrl);
  const { db } = store;
  await sql`pragma synchronous = off`.execute(db);
  const { id } = await db.selectFrom("matches").select("id").executeTakeFirstOrThrow();
  await copyMatch(db, id, copies);
  await store.close();
}

/** Start-up, memory and the lobby, with many unloaded matches in the store and with next to none. */
export async function store(bench: Bench): Promise<Figure[]> {
  const { matches = 100_000, rounds } = bench.options;
  const { all, note } = figures({
    startMs: "Start-up ms",
    startMegabytes: "MB resident",
    listMs: "/games/:game ms",
    myMatchesMs: "/me/matches ms",
    lobbyJoinMs: "joinOrCreate ms",
  });
  const stores = [];
  for (const copies of [0, matches]) {
    progress(`store: adding ${copies} matches`);
    const databaseUrl = await bench.newDatabase();
    stores.push({ copies, databaseUrl, token: await playInto(bench, databaseUrl) });
    await multiply(databaseUrl, copies);
  }
  for (let round = 1; round <= rounds; round++) {
    progress(`store: round ${round} of ${rounds}`);
    for (const { copies, databaseUrl, token } of stores) {
      const start = performance.now();
      const { server, url } = await bench.server("facedown", databaseUrl);
      const startMs = performance.now() - start;
      const user = new Client(url, token);
      const joined: { close(): void }[] = [];
      note(`${copies} more matches`, {
        startMs,
        startMegabytes: (await server.call("collected")).resident / 2 ** 20,
        listMs: await medianMs(() => user.get(`/games/${GAME}`)),
        myMatchesMs: await medianMs(() => user.get("/me/matches")),
        lobbyJoinMs: await medianMs(async () => {
          joined.push(await new Client(url).joinOrCreate(GAME));
        }),
      });
      for (const session of joined) session.close();
      await server.call("close");
      await server.stop();
    }
  }
  return all;
}
