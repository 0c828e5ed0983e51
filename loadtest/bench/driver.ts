// The process that plays against one server of the benchmark.
import { setTimeout as sleep } from "node:timers/promises";
import { expose } from "../child.ts";
import { fewAtOnce } from "../few-at-once.ts";
import { countTraffic } from "../traffic.ts";
import { Crowd, rawCrowd } from "./crowd.ts";
import { MOVES } from "./overtake.ts";
import type { Arrive } from "./players/player.ts";
import { Table } from "./table.ts";

const PLAYERS: Record<string, () => Promise<{ arrive: Arrive }>> = {
  facedown: () => import("./players/facedown.ts"),
  boardgameio: () => import("./players/boardgameio.ts"),
  colyseus: () => import("./players/colyseus.ts"),
  "colyseus-sqlite": () => import("./players/colyseus.ts"),
  floor: () => import("./players/floor.ts"),
};

const traffic = countTraffic();
const tables: Table[] = [];
const crowd = new Crowd();
let raw: Awaited<ReturnType<typeof rawCrowd>> | undefined;

/** A figure from a run with a refused move or a lost connection would mean nothing. */
function failed(problem: unknown): never {
  console.error(problem);
  process.exit(1);
}

/** Makes a match's worth of moves. Gives how long each took, and the bytes that all brought. */
async function timeMoves(move: (played: number) => Promise<void>) {
  const before = traffic().received;
  const waits: number[] = [];
  while (waits.length < MOVES) {
    const start = performance.now();
    await move(waits.length);
    waits.push(performance.now() - start);
  }
  return { waits, bytes: traffic().received - before };
}

/** What the driver exposes. */
export type Driver = typeof driver;
const driver = expose({
  /** Seats some more pairs of players. */
  async open(server: string, url: string, count: number): Promise<void> {
    const { arrive } = (await PLAYERS[server]?.()) ?? failed(`There is no server ${server}`);
    await fewAtOnce(Array.from({ length: count }), async () => {
      const table = new Table([await arrive(url), await arrive(url)], failed);
      tables.push(table);
      await table.open();
    });
  },

  /** Plays each match to a different point, so that from then on they end at a steady rate. */
  async stagger(): Promise<void> {
    await Promise.all(
      tables.map(async (table, index) => {
        while (table.played < Math.floor((index / tables.length) * MOVES)) await table.move();
      }),
    );
  },

  /** Every table moves as soon as it can, and at least once. Gives the number of moves. */
  async flatOut(seconds: number): Promise<number> {
    const until = performance.now() + seconds * 1000;
    let moves = 0;
    await Promise.all(
      tables.map(async (table) => {
        do {
          await table.playOn();
          moves++;
        } while (performance.now() < until);
      }),
    );
    return moves;
  },

  /** Moves come at random moments, at a mean rate. Gives how long each opponent waited. */
  async paced(seconds: number, perSecond: number): Promise<number[]> {
    const gap = () => -Math.log(1 - Math.random()) / perSecond;
    const ready = [...tables];
    const waits: Promise<number>[] = [];
    const start = performance.now();
    for (let due = 0; due < seconds; due += gap()) {
      while (ready.length === 0 || performance.now() < start + due * 1000) await sleep(1);
      const table = ready.shift() as Table;
      waits.push(table.playOn().finally(() => ready.push(table)));
    }
    return Promise.all(waits);
  },

  /** Plays a checked match at a few tables. Gives the bytes that a move sent to one player. */
  async bytes(): Promise<number> {
    const few = tables.slice(0, 10);
    await Promise.all(few.map((table) => table.open()));
    const before = traffic().received;
    await fewAtOnce(few, async (table) => {
      while (table.played < MOVES) await table.checkedMove();
    });
    const received = traffic().received - before;
    await Promise.all(few.map((table) => table.open()));
    return received / (few.length * MOVES * 2);
  },

  /** Sends the spectators home, and begins a new match at the first table. */
  async dismissCrowd(): Promise<void> {
    await crowd.dismiss();
    await tables[0]?.open();
  },

  gatherCrowd: (url: string, count: number) => crowd.gather(url, tables[0]?.match ?? "", count),

  /** Plays that match, each move once everyone has seen the last. */
  playToCrowd: () =>
    timeMoves(async (played) => {
      await tables[0]?.move();
      await crowd.sees(played + 1);
    }),

  async gatherRawCrowd(url: string, count: number, bytes: number): Promise<void> {
    raw?.dismiss();
    raw = await rawCrowd(url, count, bytes);
  },

  playToRawCrowd: () => timeMoves(async () => raw?.send()),
});
