import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.ts";
import { edit, facedown, KUHN, project } from "./facedown.ts";

const LEAKY = KUHN.replace("@filter(owner) ", "");

test.each([
  ["the working directory", (folder) => [folder]],
  ["an id", (folder) => [folder, "kuhn-poker"]],
  ["a file with a bare game", (folder) => [folder, "rooms/kuhn.ts"]],
  ["a project somewhere else", (folder) => [folderWith(), "--games", folder]],
])("checks the game of %s", async (_, place) => {
  const [cwd, ...args] = place(project());
  const { code, out } = await facedown(cwd, "check", ...args, "--effort", "0.2");
  expect(out).toMatch(/^kuhn-poker: passed/);
  expect(code).toBe(0);
});

test("a file in the checkout gets the built Facedown, and not its source as well", async () => {
  const { code, out } = await facedown(".", "check", "examples/kuhn-poker.ts", "--json");
  expect(JSON.parse(out)).toMatchObject([{ game: "kuhn-poker", ok: true }]);
  expect(code).toBe(0);
});

test("a game and its bot's thread get the running Facedown, whatever is installed", async () => {
  const imposter = (name) => ({
    [`node_modules/${name}/package.json`]: { name, type: "module", main: "index.js" },
    [`node_modules/${name}/index.js`]: "throw new Error('A second copy');",
  });
  const folder = project({
    ...imposter("facedown"),
    ...imposter("@colyseus/schema"),
    "rooms/kuhn.ts": `import "@colyseus/schema";\n${KUHN}`.replace(
      "defineGame(kuhnPoker, {",
      "$& imagine: ({ view }) => ({ ...view, seats: view.seats.map((p) => ({ card: 12, ...p })) }),",
    ),
    "rooms/index.ts": `
      import { gameRoom, searchBot } from "facedown/server";
      import { game } from "./kuhn.ts";
      const search = searchBot(game, { module: new URL("./kuhn.ts", import.meta.url), milliseconds: 20 });
      export class Kuhn extends gameRoom(game, { bots: { search } }) {}`,
  });
  const { code, out, err } = await facedown(folder, "simulate", "-n", "2");
  expect({ code, err }).toEqual({ code: 0, err: "" });
  expect(out).toContain("2 matches of search v random");
});

test("a failure's command repeats it", async () => {
  const folder = project({ "leaky.ts": LEAKY });
  const first = await facedown(folder, "check", "leaky.ts", "--seats", "2", "--json");
  const [{ failures }] = JSON.parse(first.out);
  expect(first.code).toBe(1);
  expect(failures).toMatchObject([{ check: "leaks" }]);
  expect(failures[0].command).toMatch(/^facedown check kuhn-poker --seed \d+ --games leaky.ts/);

  const again = await facedown(folder, ...failures[0].command.split(" ").slice(1), "--json");
  expect(JSON.parse(again.out)).toMatchObject([{ matches: 1, failures }]);
  expect(again.code).toBe(1);
});

test("a room's own options for the checks are used", async () => {
  const folder = project({
    "rooms/index.ts": `
      import { gameRoom } from "facedown/server";
      import { game } from "./kuhn.ts";
      export class Kuhn extends gameRoom(game) { static checks = { maxSteps: 2 }; }`,
  });
  expect((await facedown(folder, "check")).out).toContain("[ends]");
});

test("a golden playthrough that was written catches a change of rules", async () => {
  const folder = project();
  expect((await facedown(folder, "check", "--write-golden")).code).toBe(0);
  expect(existsSync(join(folder, "test/golden/kuhn-poker.v1.txt"))).toBe(true);

  edit(join(folder, "rooms/kuhn.ts"), "bet = 1", "bet = 2");
  const { code, out } = await facedown(folder, "check");
  expect(out).toContain("[golden] test/golden/kuhn-poker.v1.txt:");
  expect(code).toBe(1);
});
