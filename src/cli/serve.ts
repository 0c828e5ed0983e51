import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { gamesOption, prose, UsageError, wholeNumber } from "./arguments.ts";
import { findGameFile, WATCHED } from "./game-file.ts";
import { type Bundled, loadRooms } from "./games.ts";
import { closeOnSignals } from "./signals.ts";
import { watch } from "./watch.ts";

interface Options {
  games?: string;
  port?: number;
  host?: string;
  page?: string;
  watch?: boolean;
  dev?: boolean;
}

function explain(error: unknown): never {
  const { code, port } = error as { code?: string; port?: number };
  if (code !== "EADDRINUSE") throw error;
  throw new Error(`Port ${port} is in use. Choose another with --port or PORT.`);
}

/** The pages to serve: the demo, or a studio's own with the demo kept for its inspector. */
function pagesOf(bundled: Bundled, folder: string | undefined) {
  if (folder === undefined) return { page: bundled.page };
  if (!existsSync(join(folder, "index.html"))) {
    throw new UsageError(`--page: there is no index.html in ${folder}. Build the page first.`);
  }
  return { page: resolve(folder), inspectorPage: bundled.page };
}

async function start(bundled: Bundled, path: string | undefined, options: Options): Promise<void> {
  const pages = pagesOf(bundled, options.page);
  const file = options.watch || options.dev ? findGameFile(path) : undefined;
  if (file && !process.env[WATCHED]) return watch(file);
  const rooms = await loadRooms(bundled, file ?? path);
  const { serve } = await import("../server/serve.ts");
  const { port, host, dev } = options;
  const settings = { rooms, ...pages, port, host, dev };
  const server = await serve(settings).catch(explain);
  closeOnSignals(server);
  if (server.inspectorUrl) console.log(`The inspector opens at ${server.inspectorUrl}`);
  console.log(`Facedown is ready at ${server.url}`);
}

/** `facedown serve`. */
export function serveCommand(bundled: Bundled): Command {
  return new Command("serve")
    .summary("serve games and the demo page")
    .description(
      prose(`
        Starts a server for your games, with the demo page or a page of your own. Its settings
        come from the environment and from .env. On SIGTERM or SIGINT it stores the moves under
        way, and exits with 0.`),
    )
    .argument("[path]", "the same as --games")
    .addOption(gamesOption())
    .option(
      "-p, --port <number>",
      "the port to listen on, in place of PORT; 0 takes a free one",
      wholeNumber(0, 65_535),
    )
    .option("--host <address>", "the address to listen on, in place of HOST")
    .option("--page <folder>", "serve this built page in place of the demo")
    .option("--watch", "restart when a file that the games import changes, or any file in rooms/")
    .option(
      "--dev",
      "as --watch, and also log the rules' errors in full and print a link to the inspector, " +
        "which shows every seat's secrets",
    )
    .action((path: string | undefined, options: Options) => {
      if (path && options.games) throw new UsageError("Give a path or --games, not both.");
      return start(bundled, path ?? options.games, options);
    });
}
