import { matchMaker } from "@colyseus/core";
import type { Host } from "../room/host.ts";
import { strain } from "../room/strain.ts";
import { dueMatches } from "../store/listings.ts";
import { BEAT_MS } from "../store/pulse.ts";
import type { Directory } from "./directory.ts";

const MOST_PER_BEAT = 500;
const AT_ONCE = 25;

/** Runs some work again and again, never two at once. Returns how to stop, once the work is done. */
export function repeat(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  const timer = setInterval(() => {
    running ??= work().finally(() => {
      running = undefined;
    });
  }, BEAT_MS).unref();
  return async () => {
    clearInterval(timer);
    await running;
  };
}

/** Keeps the process's pulse, and loads the matches in which something is due. Returns its stop. */
export function keepWaking(host: Host, directory: Directory, games: string[]) {
  const { store, pulse, log } = host;
  const warn = (message: string) => (error: unknown) => log.warn({ err: error }, message);
  const ready = () =>
    matchMaker.state === matchMaker.MatchMakerState.READY && (host.cluster?.reachable ?? true);

  async function wake(): Promise<void> {
    if (!ready() || games.length === 0) return;
    const due = await dueMatches(store.db, games, pulse.now(), MOST_PER_BEAT);
    while (due.length > 0 && ready()) {
      const loads = due.splice(0, AT_ONCE).map(({ game, id }) => directory.load(game, id));
      await Promise.all(loads.map((load) => load.catch(warn("A match could not be woken"))));
      await new Promise(setImmediate);
    }
  }

  const stops = [
    repeat(() => pulse.beat().catch(warn("The store is out of reach"))),
    repeat(() => wake().catch(warn("Due matches could not be read"))),
    repeat(() => strain.sample()),
  ];
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
