import { randomUUID } from "node:crypto";
import { matchMaker, type Room } from "@colyseus/core";
import type { Router } from "express";
import type { Logger } from "pino";
import { WebSocket } from "ws";
import { Cluster } from "../cluster/cluster.ts";
import { guardApp } from "../colyseus/app-guards.ts";
import { interceptMatchmaking, isReady } from "../colyseus/matchmaker.ts";
import { RatedQueue } from "../competition/queue.ts";
import { resultsListener } from "../competition/results.ts";
import { type QueueOptions, queueTermsOf } from "../competition/terms.ts";
import { startTournaments } from "../competition/tournaments/rounds.ts";
import { defineLobby } from "../lobby/lobby.ts";
import { matchmaking } from "../matchmaking/matchmaking.ts";
import { Placing } from "../matchmaking/placing.ts";
import { type Clock, systemClock } from "../process/clock.ts";
import { Heartbeat } from "../process/heartbeat.ts";
import { localAllowance } from "../process/limits.ts";
import { createLog } from "../process/log.ts";
import { LoopLag } from "../process/loop-lag.ts";
import type { Services } from "../process/services.ts";
import { startWatchdog } from "../replay/watchdog.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import { type Host, setHost } from "../room/host.ts";
import { callRemoteRoom, openRoomFor } from "../room/opening.ts";
import { RESULTS } from "../runner/results.ts";
import { Outbox } from "../runtime/outbox.ts";
import { Runtime } from "../runtime/runtime.ts";
import { startUpkeep } from "../runtime/upkeep.ts";
import { excludeServers } from "../store/exclusion.ts";
import { noteListeners } from "../store/outbox.ts";
import { Store } from "../store/store.ts";
import { tokenSecret } from "../store/token-secret.ts";
import { Agents } from "../users/agents.ts";
import { Callers } from "../users/callers.ts";
import { type Authenticate, Identity } from "../users/identity.ts";
import { checkWith } from "../users/provider.ts";
import { Admin } from "./backend/admin.ts";
import { listenersOf, type OnEvent } from "./backend/listeners.ts";
import { allRoutes } from "./routes/index.ts";
import type { Route } from "./routes/route.ts";
import { type GivenSettings, readSettings, type Settings } from "./settings.ts";

/** What to host. Settings that are left out are read from the environment. */
export interface MountOptions extends GivenSettings {
  /** The games to host, each as a class that `gameRoom` made or one that extends it. */
  rooms: readonly GameRoomClass[];
  /**
   * Checks your own users' tokens, such as those that are not JWTs. It returns `{ id, name }`, or
   * nothing for a token that is not valid. The user's id in Facedown is then `user:ID`. Also return
   * `issuedAt`, in epoch milliseconds, or `revokeTokens` cannot revoke the token.
   */
  authenticate?: Authenticate;
  /**
   * Receives each event, such as the end of a match, at least once and in no fixed order. An event
   * has the same `id` each time. If this throws or takes over ten seconds, the event is sent again
   * after a second. The wait then doubles up to an hour, and after about five days the event waits
   * for `retryEvents`. In a cluster, give every process the same function.
   */
  onEvent?: OnEvent;
  /**
   * For each game's id, the terms of the matches that its rated queue makes, or `false` to close
   * that queue. A game that is left out has a queue with the default terms, if it has turns and at
   * least two fixed seats. `GET /games` shows the terms as `rated`.
   */
  rated?: Record<string, QueueOptions | false>;
  /**
   * The pino logger to write to. By default the server writes JSON lines to standard output, and
   * removes tokens, seeds and passwords from them.
   */
  log?: Logger;
  /** @internal For tests, which move time forward instead of waiting. */
  clock?: Clock;
}

/** Facedown inside a Colyseus app. */
export interface Mounted {
  /**
   * Facedown's HTTP routes, such as those for signing in, `/games`, `/me` and `/admin`. Give them
   * to Express. The operator's page is not among them.
   */
  routes: Router;
  /** What the routes under `/admin` do, as functions. */
  admin: Admin;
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

const ONE_SERVER =
  "Stop it first. Several servers need PostgreSQL, REDIS_URL, and this version of Facedown on each.";

/** The ways in which a studio's own tokens are checked. */
function accountChecks(
  { authenticate }: MountOptions,
  settings: Settings,
  log: Logger,
): Authenticate[] {
  const { authJwksUrl: jwksUrl, authIssuer: issuer, authAudience: audience } = settings;
  const failed = (err: unknown) => log.warn({ err }, "The provider's keys could not be fetched");
  const provider =
    jwksUrl && issuer && audience && checkWith({ jwksUrl, issuer, audience }, failed);
  return [provider || undefined, authenticate].filter((check) => check !== undefined);
}

/** Opens the store for this process, and all that comes from it. `close` undoes that. */
async function openServices(options: MountOptions, settings: Settings) {
  const { databaseUrl, startingChips, limits } = settings;
  const { clock = systemClock, log = createLog(settings.logLevel) } = options;
  const alone = settings.redisUrl === undefined;
  const unlock = await excludeServers(databaseUrl, !alone, ONE_SERVER);
  let store: Store | undefined;
  const close = async () => store?.close().finally(unlock) ?? unlock();
  try {
    store = await Store.open(databaseUrl, startingChips, { serving: true });
    const secret = await tokenSecret(store, settings.tokenSecret);
    const audience = await store.setting("audience", `facedown:${randomUUID()}`);
    const heartbeat = await Heartbeat.start(store, alone, clock);
    const services: Services = { store, clock, heartbeat, lag: new LoopLag(), limits, log };
    const cluster = alone ? undefined : await Cluster.of(services);
    if (cluster) services.lastOutage = () => cluster.lastOutage();
    const allowance = (name: "signInsPerMinute" | "requestsPerMinute") =>
      cluster?.allowance(name, limits[name]) ?? localAllowance(limits[name]);
    const identity = new Identity({
      db: store.db,
      secret,
      guests: settings.guests,
      accounts: accountChecks(options, settings, log),
      limits,
      signIns: allowance("signInsPerMinute"),
      agents: new Agents(store.db, audience),
    });
    const callers = new Callers(identity, allowance("requestsPerMinute"), limits);
    return { services, cluster, callers, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Puts a process together. This is `mount`, for a caller that has read the settings already. */
export async function mountWith(
  options: MountOptions,
  settings: Settings,
  moreRoutes?: (host: Host, cluster: Cluster | undefined) => Route[],
): Promise<Process> {
  // Colyseus expects the global that Node 22 has. Without it, joins work and reconnects fail.
  globalThis.WebSocket ??= WebSocket as unknown as typeof globalThis.WebSocket;
  const rooms = byId(options.rooms);
  const queueTerms = queueTermsOf(rooms, options.rated);
  const listeners = await listenersOf(options.onEvent, settings);
  const { services, cluster, callers, close: closeStore } = await openServices(options, settings);
  const { log } = services;
  const hooks = { opened: openRoomFor, callRemote: cluster && callRemoteRoom };
  const runtime = new Runtime(services, rooms, hooks);
  const outbox = new Outbox(services, { ...listeners, [RESULTS]: resultsListener(runtime) });
  await noteListeners(services.store, outbox.listeners);
  const host: Host = Object.assign(services, { runtime, callers, outbox });

  setHost(host);
  for (const [id, room] of rooms) matchMaker.defineRoomType(id, room as unknown as typeof Room);
  const queue = new RatedQueue(runtime, queueTerms);
  const placing = new Placing(host, cluster, queue);
  const stops = [
    interceptMatchmaking([defineLobby(host), matchmaking(host, placing)], log),
    cluster?.start(),
    outbox.start(),
    queue.start(),
    startTournaments(runtime),
    startWatchdog(),
    startUpkeep(runtime, () => isReady() && (cluster?.reachable ?? true)),
  ];
  const admin = new Admin(host);
  const more = moreRoutes?.(host, cluster) ?? [];
  const routes = await allRoutes(host, settings, { placing, queue, admin, more });
  async function close(): Promise<void> {
    for (const stop of stops) await stop?.();
    await runtime.drain();
    await closeStore();
    setHost(undefined);
  }
  return { host, cluster, routes, admin, close };
}

/**
 * Adds Facedown's games to a Colyseus app of your own. It opens the database, and defines a room
 * type for each game beside your own rooms.
 *
 * The transport, the route `/matchmake`, security headers, allowed origins and health routes remain
 * your app's. So do the limits on sockets, their time-outs and the counting of joins by address,
 * and your own rooms get none of the limits on messages. For a cluster, give your Colyseus server
 * its Redis presence, driver and public address yourself, and still set `REDIS_URL`.
 */
export async function mount(options: MountOptions): Promise<Mounted> {
  const { routes, admin, close, host } = await mountWith(options, readSettings(options));
  const unguard = guardApp(host.limits);
  return { routes, admin, close: () => close().finally(unguard) };
}
