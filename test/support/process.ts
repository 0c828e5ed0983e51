import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/**
 * A server in a process of its own, until the test ends. `args` are what Node runs: a script that
 * prints "ready at URL". `env` holds its settings; give `PORT` to restart on the same address.
 */
export async function spawnServer(env, args = ["main.ts", "serve"]) {
  const loader = args[0].endsWith(".mjs") ? [] : ["--import", "tsx"];
  const child = spawn(process.execPath, [...loader, ...args], {
    env: { ...process.env, PORT: "0", HOST: "127.0.0.1", LOG_LEVEL: "warn", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "close");
  const server = {
    child,
    exited,
    output: "",
    url: "",
    port: "",
    /** Resolves to the exit code once the process is gone. */
    async stop(signal = "SIGKILL") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
  onTestFinished(async () => void (await server.stop()));
  server.url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      server.output += chunk;
      const url = /ready at (http\S+)\s/.exec(server.output)?.[1];
      if (url) resolve(url);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`The server ended before it was ready:\n${server.output}`)));
  });
  server.port = new URL(server.url).port;
  return server;
}
