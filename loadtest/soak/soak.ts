import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { seededChance } from "facedown";
import { Client } from "facedown/client";
import type { GameRoomClass } from "facedown/server";
import type { Seed } from "../../src/engine/chance.ts";
import { Store } from "../../src/store/store.ts";
import { MOMENTS, type Moment } from "./moments.ts";
import type { Acknowledged, Run } from "./player.ts";
import type { Blow, Servers } from "./servers.ts";
import { playTables } from "./tables.ts";
import { type Purse, type Verdict, verify } from "./verify.ts";

/** What to play, and how much. */
export interface Plan {
  rooms: readonly GameRoomClass[];
  kills: number;
  seed: Seed;
  /** A player who has made this many moves in a match resigns. */
  mostMoves: number;
  /** Longer than any match takes to resume. The soak ends by waiting as long, for empty tables. */
  idleSeconds: number;
  /** The soak fails if it has not ended by then. */
  seconds: number;
}

/** What a soak found. */
export interface Report extends Verdict {
  acknowledged: number;
  /** Where each kill struck. */
  kills: string[];
  /**
   * Milliseconds from a kill to the first move that was acknowledged after the restart,
   * or in a cluster to the next one in each match of the process that was struck.
   */
  resumes: number[];
}

const USERS = 5;
const POLL_MS = 10;

/** Plays against some servers while killing them, then checks what they stored. */
export async function soak(servers: Servers, plan: Plan): Promise<Report> {
  const stop = new AbortController();
  const { signal } = stop;
  setMaxListeners(0, signal);
  const timer = setTimeout(() => stop.abort("The soak ran out of time"), plan.seconds * 1000);
  const acknowledged: Acknowledged[] = [];
  const run: Run = {
    chance: seededChance(`play ${plan.seed}`),
    windingUp: false,
    signal,
    mostMoves: plan.mostMoves,
    idleSeconds: plan.idleSeconds,
    acknowledge(move) {
      acknowledged.push(move);
      // A match whose creation was never answered is found only at the end.
      const wasInPlay = inPlay.has(move.match);
      inPlay.add(move.match);
      for (const { at, stranded } of blows) {
        if (move.step <= (stranded?.get(move.match) ?? Number.POSITIVE_INFINITY)) continue;
        stranded?.delete(move.match);
        // Someone alone at a table has nothing to do but leave, and does so only at the end.
        if (wasInPlay && move.name !== "leave") resumes.push(performance.now() - at);
      }
    },
  };
  const inPlay = new Set<string>();
  const blows: Blow[] = [];
  const resumes: number[] = [];
  const until = async (holds: () => boolean | Promise<boolean>, ms = POLL_MS) => {
    while (!(await holds())) await sleep(ms, undefined, { signal });
  };
  const moreMoves = (count: number) => {
    const wanted = acknowledged.length + count;
    return until(() => acknowledged.length >= wanted);
  };

  async function killAll(): Promise<void> {
    const chance = seededChance(`kills ${plan.seed}`);
    await moreMoves(20);
    for (let moments: Moment[] = []; blows.length < plan.kills; ) {
      if (moments.length === 0) moments = chance.shuffle([...MOMENTS]);
      const blow = await servers.kill(moments.pop() as Moment);
      blows.push(blow);
      await servers.revive();
      // Now and then the next kill strikes a server that is still loading its matches.
      if (chance.int(8) === 0) {
        await sleep(chance.int(1000));
        continue;
      }
      await moreMoves(1);
      if (!blow.stranded) resumes.push(performance.now() - blow.at);
      await moreMoves(chance.int(250));
    }
    run.windingUp = true;
  }

  const users = Array.from({ length: USERS }, () => new Client(servers.url));
  for (const [at, user] of users.entries()) await user.signIn(`Player ${at + 1}`);
  const fail = (error: unknown) => void stop.abort(error);
  const [played = []] = await Promise.all([
    playTables(run, plan.rooms, users).catch(fail),
    killAll().catch(fail),
  ]);

  const store = await Store.open(servers.databaseUrl);
  try {
    // What is left has nobody in it, and must close by its own deadline.
    const open = store.db.selectFrom("matches").select("id").where("status", "!=", "over");
    await until(async () => !(await open.executeTakeFirst()), 250).catch(fail);
    const purses = await Promise.all(users.map((user) => user.get<Purse>("/me")));
    const games = plan.rooms.map(({ game }) => game);
    const verdict = await verify(store, games, { acknowledged, played, purses });
    if (signal.aborted) verdict.problems.unshift(String(signal.reason));
    const kills = blows.map(({ how }) => how);
    return { ...verdict, acknowledged: acknowledged.length, kills, resumes };
  } finally {
    clearTimeout(timer);
    await store.close();
  }
}
