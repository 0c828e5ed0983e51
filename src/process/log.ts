import { type DestinationStream, type Logger, pino } from "pino";

const TOKEN = /eyJ[\w-]+\.[\w-]+\.[\w-]*/g;
const PASSWORD_IN_ADDRESS = /(\w+:\/\/[^\s:/@"]*:)[^\s@"]+@/g;
const SEED = /\b[0-9a-f]{64}\b/g;
const WITHHELD = "(withheld, as it could hold a secret: --dev or LOG_LEVEL=debug shows it)";

const scrub = (line: string) =>
  line
    .replace(TOKEN, "[token]")
    .replace(PASSWORD_IN_ADDRESS, "$1[password]@")
    .replace(SEED, "[secret]");

/** An error's name, message and stack, without the values that libraries attach to it. */
function describe(error: unknown, discreet: boolean): object {
  if (!(error instanceof Error)) return { message: discreet ? WITHHELD : String(error) };
  const { name, message, stack = "", cause, code } = error as Error & { code?: unknown };
  return {
    type: name,
    code,
    message: discreet ? WITHHELD : message,
    at: stack
      .split("\n")
      .filter((line) => /^\s+at /.test(line))
      .map((line) => line.trim().slice(3)),
    cause: cause === undefined ? undefined : describe(cause, discreet),
  };
}

const dropLine = () => {};

/** Pino's own stream would stop the server on a full disk. Here the lines are lost, and play goes on. */
const standardOutput = () => process.stdout.off("error", dropLine).on("error", dropLine);

/**
 * JSON lines that hold no token, password or seed. Log an error as `err`, or as `fault` if a game's
 * code threw it: that message could name a hidden card, so only its stack is kept, unless the
 * level is `debug` or lower, or the server is in development mode.
 */
export function createLog(level: string, destination?: DestinationStream, dev = false): Logger {
  const discreet = !dev && !["debug", "trace"].includes(level);
  const serializers = {
    fault: (error: unknown) => describe(error, discreet),
    err: (error: unknown) => ({
      ...describe(error, false),
      // The cause may have come from a game's code, as when the rules throw in a replay.
      cause:
        (error as Error)?.cause === undefined
          ? undefined
          : describe((error as Error).cause, discreet),
    }),
  };
  return pino(
    { level, serializers, hooks: { streamWrite: scrub } },
    destination ?? standardOutput(),
  );
}
