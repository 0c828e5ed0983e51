// A process that runs some of a load test's players.
import { setTimeout as sleep } from "node:timers/promises";
import { seededChance } from "facedown";
import type { LoadtestOptions } from "../../src/cli/loadtest.ts";
import { expose } from "../child.ts";
import { fewAtOnce } from "../few-at-once.ts";
import { countTraffic } from "../traffic.ts";
import { probe } from "../vitals.ts";
import { roomsAtHand } from "./games.ts";
import { type Booking, type Hall, Party } from "./party.ts";
import { Secrets } from "./secrets.ts";
import { addError, newTally } from "./tally.ts";
import { Turnstile } from "./turnstile.ts";

const WIND_UP_MS = 30_000;
const WIND_UP_MS_A_PARTY = 50;
/** Everyone leaving at one moment would be a harder test than the one that was asked for. */
const LEAVING_AT_ONCE = 100;

/** So that a slow server slows the ramp, and is not buried under joins that expire and are retried. */
const JOINING_AT_ONCE = 16;

// The SDK warns of every join that fails. Those are counted as errors, and reported once.
console.warn = () => {};

const traffic = countTraffic();
const parties: Party[] = [];
let hall: Hall;

/** What a driver exposes. */
export type Driver = typeof driver;
const driver = expose({
  async prepare(url: string, options: LoadtestOptions): Promise<void> {
    const secrets = new Secrets(options.checkEvery, seededChance(options.seed));
    const rooms = await roomsAtHand(options.games);
    const turnstile = new Turnstile(JOINING_AT_ONCE);
    hall = {
      url,
      options,
      rooms,
      secrets,
      turnstile,
      tally: newTally(),
      chips: { users: 0, problems: [] },
    };
  },

  book(bookings: Booking[]): void {
    for (const booking of bookings) parties.push(new Party(hall, booking));
  },

  /** What has happened since the last call, and how things stand. */
  read() {
    const { tally } = hall;
    hall.tally = newTally();
    const connected = parties.map(
      ({ sessions }) => sessions.filter(({ status }) => status === "connected").length,
    );
    const players = connected.reduce((total, count) => total + count, 0);
    const matches = connected.filter(Boolean).length;
    const coming = parties.filter(({ arrived }) => !arrived).length;
    return { tally, players, matches, coming, ...traffic(), cpu: probe.vitals().cpu };
  },

  /** Has everyone leave, and concludes the checks. */
  async finish() {
    const left = fewAtOnce(parties, (party) => party.stop(), LEAVING_AT_ONCE).then(() => true);
    const patience = WIND_UP_MS + WIND_UP_MS_A_PARTY * parties.length;
    if (!(await Promise.race([left, sleep(patience, false)]))) {
      addError(hall.tally, "Some players were still waiting for the server at the end");
    }
    const secrets = await hall.secrets.conclude((error) => addError(hall.tally, error));
    return { secrets, chips: hall.chips, errors: hall.tally.errors };
  },
});
