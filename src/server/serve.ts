import type { AddressInfo } from "node:net";
import { Server } from "@colyseus/core";
import type { Router } from "express";
import { drain } from "../cluster/drain.ts";
import { connectRedis } from "../cluster/redis.ts";
import { createApp, httpServerFor } from "./app.ts";
import { inspectRoutes } from "./inspect.ts";
import { colyseusLog } from "./log.ts";
import { type MountOptions, mountWith } from "./mount.ts";
import { readSettings } from "./settings.ts";
import { Transport } from "./transport.ts";

/** What to serve. Settings that are left out are read from the environment. */
export interface ServeOptions extends MountOptions {
  /** A folder of static files to serve at `/`. */
  page?: string;
  /** Routes of your own. */
  routes?: Router;
  /** Adds the inspector, which shows every secret of every match to anyone on this machine. */
  dev?: boolean | undefined;
}

/** A running server. */
export interface Serving {
  /** Its address, such as `http://127.0.0.1:2567`. */
  url: string;
  /** For defining rooms of your own, and for `@colyseus/testing`. */
  colyseus: Server;
  /** Finishes the moves under way, gives every match up, and stops listening. */
  close(): Promise<void>;
}

/** Starts a server for some games: Colyseus, the store, and the routes of the protocol. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const settings = readSettings(options);
  const { host, routes, close } = await mountWith(options, settings);
  const { redisUrl } = settings;
  const redis = await (redisUrl === undefined
    ? undefined
    : connectRedis(redisUrl, host.log).catch((error) => close().then(() => Promise.reject(error))));
  if (redis && settings.publicAddress === undefined) {
    host.log.warn(
      "With no PUBLIC_ADDRESS, a client that calls another process cannot reach this one",
    );
  }
  const games = options.rooms.map(({ game }) => game);
  const inspector = options.dev === true ? [inspectRoutes(host, games)] : [];
  const own = options.routes ? [options.routes] : [];
  const app = createApp(host, settings, [...inspector, routes, ...own], options.page);
  const http = httpServerFor(app);
  const colyseus = new Server({
    ...redis,
    transport: new Transport(http, settings),
    publicAddress: settings.publicAddress,
    logger: colyseusLog(host.log),
    gracefullyShutdown: false,
    greet: false,
  });
  colyseus.onShutdown(async () => {
    http.closeAllConnections();
    await close();
  });
  try {
    await new Promise((listening, failed) => {
      http.once("error", failed);
      // Colyseus has bound its own routes by the time that it calls back.
      const takeOver = () => listening(http.removeAllListeners("request").on("request", app));
      colyseus.listen(settings.port, settings.host, undefined, takeOver).catch(failed);
    });
  } catch (error) {
    await colyseus.gracefullyShutdown(false);
    throw error;
  }
  const { port, address, family } = http.address() as AddressInfo;
  // `@colyseus/testing` connects to the port that was asked for, which may have been 0.
  Object.assign(colyseus, { port });
  const anywhere = address === "0.0.0.0" || address === "::";
  const name = anywhere ? "localhost" : family === "IPv6" ? `[${address}]` : address;
  return {
    url: `http://${name}:${port}`,
    colyseus,
    close: () => drain(colyseus, host),
  };
}
