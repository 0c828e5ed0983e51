import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { seededChance } from "facedown";
import { searchBot } from "facedown/server";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { search } from "../../src/bots/search/search.ts";
import { sitDown } from "../engine/tiny.ts";
import { game } from "./guess.ts";

const module = new URL("./guess.ts", import.meta.url);
const sight = sitDown(game).match.sight(0);
const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

test("a thread makes the move that the same search makes here", async () => {
  const bot = searchBot(game, { module, playouts: 12 });
  const seeds = [1, 2, 3, 4, 5, 6];
  const plan = { playouts: 12, milliseconds: Infinity, avoid: [] };
  const here = (seed) => search(game, sight, { ...plan, seed: seededChance(seed).int(2 ** 32) });
  const moves = await Promise.all(seeds.map((seed) => bot(sight, seededChance(seed))));
  expect(moves).toEqual(seeds.map(here));
  expect(new Set(moves.map(({ args }) => args.sum)).size).toBeGreaterThan(1);
});

test("a search with only a time limit ends, and the event loop turns meanwhile", async () => {
  const order = [];
  const thinking = searchBot(game, { module, milliseconds: 30 })(sight, seededChance(1));
  setImmediate(() => order.push("turned"));
  order.push((await thinking).name);
  expect(order).toEqual(["turned", "guess"]);
});

test.each([
  [kuhn, { module }, /"kuhn-poker" cannot be searched: its rules have no "imagine"/],
  [game, { module: "./guess.ts" }, /^module: /],
  [game, { module: new URL("./gone.ts", import.meta.url) }, /There is no module at .*gone.ts/],
  [game, { module, level: "expert" }, /^level: /],
  [game, { module, playouts: 0 }, /^playouts: /],
  [game, { module, level: "hard", playouts: 5 }, /^level: give a level or limits/],
])("a bot that could not work is refused at once: %#", (searched, options, message) => {
  expect(() => searchBot(searched, options)).toThrow(message);
});

test("a module without the game fails that move, and no other", async () => {
  const wrong = new URL("../../examples/tic-tac-toe.ts", import.meta.url);
  const ask = (from) => searchBot(game, { module: from, level: "easy" })(sight, seededChance(1));
  await expect(ask(wrong)).rejects.toThrow(/must export one game "guess", but it has 0/);
  expect((await ask(module)).name).toBe("guess");
});

test("compiled, it runs on Node alone, and lets the process end", async () => {
  // Under node_modules, so that the compiled files find our dependencies.
  mkdirSync(path("node_modules/.cache"), { recursive: true });
  const outDir = mkdtempSync(path("node_modules/.cache/search-"));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const input = [
    "src/index",
    "src/bots/search/search-bot",
    "src/bots/search/worker",
    "test/bots/guess",
  ];
  const output = {
    preserveModules: true,
    preserveModulesRoot: path(""),
    entryFileNames: "[name].js",
  };
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { tsconfigPaths: true },
    build: {
      ssr: true,
      outDir,
      rolldownOptions: { input: input.map((name) => path(`${name}.ts`)), output },
    },
  });
  writeFileSync(`${outDir}/package.json`, '{ "type": "module" }');
  writeFileSync(
    `${outDir}/main.js`,
    `import { playMatch } from "./src/index.js";
    import { searchBot } from "./src/bots/search/search-bot.js";
    import { game } from "./test/bots/guess.js";
    const bot = searchBot(game, { module: new URL("./test/bots/guess.ts", import.meta.url) });
    console.log((await playMatch({ game, bots: [bot, bot] })).state.ending);`,
  );
  const run = await promisify(execFile)(process.execPath, [`${outDir}/main.js`], {
    timeout: 60_000,
  });
  expect(run).toEqual({ stdout: "finished\n", stderr: "" });
});
