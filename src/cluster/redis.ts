import type { ServerOptions } from "@colyseus/core";
import type { Command, RedisOptions } from "ioredis";
import type { Logger } from "pino";
import { firstOf } from "../store/database.ts";

type Callback = (message: unknown) => void;

const MAX_RETRY_MS = 500;
const SILENT_SOCKET_MS = 5000;
const WARNING_EVERY_MS = 10_000;
/**
 * What Redis answers to a sound command while it is full, cannot save, is failing over, or has
 * another password. The first word of an answer is its code.
 */
const PASSING = /^(OOM|MISCONF|READONLY|NOREPLICAS|MASTERDOWN|LOADING|BUSY|NOAUTH|NOPERM) /;
/** Tells ioredis to connect again, which may reach a new primary, and send the command again. */
const RESEND = 2;

/**
 * Colyseus's presence and driver, with a prefix on every key and channel. Throws if Redis cannot be
 * reached. Later commands wait until it takes them, as Colyseus leaves many failures unhandled.
 */
export async function connectRedis(
  url: string,
  prefix: string,
  log: Logger,
  silentSocketMs = SILENT_SOCKET_MS,
): Promise<Required<Pick<ServerOptions, "presence" | "driver">>> {
  const [{ Redis }, { RedisPresence }, { Driver }] = await Promise.all([
    import("ioredis"),
    import("@colyseus/redis-presence"),
    import("./driver.ts"),
  ]);
  let warnedAt = Number.NEGATIVE_INFINITY;
  function warn(err: Error): void {
    if (performance.now() - warnedAt < WARNING_EVERY_MS) return;
    warnedAt = performance.now();
    log.warn({ err }, "Redis refuses commands");
  }
  let started = false;
  class Client extends Redis {
    /** On a wrong password ioredis fails all that waits, with errors that hold that password. */
    override recoverFromFatalError(cause: Error, err: Error, options: object): void {
      if (started) {
        warn(err);
        this.disconnect(true);
      } else super.recoverFromFatalError(cause, err, options);
    }

    /** A command that is left over after a shutdown never settles. Colyseus would not catch its failure. */
    override sendCommand(command: Command, stream?: never): unknown {
      const { reject, name } = command;
      command.reject = (error) => {
        if (!started || this.status !== "end" || name === "quit") reject(error);
      };
      return super.sendCommand(command, stream);
    }

    override duplicate(override?: RedisOptions) {
      return new Client({ ...this.options, ...override });
    }
  }
  const client = new Client(url, {
    keyPrefix: prefix,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 50, MAX_RETRY_MS),
    socketTimeout: silentSocketMs,
    // A subscriber sends nothing, so only keep-alive probes show that its connection is gone.
    keepAlive: SILENT_SOCKET_MS,
    reconnectOnError(err) {
      if (!started || !PASSING.test(err.message)) return false;
      warn(err);
      return RESEND;
    },
  });
  let cause: unknown;
  const note = (error: Error) => {
    cause = firstOf(error);
    log.debug({ err: cause }, "A connection to Redis failed");
  };
  try {
    await client.on("error", note).connect();
  } catch (error) {
    client.disconnect();
    throw new Error(`REDIS_URL cannot be reached: ${((cause ?? error) as Error).message}`);
  }
  started = true;
  const another = (keyPrefix: string) =>
    client.duplicate({ keyPrefix: client.options.keyPrefix + keyPrefix }).on("error", note);
  // ioredis puts its prefix on keys, but not on channels.
  class Presence extends RedisPresence {
    override subscribe(topic: string, callback: Callback) {
      return super.subscribe(prefix + topic, callback);
    }

    override unsubscribe(topic: string, callback?: Callback) {
      return super.unsubscribe(prefix + topic, callback);
    }

    override publish(topic: string, data: unknown) {
      return super.publish(prefix + topic, data);
    }

    override async channels(pattern = "*") {
      return (await super.channels(prefix + pattern)).map((name) => name.slice(prefix.length));
    }

    /** Quitting a dead connection fails, and Colyseus would leave that rejection unhandled. */
    override async shutdown(): Promise<void> {
      await Promise.allSettled([this.sub.quit(), this.pub.quit()]);
    }
  }
  return {
    presence: new Presence(client),
    driver: new Driver(another(""), another("open:")),
  };
}
