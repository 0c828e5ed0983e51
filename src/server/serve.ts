import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@colyseus/core";
import type { Router } from "express";
import { connectRedis } from "../cluster/redis.ts";
import { colyseusLog, listen } from "../colyseus/server.ts";
import { Transport } from "../colyseus/transport.ts";
import { createLog } from "../process/log.ts";
import { createApp, httpServerFor } from "./app.ts";
import type { Admin } from "./backend/admin.ts";
import { inspectRoutes } from "./inspect.ts";
import { inspectorKey } from "./inspect-access.ts";
import { type MountOptions, mountWith, type Process } from "./mount.ts";
import { isAllowed } from "./origins.ts";
import { healthRoutes } from "./routes/health.ts";
import { readSettings } from "./settings.ts";
import { limitSockets } from "./sockets.ts";

/** What to serve. Settings that are left out are read from the environment. */
export interface ServeOptions extends MountOptions {
  /** A folder of static files to serve at `/`. A browser that opens any other path gets its `index.html`. */
  page?: string;
  /** @internal The folder of the page that has the inspector, if `page` is another. */
  inspectorPage?: string | undefined;
  /**
   * An Express router with routes of your own. They are tried after Facedown's routes, and before
   * the page.
   */
  routes?: Router;
  /**
   * For development only. It adds the inspector, which shows every secret of every match, and logs
   * the full message of an error that a game's code throws.
   */
  dev?: boolean | undefined;
}

/** A running server. */
export interface Serving {
  /** Its address, such as `http://127.0.0.1:2567`. */
  url: string;
  /**
   * The link that opens the inspector, if `dev` is set. Keep it private, because it holds the
   * inspector's key.
   */
  inspectorUrl?: string | undefined;
  /** The Colyseus server. Use it to define rooms of your own, or with `@colyseus/testing`. */
  colyseus: Server;
  /** What the routes under `/admin` do, as functions. */
  admin: Admin;
  /**
   * Finishes the moves under way, releases every match, and stops listening. If the database does
   * not answer, it stops after 8 seconds all the same.
   */
  close(): Promise<void>;
}

const SHUTDOWN_POLL_MS = 100;
/** Docker kills a container ten seconds after asking it to stop. */
const MAX_SHUTDOWN_MS = 8000;

/** Colyseus waits for Redis before it closes rooms. If Redis is out of reach, we close them. */
async function shutDown(colyseus: Server, { cluster, host }: Process): Promise<void> {
  let done = false;
  const shutdown = colyseus.gracefullyShutdown(false).then(() => {
    done = true;
  });
  if (!cluster) return shutdown;
  while (!done && cluster.reachable) await Promise.race([shutdown, sleep(SHUTDOWN_POLL_MS)]);
  if (done) return;
  await host.runtime.drain();
  colyseus.transport.shutdown();
  await host.store.close();
}

/**
 * Starts a complete server for some games, with Colyseus, the database and the HTTP routes. It
 * rejects, naming the variable, if a setting is wrong.
 *
 * Every answer except matchmaking's carries security headers, with a content security policy that
 * allows only the server's own scripts. `Strict-Transport-Security` is left to the proxy that
 * handles TLS.
 */
export async function serve(options: ServeOptions): Promise<Serving> {
  const settings = readSettings(options);
  const log = options.log ?? createLog(settings.logLevel, undefined, options.dev === true);
  const mounted = await mountWith({ ...options, log }, settings, healthRoutes);
  const { host, cluster, routes, admin, close } = mounted;
  const redis = await (cluster &&
    connectRedis(settings.redisUrl as string, cluster.prefix, host.log).catch((error) =>
      close().then(() => Promise.reject(error)),
    ));
  if (redis && settings.publicAddress === undefined) {
    host.log.warn(
      "With no PUBLIC_ADDRESS, a client that calls another process cannot reach this one",
    );
  }
  const key = options.dev === true ? await inspectorKey(host.store) : undefined;
  const inspector = key ? [inspectRoutes(host, key, options.inspectorPage)] : [];
  const own = options.routes ? [options.routes] : [];
  const app = createApp(mounted, settings, [...inspector, routes, ...own], options.page);
  const http = httpServerFor(app);
  limitSockets(http, settings.limits, settings.trustProxy, log);
  const colyseus = new Server({
    ...redis,
    transport: new Transport(http, settings.limits, (from) =>
      isAllowed(from, settings.allowedOrigins),
    ),
    publicAddress: settings.publicAddress,
    logger: colyseusLog(host.log),
    gracefullyShutdown: false,
    greet: false,
  });
  colyseus.onShutdown(async () => {
    http.closeAllConnections();
    await close();
  });
  const { port, address, family } = await listen(colyseus, http, app, settings).catch(
    async (error) => {
      await colyseus.gracefullyShutdown(false);
      throw error;
    },
  );
  const anywhere = address === "0.0.0.0" || address === "::";
  const name = anywhere ? "localhost" : family === "IPv6" ? `[${address}]` : address;
  const url = `http://${name}:${port}`;
  return {
    url,
    inspectorUrl: key && `${url}/inspect/open?key=${key}`,
    colyseus,
    admin,
    async close() {
      const late = sleep(MAX_SHUTDOWN_MS, true, { ref: false });
      if (!(await Promise.race([shutDown(colyseus, mounted), late]))) return;
      log.error("The store did not answer, so the server stops without releasing its matches");
      colyseus.transport.shutdown();
      http.closeAllConnections();
    },
  };
}
