import { randomBytes, randomUUID } from "node:crypto";
import { matchMaker, type Room } from "@colyseus/core";
import { json, Router } from "express";
import type { Logger } from "pino";
import { WebSocket } from "ws";
import { Cluster } from "../cluster/cluster.ts";
import { interceptMatchmaking, isReady } from "../colyseus/matchmaker.ts";
import { defineLobby } from "../lobby/lobby.ts";
import { Matchmaking } from "../matchmaking/matchmaking.ts";
import { type Clock, systemClock } from "../process/clock.ts";
import { Heartbeat } from "../process/heartbeat.ts";
import { localAllowance } from "../process/limits.ts";
import { createLog } from "../process/log.ts";
import { LoopLag } from "../process/loop-lag.ts";
import type { Services } from "../process/services.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import { type Host, setHost } from "../room/host.ts";
import { callRemoteRoom, openRoomFor } from "../room/opening.ts";
import { Runtime } from "../runtime/runtime.ts";
import { startUpkeep } from "../runtime/upkeep.ts";
import { Store } from "../store/store.ts";
import { Agents } from "../users/agents.ts";
import { Callers } from "../users/callers.ts";
import { type Authenticate, Identity } from "../users/identity.ts";
import { gameRoutes } from "./game-routes.ts";
import { answerErrors } from "./http-error.ts";
import { operatorRoutes } from "./operator-routes.ts";
import { type GivenSettings, readSettings, type Settings } from "./settings.ts";
import { userRoutes } from "./user-routes.ts";

/** What to host. Settings that are left out are read from the environment. */
export interface MountOptions extends GivenSettings {
  rooms: readonly GameRoomClass[];
  /** Your own check of the tokens that are not guests'. */
  authenticate?: Authenticate;
  /** By default, JSON lines on standard output. */
  log?: Logger;
  /** @internal For tests, which move time forward instead of waiting. */
  clock?: Clock;
}

/** Facedown inside a Colyseus app. */
export interface Mounted {
  /** Signing in, `/games`, `/me` and the operator's routes. Give them to Express. */
  routes: Router;
  /** Finishes the commits under way and closes the store. Call it once the rooms have shut down. */
  close(): Promise<void>;
}

function byId(rooms: readonly GameRoomClass[]): Map<string, GameRoomClass> {
  const found = new Map<string, GameRoomClass>();
  for (const room of rooms) {
    const id = room?.game?.spec.id;
    if (!id)
      throw new TypeError("Each of `rooms` must be a class that gameRoom() made, or extend one");
    if (found.has(id)) throw new TypeError(`Two rooms host the game "${id}"`);
    found.set(id, room);
  }
  return found;
}

/** All that one process runs. */
export interface Process extends Mounted {
  host: Host;
  /** The other processes, if there is a Redis. */
  cluster: Cluster | undefined;
}

async function callersFor(
  { store, limits }: Services,
  cluster: Cluster | undefined,
  { guests, tokenSecret }: Settings,
  authenticate: Authenticate | undefined,
): Promise<Callers> {
  const allowance = (name: "signInsPerMinute" | "requestsPerMinute") =>
    cluster?.allowance(name, limits[name]) ?? localAllowance(limits[name]);
  const identity = new Identity({
    secret: tokenSecret ?? (await store.setting("token-secret", randomBytes(32).toString("hex"))),
    guests,
    authenticate,
    limits,
    signIns: allowance("signInsPerMinute"),
    agents: new Agents(store.db, await store.setting("audience", `facedown:${randomUUID()}`)),
  });
  return new Callers(identity, allowance("requestsPerMinute"), limits);
}

/** Puts a process together. This is `mount`, for a caller that has read the settings already. */
export async function mountWith(options: MountOptions, settings: Settings): Promise<Process> {
  // Colyseus expects the global that Node 22 has. Without it, joins work and reconnects fail.
  globalThis.WebSocket ??= WebSocket as unknown as typeof globalThis.WebSocket;
  const { limits } = settings;
  const { clock = systemClock, log = createLog(settings.logLevel) } = options;
  const rooms = byId(options.rooms);
  const store = await Store.open(settings.databaseUrl, settings.startingChips, { serving: true });
  const heartbeat = await Heartbeat.start(store, settings.redisUrl === undefined, clock);
  const services: Services = { store, clock, heartbeat, lag: new LoopLag(), limits, log };
  const cluster = heartbeat.alone ? undefined : new Cluster(services);
  const callers = await callersFor(services, cluster, settings, options.authenticate);
  const hooks = { opened: openRoomFor, callRemote: cluster && callRemoteRoom };
  const runtime = new Runtime(services, rooms, hooks);
  const host: Host = Object.assign(services, { runtime, callers });

  setHost(host);
  for (const [id, room] of rooms) matchMaker.defineRoomType(id, room as unknown as typeof Room);
  const matchmaking = new Matchmaking(host, cluster);
  const stops = [
    interceptMatchmaking([defineLobby(host), (call) => matchmaking.answer(call)], log),
    cluster?.start(),
    startUpkeep(runtime, () => isReady() && (cluster?.reachable ?? true)),
  ];
  const routes = Router()
    .use("/auth", json({ limit: limits.frameBytes }))
    .use(await operatorRoutes(host, settings.operatorToken))
    .use(userRoutes(host), gameRoutes(host), answerErrors(log, limits));
  async function close(): Promise<void> {
    for (const stop of stops) await stop?.();
    await runtime.drain();
    await store.close();
    setHost(undefined);
  }
  return { host, cluster, routes, close };
}

/** Opens the store and defines game rooms in the process's Colyseus app, beside its own rooms. */
export async function mount(options: MountOptions): Promise<Mounted> {
  const { routes, close } = await mountWith(options, readSettings(options));
  return { routes, close };
}
