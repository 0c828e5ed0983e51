import { Command } from "commander";
import { type Serving, serve } from "../server/serve.ts";
import type { Bundled } from "./run.ts";

/** Stops a server cleanly on the signals that ask for that. */
export function closeOnSignals(server: Serving): void {
  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.once(signal, () => void server.close().then(() => process.exit(0)));
  }
}

/** `facedown serve`. */
export function serveCommand({ rooms, page }: Bundled): Command {
  return new Command("serve").description("serve games and the demo page").action(async () => {
    const server = await serve({ rooms, page });
    closeOnSignals(server);
    console.log(`Facedown is ready at ${server.url}`);
  });
}
