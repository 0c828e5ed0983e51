import { availableParallelism, cpus } from "node:os";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { rooms } from "../../rooms/index.ts";
import { between, wholeNumber } from "../../src/cli/arguments.ts";
import { onStop } from "../../src/cli/signals.ts";
import { within } from "../within.ts";
import { Bench, type Options, SERVERS } from "./bench.ts";
import { type Figure, figuresJson, figuresText } from "./figures.ts";
import { type METHODS, methodsText } from "./methods.ts";
import { churn } from "./scenarios/churn.ts";
import { databases } from "./scenarios/databases.ts";
import { deadlines } from "./scenarios/deadlines.ts";
import { disk } from "./scenarios/disk.ts";
import { idle } from "./scenarios/idle.ts";
import { neighbours, stampede } from "./scenarios/neighbours.ts";
import { parked } from "./scenarios/parked.ts";
import { bytes, cpu, large, latency } from "./scenarios/play.ts";
import { polls } from "./scenarios/polls.ts";
import { rules } from "./scenarios/rules.ts";
import { search } from "./scenarios/search.ts";
import { spectators } from "./scenarios/spectators.ts";
import { store } from "./scenarios/store.ts";

const SCENARIOS = {
  bytes,
  cpu,
  latency,
  large,
  disk,
  idle,
  store,
  churn,
  rules,
  spectators,
  search,
  databases,
  neighbours,
  stampede,
  polls,
  parked,
  deadlines,
} satisfies Record<keyof typeof METHODS, unknown>;
const USUAL = ["bytes", "cpu", "latency", "idle"];
/** A scenario that has taken this much longer than it planned to is stuck. */
const GRACE_SECONDS = 1800;

function serversNamed(text: string): string[] {
  const names = text.split(",");
  if (names.every((name) => SERVERS.some((known) => known === name))) return [...new Set(names)];
  throw new InvalidArgumentError(`Choose from ${SERVERS.join(", ")}.`);
}

const command = new Command("bench")
  .description("measure Facedown, and compare it with other servers")
  .addArgument(new Argument("[scenarios...]").choices(Object.keys(SCENARIOS)).default(USUAL))
  .option("--only <a,b>", "which servers to compare", serversNamed, [...SERVERS])
  .option("--rounds <n>", "how often to measure each", wholeNumber(1, 100), 3)
  .option("--seconds <n>", "the length of a round, or of a wait", between(0.01, 7200))
  .option("--warm-up <seconds>", "play before the first round", between(0, 600), 3)
  .option("--matches <n>", "how many matches", wholeNumber(1, 1_000_000))
  .option("--rate <n>", "moves a second, for latency", wholeNumber(1, 100_000), 500)
  .option("--spectators <n>", "how many watch, for spectators", wholeNumber(1, 2000), 1000)
  .option("--players <n>", "how many play at once, for churn", wholeNumber(1, 10_000), 200)
  .addOption(
    new Option("--game <id>", "one game, for churn and rules").choices(
      rooms.map(({ game }) => game.spec.id),
    ),
  )
  .option("--scale <share>", "shrinks each nuisance, for neighbours", between(0.001, 1), 1)
  .option("--heap-snapshots <folder>", "write one after each part of churn")
  .option("--cpu-prof <folder>", "profile each server's rounds of cpu and latency")
  .option("--database-url <url>", "Facedown's store (default: a new SQLite file)")
  .option("--json", "end with a line of JSON: medians such as cpuPerMove.facedown, and `rounds`")
  .addHelpText("after", `\nScenarios:${methodsText()}`)
  .parse();
const options = command.opts<Options & { json?: boolean }>();

let current: Bench | undefined;
onStop(() => void Promise.resolve(current?.close()).then(() => process.exit(1)));

async function run(name: keyof typeof SCENARIOS): Promise<Figure[]> {
  const bench = new Bench(options);
  current = bench;
  const { seconds = 0, warmUp, rounds } = options;
  const limit = GRACE_SECONDS + seconds * rounds * SERVERS.length + warmUp * 20;
  return within(limit, name, SCENARIOS[name](bench)).finally(() => bench.close());
}

try {
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  const all: Figure[] = [];
  for (const name of command.processedArgs[0]) {
    const measured = await run(name);
    console.log(`\n${name}\n${figuresText(measured)}`);
    all.push(...measured);
  }
  if (options.json) console.log(figuresJson(all));
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
