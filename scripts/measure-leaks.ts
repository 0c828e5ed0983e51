// Measures the leak check: `npm run measure:leaks -- [--plain] [--seeds 1,2,3] [--only REGEX] [FOLDER]`.
// It checks games with one planted leak, and sound ones, and prints what each failure says.
// FOLDER holds more games, one to a file, named leak-*.ts or sound-*.ts.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { transformSync } from "esbuild";
import { WATCHED } from "../src/cli/game-file.ts";

// It runs the build, as users do. Under tsx, the source would be slower.
const built = (path: string) => import(`../dist/${path}.js`);
const { keepOneCopy }: typeof import("../src/loading/one-copy.ts") =
  await built("src/loading/one-copy");
keepOneCopy();
process.env[WATCHED] = "1";
const { checkGame }: typeof import("facedown/testing") = await built("src/testing/index");
const { loadRooms }: typeof import("../src/cli/games.ts") = await built("src/cli/games");

interface Measured {
  set: string;
  name: string;
  game: Parameters<typeof checkGame>[0];
  /** What the failure must say. A sound game has none. */
  leak?: RegExp;
}

type Planted = [(leak?: string) => Measured["game"], Record<string, RegExp>][];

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

const roomsAt = (path: string) => loadRooms({ rooms: async () => [], root: "" }, path);

/** Compiles each file first, because tsx sets up decorators only for the files of this project. */
async function gamesIn(folder: string): Promise<Measured[]> {
  const tsconfigRaw = readFileSync("tsconfig.json", "utf8");
  const found: Measured[] = [];
  for (const name of readdirSync(folder).filter((each) => /^(leak|sound)-.*\.ts$/.test(each))) {
    const source = readFileSync(join(folder, name), "utf8");
    const file = join(compiled, `${basename(name, ".ts")}.mjs`);
    writeFileSync(file, transformSync(source, { loader: "ts", tsconfigRaw }).code);
    const leak = name.startsWith("leak-") ? /./ : undefined;
    const set = leak ? "folder leaks" : "folder sound";
    for (const game of await roomsAt(file)) found.push({ set, name, game, leak });
  }
  return found;
}

async function testGames(): Promise<Measured[]> {
  // The tests are not type-checked, so their path is kept from the compiler.
  const path = "../test/testing/games/index.ts";
  const { planted }: { planted: Planted } = await import(path);
  return planted.flatMap(([make, leaks]) => [
    { set: "test sound", name: make.name, game: make() },
    ...Object.entries(leaks).map(([name, leak]) => ({
      set: "test leaks",
      name: `${make.name}: ${name}`,
      game: make(name),
      leak,
    })),
  ]);
}

async function bundledGames(): Promise<Measured[]> {
  const examples = ["kuhn-poker", "odd-or-even", "tic-tac-toe"].map((id) => `examples/${id}.ts`);
  const rooms = await Promise.all([...examples, "templates/my-game", "dist"].map(roomsAt));
  return rooms.flat().map((game) => ({ set: "bundled", name: game.game.spec.id, game }));
}

const [folder = "../shared/leaks"] = positionals;
if (!existsSync(folder)) console.log(`There is no ${folder}, so its games are left out.`);
const chosen = [
  ...(existsSync(folder) ? await gamesIn(folder) : []),
  ...(await testGames()),
  ...(await bundledGames()),
].filter(({ set, name }) => `${set} ${name}`.match(values.only));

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
    const count = all.filter(Boolean).length;
    console.log(`== seed ${seed ?? 1}, ${set}: ${count} of ${all.length} fail`);
  }
}
