import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { forkChild } from "../../loadtest/child.ts";
import { freePort } from "../../loadtest/services/service.ts";
import { bundle } from "../../loadtest/soak/bundle.ts";
import { Store } from "../../src/store/store.ts";
import { caller, newBot } from "./bot.ts";
import { verify } from "./verify.ts";

/** The statements after which a server can be killed. All but `playing` are inside a transaction. */
const MOMENTS = {
  paying: 'insert into "ledger"',
  pairing: 'insert into "facedown_pairings"',
  rating: 'insert into "facedown_rating_changes"',
  scoring: 'update "facedown_pairings"',
  playing: 'select * from "matches"',
};

/** What to play, and what to do to it. */
export interface Trial {
  /** An even number, so that nobody has a bye. */
  bots: number;
  /** For each server in turn: the moment at which it dies, and at which time that comes round. */
  kills: [keyof typeof MOMENTS, number][];
  /** Whether an operator sends a dead server's results again, which saves waiting for its claims. */
  hurry?: boolean;
  timeoutMs: number;
}

/** Has agents play a Swiss tournament over HTTP while its server is killed, and checks what is stored. */
export async function playSwiss(folder: string, { bots, kills, hurry, timeoutMs }: Trial) {
  const file = await bundle("scripts/competition/server.ts", folder);
  const [port, adminToken] = [await freePort(), randomUUID()];
  const [url, databaseUrl] = [`http://127.0.0.1:${port}`, `sqlite:${join(folder, "swiss.db")}`];
  const settings = {
    PORT: `${port}`,
    DATABASE_URL: databaseUrl,
    ADMIN_TOKEN: adminToken,
    LOG_LEVEL: "warn",
  };
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  const timer = setTimeout(
    () => ending.abort(new Error("The tournament took too long")),
    timeoutMs,
  );
  const admin = caller(url, () => adminToken, signal);

  let killed = 0;
  const servers = (async () => {
    for (const [moment, at] of [...kills, []]) {
      const doom = moment && { DIE_AFTER: MOMENTS[moment], DIE_AT: `${at}` };
      const server = forkChild(file, { ...settings, ...doom }, folder);
      signal.addEventListener("abort", server.stop);
      if (hurry) admin("POST", "/admin/events/retry").catch(() => {});
      const code = await server.exited;
      if (signal.aborted) return;
      if (code !== null) return ending.abort(new Error("The server ended by itself"));
      killed++;
    }
  })();

  const skills = new Map(Array.from({ length: bots }, (_, at) => [`Bot ${at}`, at / (bots - 1)]));
  let id: string;
  try {
    const players = await Promise.all(
      [...skills].map(([name, skill]) => newBot(url, name, skill, signal)),
    );
    const order = { game: "nim", name: "Arena", key: "arena", format: "swiss", maxPlayers: bots };
    const money = { fee: 100, added: 1001, prizes: [50, 30, 20] };
    ({ id } = await admin<{ id: string }>("POST", "/admin/tournaments", { ...order, ...money }));
    await Promise.all(players.map((play) => play(id)));
  } finally {
    clearTimeout(timer);
    ending.abort();
    await servers;
  }
  assert.equal(killed, kills.length, "Some kills never came");
  const store = await Store.open(databaseUrl);
  const { standings, ...counts } = await verify(store, id).finally(() => store.close());
  return { ...counts, killed, skills: standings.map(({ name }) => skills.get(name) as number) };
}
