import { randomBytes, randomUUID } from "node:crypto";
import { matchMaker, type Room } from "@colyseus/core";
import { json, Router } from "express";
import type { Logger } from "pino";
import { WebSocket } from "ws";
import { Cluster } from "../cluster/cluster.ts";
import { keepInStep } from "../cluster/upkeep.ts";
import { openLobby } from "../lobby/lobby.ts";
import { Directory } from "../matchmaking/directory.ts";
import { Matchmaking } from "../matchmaking/matchmaking.ts";
import { keepWaking } from "../matchmaking/waking.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import { type Host, setHost } from "../room/host.ts";
import { localAllowance } from "../room/limits.ts";
import { Pulse } from "../store/pulse.ts";
import { Store } from "../store/store.ts";
import { Agents } from "./agents.ts";
import { Callers } from "./callers.ts";
import { gameRoutes } from "./game-routes.ts";
import { answerErrors } from "./http-error.ts";
import { type Authenticate, Identity } from "./identity.ts";
import { createLog } from "./log.ts";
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

/** `mount`, for a caller that has read the settings and needs the host too. */
export async function mountWith(
  options: MountOptions,
  settings: Settings,
): Promise<Mounted & { host: Host }> {
  // Colyseus expects the global that Node 22 has. Without it, joins work and reconnects fail.
  globalThis.WebSocket ??= WebSocket as unknown as typeof globalThis.WebSocket;
  const { limits, guests } = settings;
  const rooms = byId(options.rooms);
  const log = options.log ?? createLog(settings.logLevel);
  const store = await Store.open(settings.databaseUrl, settings.startingChips, { serving: true });
  const pulse = await Pulse.start(store, settings.redisUrl === undefined);
  const secret =
    settings.tokenSecret ?? (await store.setting("token-secret", randomBytes(32).toString("hex")));
  const cluster = pulse.alone ? undefined : new Cluster({ store, pulse });
  const allowance = (name: "signInsPerMinute" | "requestsPerMinute") =>
    cluster?.allowance(name, limits[name]) ?? localAllowance(limits[name]);
  const identity = new Identity({
    secret,
    guests,
    authenticate: options.authenticate,
    limits,
    signIns: allowance("signInsPerMinute"),
    agents: new Agents(store.db, await store.setting("audience", `facedown:${randomUUID()}`)),
  });
  const callers = new Callers(identity, allowance("requestsPerMinute"), limits);
  const host: Host = {
    store,
    pulse,
    cluster,
    limits,
    log,
    identify: (...who) => callers.joining(...who),
  };

  setHost(host);
  for (const [id, room] of rooms) matchMaker.defineRoomType(id, room as unknown as typeof Room);
  const directory = new Directory(host);
  const uninstall = new Matchmaking(host, rooms, directory).install();
  const closeLobby = openLobby(host, [...rooms.keys()]);
  const stopWaking = keepWaking(host, directory, [...rooms.keys()]);
  const stopUpkeep = cluster && keepInStep(host, cluster);

  const routes = Router()
    .use("/auth", json({ limit: limits.frameBytes }))
    .use(await operatorRoutes(host, settings.operatorToken))
    .use(
      userRoutes(rooms, store, callers),
      gameRoutes(rooms, store, callers),
      answerErrors(log, limits),
    );
  return {
    host,
    routes,
    async close() {
      closeLobby();
      uninstall();
      await stopUpkeep?.();
      await stopWaking();
      await store.close();
      setHost(undefined);
    },
  };
}

/** Opens the store and defines game rooms in the process's Colyseus app, beside its own rooms. */
export async function mount(options: MountOptions): Promise<Mounted> {
  const { routes, close } = await mountWith(options, readSettings(options));
  return { routes, close };
}
