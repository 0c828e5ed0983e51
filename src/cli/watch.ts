import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { nearest, WATCHED } from "./game-file.ts";
import { onStop } from "./signals.ts";

/** Runs this same command under tsx's watcher, which starts it again when an import changes. */
export async function watch(file: string): Promise<void> {
  const tsconfig = nearest("tsconfig.json", file);
  const folder = dirname(file);
  const args = [
    fileURLToPath(import.meta.resolve("tsx/cli")),
    "watch",
    "--clear-screen=false",
    ...(tsconfig ? ["--tsconfig", tsconfig] : []),
    // Also watch data files in `rooms/`, such as levels. Other folders might hold the database.
    ...(basename(folder) === "rooms" ? ["--include", folder] : []),
    ...process.argv.slice(1),
  ];
  const env = { ...process.env, [WATCHED]: "1" };
  const watcher = spawn(process.execPath, args, { env, stdio: ["ignore", "inherit", "inherit"] });
  let stopped = false;
  onStop(() => {
    stopped = watcher.kill("SIGTERM");
  });
  const [code] = await once(watcher, "exit");
  process.exitCode = stopped ? 0 : (code ?? 1);
}
