import { matchMaker } from "@colyseus/core";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { REFUSAL_CODES } from "../engine/refusal.ts";
import type { Services } from "../process/services.ts";
import { heldCount } from "../store/listings.ts";

const COMMIT_SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];
/** Sampling more often would be most of what an idle server does. */
const EVENT_LOOP_SAMPLE_MS = 50;

/** Starts to count what a process does, for Prometheus. */
export function meter(services: Services, games: Iterable<string>): Registry {
  const register = new Registry();
  const named = (name: string, help: string) => ({
    name: `facedown_${name}`,
    help,
    registers: [register],
  });
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: EVENT_LOOP_SAMPLE_MS });

  const moves = new Counter({
    ...named("moves_total", "Moves stored, by game, including those of bots."),
    labelNames: ["game"],
  });
  const inputs = new Counter(
    named("inputs_total", "Inputs stored: moves, actions, joins, time-outs and the rest."),
  );
  const refusals = new Counter({
    ...named("refusals_total", "Requests refused, by code. Alert on internal and unavailable."),
    labelNames: ["code"],
  });
  // An alert on a rate needs each series to exist before it first counts.
  for (const code of REFUSAL_CODES) refusals.inc({ code }, 0);
  for (const game of games) moves.inc({ game }, 0);
  const commits = new Histogram({
    ...named(
      "commit_seconds",
      "Time that a commit took. One commit can store many matches' moves.",
    ),
    buckets: COMMIT_SECONDS,
  });
  const failures = new Counter(
    named("commit_failures_total", "Commits to the database that failed."),
  );
  const gauge = (name: string, help: string, read: () => number | Promise<number>) =>
    new Gauge({
      ...named(name, help),
      async collect() {
        this.set(await read());
      },
    });
  gauge(
    "rooms",
    "Rooms that are loaded in this process now.",
    () => matchMaker.stats.local.roomCount,
  );
  gauge(
    "connections",
    "Clients that are connected to this process now.",
    () => matchMaker.stats.local.ccu,
  );
  // The other metrics matter most when the store is out of reach, so they must not wait for it.
  gauge(
    "held_matches",
    "Matches in the whole database that wait for rules that can replay them. Alert above 0. " +
      "It is NaN while the database does not answer.",
    () =>
      services.heartbeat.problem
        ? Number.NaN
        : heldCount(services.store.db).catch(() => Number.NaN),
  );

  services.meter = {
    stored(game, { type }) {
      inputs.inc();
      if (type === "move") moves.inc({ game });
    },
    refused: ({ code }) => refusals.inc({ code }),
  };
  services.store.onCommit = (seconds, failed) =>
    failed ? failures.inc() : commits.observe(seconds);
  return register;
}
