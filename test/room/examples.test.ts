import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { seededChance } from "facedown";
import { expect, onTestFinished, test } from "vitest";
import { PokerMarioKartRoom } from "../../rooms/poker-mario-kart/room.ts";
import { observe, playAtRandom } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { guests } from "./auction.ts";
import { serverFor } from "./wire.ts";

const SCRIPT = "examples/stock-client.mjs";

async function runScript(url, ...args) {
  const env = { ...process.env, SERVER: url };
  const child = spawn(process.execPath, [SCRIPT, ...args], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const ended = once(child, "close").then(([code]) => ({ code, lines: output.trim().split("\n") }));
  await Promise.race([once(child.stdout, "data"), ended]);
  return { match: /In match (\w+)/.exec(output)?.[1], ended };
}

test("two scripts with only the stock SDK play a whole match while a third watches", async () => {
  expect(readFileSync(SCRIPT, "utf8").match(/from ".*"/g)).toEqual(['from "@colyseus/sdk"']);
  const { url } = await serverFor({ rooms: [PokerMarioKartRoom] });
  const first = await runScript(url);
  const watcher = await runScript(url, first.match);
  const second = await runScript(url);

  const [told, ...others] = await Promise.all([watcher, first, second].map(({ ended }) => ended));
  expect(others).toEqual([told, told]);
  const summary = await (await fetch(`${url}/games/poker-mario-kart/${first.match}`)).json();
  const winner = summary.seats[summary.result.winners[0]]?.name ?? "Nobody";
  expect([told.code, told.lines.at(-1)]).toEqual([0, `${winner} wins in round ${summary.round}`]);
});

test.each(readdirSync("examples"))("%s imports no source file that the package lacks", (name) => {
  expect(readFileSync(`examples/${name}`, "utf8")).not.toMatch(/from "\.\.\//);
});

test("a game room and a plain Room share an ordinary Colyseus app", async () => {
  const app = await spawnServer({ DATABASE_URL: "sqlite::memory:" }, ["examples/colyseus-app.ts"]);
  const [ada, bo] = await guests(app.url, "Ada", "Bo");
  const counter = await ada.client.joinOrCreate("counter", { any: "options", seats: 99 });
  const sameCounter = await bo.client.joinById(counter.roomId);

  await expect(ada.create("poker-mario-kart")).rejects.toThrow("That is not the password.");
  const options = { extra: { password: "swordfish" }, pace: 0, rules: { chips: 15 } };
  const heard = [];
  const seats = [];
  for (const { client } of [ada, bo]) {
    const room = await client.joinOrCreate("poker-mario-kart", options);
    room.onMessage("*", (type, message) => heard.push([type, message]));
    seats.push(await observe(room));
  }
  await seats[1].request("honk");
  await playAtRandom(seats, seededChance(1), 2);
  expect(await counter.request("click")).toBe(1);
  await expect.poll(() => sameCounter.state.clicks).toBe(1);
  await Promise.all([counter.leave(), sameCounter.leave()]);

  await playAtRandom(seats, seededChance(2));
  expect(heard).toEqual([
    ["welcome", "Welcome, Ada."],
    ["welcome", "Welcome, Bo."],
    ["honked", { seat: 1 }],
    ["honked", { seat: 1 }],
  ]);
  expect(await bo.get("/games/poker-mario-kart")).toMatchObject([{ status: "over" }]);
  expect(await app.stop("SIGTERM")).toBe(0);
});
