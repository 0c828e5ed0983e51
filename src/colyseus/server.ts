import type { Server as HttpServer, RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { format } from "node:util";
import type { Server } from "@colyseus/core";
import type { Logger } from "pino";

/** After a restart everyone connects at once. Node would queue only 511, and drop the others. */
const BACKLOG = 65_535;

/** A log for Colyseus. It reports each refused join as an error, so its errors become `debug`. */
export function colyseusLog(log: Logger) {
  const at =
    (level: "debug" | "warn") =>
    (...parts: unknown[]) =>
      log[level](format(...parts));
  const debug = at("debug");
  return { trace: debug, debug, info: debug, error: debug, warn: at("warn") };
}

/** Starts to listen, with an app of ours in place of Colyseus's own HTTP routes. */
export async function listen(
  colyseus: Server,
  http: HttpServer,
  app: RequestListener,
  { port, host }: { port: number; host: string },
): Promise<AddressInfo> {
  await new Promise((listening, failed) => {
    http.once("error", failed);
    // Colyseus has bound its own routes by the time that it calls back.
    const takeOver = () => listening(http.removeAllListeners("request").on("request", app));
    colyseus.listen(port, host, BACKLOG, takeOver).catch(failed);
  });
  const address = http.address() as AddressInfo;
  // `@colyseus/testing` connects to the port that was asked for, which may have been 0.
  Object.assign(colyseus, { port: address.port });
  return address;
}
