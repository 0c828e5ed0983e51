import assert from "node:assert/strict";
import { sql } from "kysely";
import { leaderboard, ownRatings } from "../../src/competition/leaderboards.ts";
import { isPostgres } from "../../src/store/database.ts";
import { Store } from "../../src/store/store.ts";

const READS = 200;

/** Ratings in a bell from -10 to 50, but for three users in ten, who all have that of a single win. */
async function fill({ db }: Store, users: number): Promise<void> {
  await sql`insert into facedown_ratings
      ("user", game, name, mu, sigma, hundredths, played, listed, tag)
    with recursive n(i) as (select cast(1 as bigint) union all select i + 1 from n where i < ${users})
    select 'guest:' || i, 'nim', 'Player ' || i, 25, 5,
      case when i % 10 < 3 then 344
        else i * 7919 % 2003 + i * 104729 % 1999 + i * 1299709 % 1997 - 1000 end,
      1, 1, cast(i * 2654435761 % 4294967296 as text) from n`.execute(db);
  await sql`insert into facedown_rating_counts
    select game, hundredths, count(*) from facedown_ratings group by game, hundredths`.execute(db);
  // A table that has grown by play has statistics, which PostgreSQL needs to choose the index.
  if (isPostgres(db)) await sql`analyze`.execute(db);
}

async function timed(read: (at: number) => Promise<unknown>) {
  const times: number[] = [];
  for (let at = 0; at < READS; at++) {
    const start = performance.now();
    await read(at);
    times.push(performance.now() - start);
  }
  times.sort((one, other) => one - other);
  return { "median ms": times[READS / 2]?.toFixed(1), "p95 ms": times[READS * 0.95]?.toFixed(1) };
}

/** Fills an empty database with one game's ratings, and times what its routes read. */
export async function measureLeaderboard(databaseUrl: string, users: number) {
  const store = await Store.open(databaseUrl);
  try {
    await fill(store, users);
    const [{ rank, rating } = assert.fail()] = await ownRatings(store, "guest:1");
    const above = sql<{ n: number }>`select count(*) as n from facedown_ratings
      where hundredths > ${Math.round(rating * 100)}`;
    assert.equal(rank - 1, (await above.execute(store.db)).rows[0]?.n);
    const page = (hundredths?: number) => () =>
      leaderboard(store, "nim", {
        limit: 100,
        after: hundredths === undefined ? undefined : { hundredths, tag: "2" },
      });
    return {
      "first page": await timed(page()),
      "a page inside the tie": await timed(page(344)),
      "a page near the bottom": await timed(page(-500)),
      "a user's own rank": await timed((at) =>
        ownRatings(store, `guest:${1 + ((at * 4999) % users)}`),
      ),
    };
  } finally {
    await store.close();
  }
}
