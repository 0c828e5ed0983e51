import { Command, InvalidArgumentError } from "commander";
import { between, gamesOption, jsonObject, positive, prose, wholeNumber } from "./arguments.ts";

/** The options of `facedown loadtest`. */
export interface LoadtestOptions {
  game?: string | undefined;
  games?: string | undefined;
  url?: string;
  /** The number of players in each stage. */
  players: number[];
  ramp: number;
  seconds: number;
  think: number;
  drops: number;
  drivers: number;
  mostMoves: number;
  newcomers?: boolean;
  bot?: string;
  seats?: number;
  rules?: Record<string, unknown>;
  pace: number;
  seed: string;
  checkEvery: number;
  maxErrors: number;
  maxP99?: number;
  minRate?: number;
  databaseUrl?: string | undefined;
  cpuProf?: string;
  json?: boolean;
  html?: string;
}

/** Runs the load test. `main.ts` passes it in, because `src/` must not import `loadtest/`. */
export type Loadtest = (options: LoadtestOptions) => Promise<void>;

const MAX_PLAYERS = 50_000;
const MAX_STAGES = 20;

function stages(text: string): number[] {
  const counts = text.split(",").map(wholeNumber(1, MAX_PLAYERS));
  const rising = counts.every((count, at) => count > (counts[at - 1] ?? 0));
  if (rising && counts.length <= MAX_STAGES) return counts;
  throw new InvalidArgumentError(`Give up to ${MAX_STAGES} numbers, each above the one before.`);
}

function address(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text.replace(/\/+$/, "");
  throw new InvalidArgumentError("It must be an address such as http://127.0.0.1:2567.");
}

/** `facedown loadtest`: parses the options and hands them to `loadtest`. */
export function loadtestCommand(loadtest: Loadtest): Command {
  return new Command("loadtest")
    .summary("play many bots against a server over real sockets, and report how it holds up")
    .description(
      prose(`
        Plays many bots against a server over real sockets, and reports how it holds up. Progress
        goes to standard error.

        The players sign in as guests, in parties that each fill one private match, so there can
        be a few more than --players. A party starts another match when its own ends. A game that
        the command has loaded is played by its room's bot. A game that only the server has is
        played by random choices, or left out if it has no turns.

        Each number in --players is a stage. Its new players arrive over --ramp seconds, or longer
        if the server is slow, as each driver process seats at most 16 parties at a time. The
        stage is then measured for --seconds. If no move is made in that time, it runs for up to a
        minute longer, and then fails.

        Latency runs from when a move was due until the server says that it is stored, and is
        accurate to 2%. It includes a late driver, a resend and a rejoin. In a room of objects it
        runs from when a request was sent. Errors are failed joins and requests, refused moves,
        and connections lost other than by --drops. A move that another seat or the clock overtook
        is not an error. Bytes are all that the players received over plain TCP, including
        headers; https is not counted.

        Server CPU is that of the whole process, so the cost of a move includes joins and pings.
        Memory a match is the growth of resident memory since before the first player, divided by
        the matches. Heap a match is the same for the heap after a collection, on a server that
        the test started. Both overstate in a small run. With --url, CPU and memory come from
        /metrics if OPERATOR_TOKEN is set, and are those of the one process that answers.

        The test fails if a player received a hidden field. It runs a loaded game's filters again
        over each view, except for a filter that reads something absent or empty. It also compares
        200 random updates for each driver with the server's replay of those steps. In a game that
        uses the bank, it fails unless each guest's /me agrees with their /me/ledger and each
        party holds what it was given. A server that the test started is audited too.`),
    )
    .argument("[game]", "a game's id, or a path as for --games (default: a mix of all)")
    .addOption(gamesOption())
    .option(
      "--url <address>",
      "a running server of your own, which keeps the test's guests and matches (default: " +
        "start one on loopback)",
      address,
    )
    .option(
      "-n, --players <numbers>",
      "how many players, up to 50000; 100,500 is two stages",
      stages,
      [100],
    )
    .option("--ramp <seconds>", "how long each stage's players take to arrive", between(0, 3600), 5)
    .option("--seconds <number>", "how long each stage is then measured", between(0.1, 14_400), 20)
    .option(
      "--think <ms>",
      "the mean time for a move; each takes from half to one and a half times this",
      between(0, 600_000),
      1000,
    )
    .option(
      "--drops <number>",
      "how many times a minute each player loses their connection",
      between(0, 60),
      0,
    )
    .option("--drivers <number>", "how many processes the players run in", wholeNumber(1, 64), 1)
    .option(
      "--most-moves <number>",
      "a party quits its match once a player has made this many moves",
      wholeNumber(),
      200,
    )
    .option("--newcomers", "seat new guests for every match")
    .option(
      "--bot <name>",
      "one of the room's bots, or random, which uses the least CPU (default: the room's first)",
    )
    .option("--seats <number>", "how many seats each match has", wholeNumber())
    .option("--rules <json>", "the rule options of each match", jsonObject)
    .option("--pace <number>", "scales the game's pauses; 0 removes them", between(0, 10), 1)
    .option("--seed <text>", "seeds the players' choices, but not the server's cards and dice", "1")
    .option(
      "--check-every <number>",
      "look for secrets in only one of every so many views",
      wholeNumber(),
      1,
    )
    .option("--max-errors <number>", "fail if there are more errors than this", wholeNumber(0), 0)
    .option(
      "--max-p99 <ms>",
      "fail if a stage's 99th percentile of latency is longer than this",
      positive,
    )
    .option(
      "--min-rate <number>",
      "fail if the last stage has fewer moves a second than this",
      positive,
    )
    .option(
      "--database-url <url>",
      "the database of the server that the test starts (default: a temporary SQLite file)",
    )
    .option(
      "--cpu-prof <file>",
      "write a CPU profile of that server's last stage, for Chrome's developer tools",
    )
    .option("--json", "print the result as JSON, with a timeline by the second")
    .option("--html <file>", "also write the result as a page with charts")
    .action((game: string | undefined, options: LoadtestOptions) => loadtest({ ...options, game }));
}
