const ORPHAN_CHECK_MS = 500;

/** npm and npx signal only the shell that runs us, so under them we watch for that to exit. */
const isUnderNpm = () => /^['"]?facedown\b[^&]*$/.test(process.env.npm_lifecycle_script ?? "");

/** Calls `stop` once, on SIGTERM or SIGINT, or when the npm script that ran us has ended. */
export function onStop(stop: () => void): void {
  let stopping = false;
  // Under npm, Ctrl-C arrives twice: from the terminal and from npm. Ignore the second.
  const quit = () => {
    if (!stopping) stop();
    stopping = true;
  };
  process.on("SIGTERM", quit).on("SIGINT", quit);
  const parent = process.ppid;
  if (isUnderNpm()) setInterval(() => process.ppid !== parent && quit(), ORPHAN_CHECK_MS).unref();
}

/** Closes a server and then exits, when the process is asked to stop. */
export function closeOnSignals(server: { close(): Promise<void> }): void {
  onStop(() => void server.close().then(() => process.exit(0)));
}
