import { Command, InvalidArgumentError } from "commander";
import { between, gamesOption, jsonObject, positive, wholeNumber } from "./arguments.ts";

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
    .description("play many bots against a server over real sockets, and report how it holds up")
    .argument("[game]", "a game's id, or a path as for --games (default: a mix of all)")
    .addOption(gamesOption())
    .option("--url <address>", "a server of yours (default: start one on loopback)", address)
    .option("-n, --players <numbers>", "how many; 100,500 is two stages", stages, [100])
    .option("--ramp <seconds>", "how long each stage's players take to come", between(0, 3600), 5)
    .option("--seconds <number>", "how long each stage is then held", between(0.1, 14_400), 20)
    .option("--think <ms>", "the mean time that a player takes", between(0, 600_000), 1000)
    .option("--drops <number>", "connections that each player loses a minute", between(0, 60), 0)
    .option("--drivers <number>", "how many processes the players run in", wholeNumber(1, 64), 1)
    .option("--most-moves <number>", "a player quits a match after this many", wholeNumber(), 200)
    .option("--newcomers", "seat new guests for every match")
    .option("--bot <name>", "one of the room's bots, or random (default: its first)")
    .option("--seats <number>", "seats in each match", wholeNumber())
    .option("--rules <json>", "the rules to play under", jsonObject)
    .option("--pace <number>", "scales the game's pauses; 0 removes them", between(0, 10), 1)
    .option("--seed <text>", "for the players' choices", "1")
    .option("--check-every <number>", "look for secrets in one view in so many", wholeNumber(), 1)
    .option("--max-errors <number>", "fail with more errors", wholeNumber(0), 0)
    .option("--max-p99 <ms>", "fail if a stage's 99th percentile is longer", positive)
    .option("--min-rate <number>", "fail with fewer moves a second in the last stage", positive)
    .option("--database-url <url>", "the store of the server that it starts (default: a new file)")
    .option("--cpu-prof <file>", "write a CPU profile of that server's last stage")
    .option("--json", "print the result as JSON")
    .option("--html <file>", "also write it as a page with charts")
    .action((game: string | undefined, options: LoadtestOptions) => loadtest({ ...options, game }));
}
