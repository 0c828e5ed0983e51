import type { ServerOptions } from "@colyseus/core";
import type { Logger } from "pino";

const LONGEST_RETRY_MS = 500;

/** Colyseus's own presence and driver, on one Redis. Throws if it cannot be reached. */
export async function connectRedis(
  url: string,
  log: Logger,
): Promise<Required<Pick<ServerOptions, "presence" | "driver">>> {
  const [{ Redis }, { RedisPresence }, { RedisDriver }] = await Promise.all([
    import("ioredis"),
    import("@colyseus/redis-presence"),
    import("@colyseus/redis-driver"),
  ]);
  const client = new Redis(url, {
    lazyConnect: true,
    // Commands wait until Redis is back. Colyseus leaves many unawaited, so a failure is fatal.
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 50, LONGEST_RETRY_MS),
  });
  let cause: Error | undefined;
  const note = (err: Error) => {
    cause = err;
    log.debug({ err }, "A connection to Redis failed");
  };
  try {
    await client.on("error", note).connect();
  } catch (error) {
    client.disconnect();
    throw new Error(`REDIS_URL cannot be reached: ${(cause ?? (error as Error)).message}`);
  }
  return {
    presence: new RedisPresence(client),
    driver: new RedisDriver(client.duplicate().on("error", note)),
  };
}
