const ORPHAN_CHECK_MS = 500;

/** npx and npm's scripts signal only the shell that they run us in, which dies and tells nobody. */
const isUnderNpm = () => /^['"]?facedown\b[^&]*$/.test(process.env.npm_lifecycle_script ?? "");

/** Calls `stop` once, when the process is asked to end. */
export function onStop(stop: () => void): void {
  let asked = false;
  // Ctrl-C comes twice under npm, from the terminal and from npm. The second must not kill us.
  const ask = () => {
    if (!asked) stop();
    asked = true;
  };
  process.on("SIGTERM", ask).on("SIGINT", ask);
  const parent = process.ppid;
  if (isUnderNpm()) setInterval(() => process.ppid !== parent && ask(), ORPHAN_CHECK_MS).unref();
}

/** Stops a server cleanly on the signals that ask for that. */
export function closeOnSignals(server: { close(): Promise<void> }): void {
  onStop(() => void server.close().then(() => process.exit(0)));
}
