// Clients that ask much of a server, within its limits. Each prepares, and gives what to repeat.
import { setTimeout as sleep } from "node:timers/promises";
import { Client, type Session } from "facedown/client";
import { expose } from "../child.ts";
import { fewAtOnce } from "../few-at-once.ts";

const times = (count: number) => Array.from({ length: Math.ceil(count) });

async function guest(url: string): Promise<Client> {
  const client = new Client(url);
  await client.signIn();
  return client;
}

/** Watches bots play until something holds, and leaves. */
async function watchUntil(session: Session, holds: () => boolean): Promise<void> {
  await new Promise((done) => session.on("update", () => holds() && done(undefined)));
  session.close();
}

let sandbox: { client: Client; session: Session } | undefined;

/** `scale` is 1 for the sizes that the names give. */
const NUISANCES = {
  async "rejoins a delayed sandbox of 43,200 steps"() {
    const { client, session } = sandbox as NonNullable<typeof sandbox>;
    session.close();
    return async () => {
      await sleep(300);
      (await client.join("sandbox", session.id)).close();
    };
  },
  async "lists 100 finished matches that had a delay"(url: string, scale: number) {
    const client = await guest(url);
    await fewAtOnce(times(100 * scale), async () => {
      const terms = { bots: 2, pace: 0, spectatorDelay: 0.1 };
      const session = await client.create("backgammon", terms);
      await watchUntil(session, () => session.state.over);
    });
    return () => Promise.all([fetch(`${url}/games/backgammon?limit=100`), sleep(25)]);
  },
  async "500 spectators chat"(url: string, scale: number) {
    const { id } = await new Client(url).create("backgammon");
    const crowd: Session[] = [];
    await fewAtOnce(times(500 * scale), async () => {
      crowd.push(await new Client(url).join("backgammon", id, { watch: true }));
    });
    return () => Promise.all([...crowd.map((each) => each.chat("Well played!")), sleep(110)]);
  },
  async "makes 250 matches of bots and leaves"(url: string, scale: number) {
    const client = await guest(url);
    await fewAtOnce(times(250 * scale), async () => {
      (await client.create("backgammon", { bots: 2, pace: 0 })).close();
    });
    return () => sleep(100);
  },
  async "asks 20 times for a 200-hand export and hangs up"(url: string, scale: number) {
    const session = await new Client(url).create("holdem", { seats: 6, bots: 6, pace: 0 });
    await watchUntil(session, () => session.state.round > 200 * scale);
    const ask = () =>
      fetch(`${url}/games/holdem/${session.id}/export/ohh`, { signal: AbortSignal.timeout(500) });
    return () => Promise.all([Promise.allSettled(times(20).map(ask)), sleep(500)]);
  },
};

let repeated: () => Promise<unknown>;
const players: Session[] = [];

/** What it exposes. */
export type Neighbour = typeof neighbour;
const neighbour = expose({
  names: () => Object.keys(NUISANCES) as (keyof typeof NUISANCES)[],
  async openSandbox(url: string): Promise<string> {
    const client = await guest(url);
    sandbox = { client, session: await client.create("sandbox", { spectatorDelay: 3600 }) };
    return sandbox.session.id;
  },
  async prepare(name: keyof typeof NUISANCES, url: string, scale: number): Promise<void> {
    repeated = await NUISANCES[name](url, scale);
  },
  async annoy(seconds: number): Promise<void> {
    for (const end = performance.now() + seconds * 1000; performance.now() < end; )
      await repeated();
  },
  /** Seats two players in each of some matches. They rejoin by themselves. */
  async seat(url: string, game: string, matches: number): Promise<void> {
    await fewAtOnce(times(matches), async () => {
      const first = await new Client(url).create(game);
      players.push(first, await new Client(url).join(game, first.id));
    });
  },
  connected: () => players.filter(({ status }) => status === "connected").length,
});
