// Measures the leak check: `npm run measure:leaks -- [--plain] [--seeds 1,2,3] [--only REGEX] [FOLDER]`.
// It checks games with one planted leak, and sound ones, and prints what each failure says.
// FOLDER holds more games, one to a file, named leak-*.ts or sound-*.ts.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { transformSync } from "esbuild";
import { checkGame } from "facedown/testing";
import { rooms } from "../rooms/index.ts";
import { loadRooms } from "../src/cli/games.ts";

interface Entrant {
  set: string;
  name: string;
  game: Parameters<typeof checkGame>[0];
  /** What the failure must say. A sound game has none. */
  leak?: RegExp;
}

type Planted = [(leak?: string) => Entrant["game"], Record<string, RegExp>][];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    plain: { type: "boolean", default: false },
    seeds: { type: "string", default: "1,2,3" },
    only: { type: "string", default: "" },
  },
});

const compiled = mkdtempSync(join(tmpdir(), "leaks-"));
process.on("exit", () => rmSync(compiled, { recursive: true }));

/** Compiles each file first, because tsx sets up decorators only for the files of this project. */
async function gamesIn(folder: string, pattern: RegExp, set: string): Promise<Entrant[]> {
  const tsconfigRaw = readFileSync("tsconfig.json", "utf8");
  const found: Entrant[] = [];
  for (const name of readdirSync(folder).filter((each) => pattern.test(each))) {
    const source = readFileSync(join(folder, name), "utf8");
    const file = join(compiled, name.replace(/\.ts$/, ".mjs"));
    writeFileSync(file, transformSync(source, { loader: "ts", tsconfigRaw }).code);
    const [game] = await loadRooms({ rooms: async () => [], root: "" }, file);
    if (game) found.push({ set, name, game, leak: name.startsWith("leak-") ? /./ : undefined });
  }
  return found;
}

async function entrants(): Promise<Entrant[]> {
  const [folder = "../shared/leaks"] = positionals;
  // The tests are not type-checked, so their path is kept from the compiler.
  const tests = "../test/testing/games/index.ts";
  const { planted }: { planted: Planted } = await import(tests);
  if (!existsSync(folder)) console.log(`There is no ${folder}, so its games are left out.`);
  return [
    ...(existsSync(folder) ? await gamesIn(folder, /^leak-.*\.ts$/, "folder leaks") : []),
    ...(existsSync(folder) ? await gamesIn(folder, /^sound-.*\.ts$/, "folder sound") : []),
    ...planted.flatMap(([make, leaks]) => [
      { set: "test sound", name: make.name, game: make() },
      ...Object.entries(leaks).map(([name, leak]) => ({
        set: "test leaks",
        name: `${make.name}: ${name}`,
        game: make(name),
        leak,
      })),
    ]),
    ...(await gamesIn("examples", /^(kuhn|odd|tic)/, "bundled")),
    ...rooms.map((game) => ({ set: "bundled", name: game.game.spec.id, game })),
  ];
}

const chosen = (await entrants()).filter(({ set, name }) => `${set} ${name}`.match(values.only));
// With a seed, a plain check plays only one match.
for (const seed of values.plain ? [undefined] : values.seeds.split(",").map(Number)) {
  const failed = new Map<string, boolean[]>();
  for (const { set, name, game, leak } of chosen) {
    const start = process.cpuUsage();
    const { failures, matches } = await checkGame(game, { strict: !values.plain, seed });
    const { user, system } = process.cpuUsage(start);
    const [failure] = failures;
    const fails = failure !== undefined && (leak ?? /./).test(failure.message);
    const verdict = leak ? (fails ? "caught" : "MISSED") : fails ? "FALSE ALARM" : "passed";
    failed.set(set, [...(failed.get(set) ?? []), fails]);
    console.log(`${verdict} ${name} (${matches} matches, ${((user + system) / 1e6).toFixed(1)} s)`);
    if (failure) console.log(`    ${failure.inputs.length} inputs: ${failure.message}`);
  }
  for (const [set, all] of failed) {
    console.log(
      `== seed ${seed ?? 1}, ${set}: ${all.filter(Boolean).length} of ${all.length} fail`,
    );
  }
}
