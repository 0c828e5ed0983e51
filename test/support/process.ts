import { once } from "node:events";
import { BUNDLED_COMMAND } from "./build.ts";
import { start } from "./command.ts";

/**
 * A server in a process of its own, until the test ends. `args` are what Node runs: a script that
 * prints "ready at URL". `env` holds its settings; give `PORT` to restart on the same address.
 */
export async function spawnServer(env, args = [BUNDLED_COMMAND, "serve"]) {
  const loader = args[0].endsWith(".ts") ? ["--import", "tsx"] : [];
  const running = start([process.execPath, ...loader, ...args], { env });
  const { child } = running;
  const exited = once(child, "close");
  const url = await running.ready();
  return {
    child,
    exited,
    url,
    port: new URL(url).port,
    get output() {
      return running.out + running.err;
    },
    /** Resolves to the exit code once the process is gone. */
    async stop(signal = "SIGKILL") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
