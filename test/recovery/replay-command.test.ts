import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gameRoom } from "facedown/server";
import { beforeEach, expect, test, vi } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { replayCommand } from "../../src/cli/replay.ts";
import { scratchFolder, testServer } from "../support/server.ts";
import { twoAt } from "./table.ts";

const rooms = [gameRoom(kuhn)];
const { url, databaseUrl } = await testServer({ rooms });
vi.stubEnv("DATABASE_URL", databaseUrl);
const file = join(scratchFolder(), "match.jsonl");

async function replay(...words) {
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    const bundled = { rooms: async () => rooms, root: process.cwd() };
    await replayCommand(bundled).parseAsync(words, { from: "user" });
    return printed.mock.calls.join("\n");
  } finally {
    printed.mockRestore();
  }
}

let table = {};
beforeEach(async () => {
  table = await twoAt(url, "kuhn-poker");
  await table.seats[0].move("bet");
  await (await table.seats[1].until(({ update }) => update.turn)).move("fold");
  rmSync(file, { force: true });
  await replay("export", table.id, file);
});

const rewrite = (change) => writeFileSync(file, change(readFileSync(file, "utf8")));
const sound = () =>
  `Match ${table.id} of kuhn-poker is sound: 4 steps. It is over (finished), and seat 0 won.`;

test("a match is exported as a head and a line for each step, and checks", async () => {
  const lines = (await replay("export", table.id)).split("\n");
  expect(`${lines.join("\n")}\n`).toBe(readFileSync(file, "utf8"));
  const [head, ...steps] = lines.map((line) => JSON.parse(line));
  expect(head).toMatchObject({ format: "facedown-match", version: 2, id: table.id, steps: 4 });
  expect(steps.map(({ input }) => input.name ?? input.type)).toEqual(["sit", "sit", "bet", "fold"]);
  expect(await replay("check", file)).toBe(sound());
  await expect(replay("export", "nothing")).rejects.toThrow('There is no match "nothing".');
});

test("it is played back with the cards of one seat, or of none", async () => {
  const cardsIn = async (...options) =>
    (await replay("play", file, ...options)).match(/\S+card = \d+/g);
  const [first, second] = table.seats.map(({ state }, seat) => state.seats[seat].card);
  expect(await cardsIn("--seat", "0")).toEqual([`seats.0.card = ${first}`]);
  expect(await cardsIn("--seat", "1")).toEqual([`seats.1.card = ${second}`]);
  expect(await cardsIn()).toBe(null);
  expect((await replay("play", file, "--from", "2", "--to", "3")).match(/^Step \d/gm)).toEqual([
    "Step 2",
    "Step 3",
  ]);
  await expect(replay("play", file, "--seat", "2")).rejects.toThrow("must be from 0 to 1");
  await expect(replay("play", file, "--from", "5")).rejects.toThrow("must be from 0 to 4");
});

test.each([
  ["Windows line ends and blank lines", (text) => text.replaceAll("\n", "\r\n\r\n")],
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["UTF-16, as PowerShell saves it", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a file with %s reads the same", async (_name, change) => {
  rewrite(change);
  expect(await replay("check", file)).toBe(sound());
});

test.each([
  ["another move", (text) => text.replace('"fold"', '"call"'), "step 4 gives another state"],
  [
    "an illegal move",
    (text) => text.replace('"name":"bet"', '"name":"fold"'),
    "step 3 is not legal",
  ],
  ["a line too few", (text) => text.replace(/\{"step":2.*\n/, ""), "step 2 is missing"],
  ["no last line", (text) => text.replace(/\{"step":4.*\n/, ""), "should have 4 steps, and has 3"],
  ["half a last line", (text) => text.slice(0, -20), "Line 5: it is not JSON."],
  ["no checksum", (text) => text.replace("checksum", "sum"), "Line 2: checksum:"],
  ["no head", (text) => text.replace(/.*\n/, ""), "Line 1: it does not begin a match file"],
  ["a later format", (text) => text.replace('"version":2', '"version":3'), "is version 3"],
  ["another game", (text) => text.replace("kuhn-poker", "go"), '"go", which is not loaded'],
  ["nothing in it", () => "", "The file is empty."],
])("a file with %s is refused", async (_name, change, problem) => {
  rewrite(change);
  await expect(replay("check", file)).rejects.toThrow(problem);
});
