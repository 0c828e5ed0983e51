import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** The checkout. Everything in this folder runs before any package is installed. */
export const root = fileURLToPath(new URL("../../", import.meta.url));

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM"]);

/**
 * Runs npm in the checkout, and throws unless it succeeds. All that it prints goes to standard
 * error, which leaves standard output to the command that was asked for.
 * @param {string[]} args
 */
export async function npm(...args) {
  const windows = process.platform === "win32";
  let stopped = false;
  const stop = () => {
    stopped = true;
    if (child.pid) process.kill(windows ? child.pid : -child.pid, "SIGTERM");
  };
  // Before npm starts, or a signal in between would end only this process and leave npm running.
  for (const signal of SIGNALS) process.on(signal, stop);
  const child = spawn(windows ? `npm ${args.join(" ")}` : "npm", windows ? [] : args, {
    cwd: root,
    // A test runner sets NODE_ENV, under which Vite would build a page for development.
    env: { ...process.env, NODE_ENV: "production", FACEDOWN_SETTING_UP: "1" },
    stdio: ["ignore", 2, 2],
    shell: windows,
    // In a group of its own, so that a signal can be passed on to the compilers under it too.
    detached: !windows,
  });
  try {
    const [code] = await once(child, "exit");
    if (stopped) throw new Error("Stopped while setting up.");
    if (code !== 0) throw new Error(`"npm ${args.join(" ")}" failed. Its output is above.`);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
