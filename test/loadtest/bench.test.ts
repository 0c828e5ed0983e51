import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { slowDisk } from "../../loadtest/bench/disk.ts";
import { HAND, lay, newDeck } from "../../loadtest/bench/overtake.ts";
import { Table } from "../../loadtest/bench/table.ts";
import { folderWith, start } from "../support/command.ts";

async function bench(line) {
  const args = `${line} --rounds 1 --seconds 0.1 --warm-up 0 --json`.split(" ");
  const command = [process.execPath, resolve("dist/loadtest/bench/main.js"), ...args];
  const { code, out, err } = await start(command, { cwd: folderWith() }).ended;
  expect(code, err).toBe(0);
  return JSON.parse(out.trim().split("\n").at(-1));
}

test("Facedown and the floor are measured side by side", async () => {
  const { cpuPerMove, bytesPerMove } = await bench("bytes cpu --only facedown,floor --matches 2");
  expect(Object.keys(cpuPerMove)).toEqual(["facedown", "floor"]);
  expect(Math.min(cpuPerMove.facedown, cpuPerMove.floor)).toBeGreaterThan(0);
  expect(bytesPerMove.floor).toBe('{"place":0}'.length + 2);
  expect(bytesPerMove.facedown).toBeGreaterThan(bytesPerMove.floor);
});

test("spectators and rules are measured", async () => {
  const found = await bench("spectators rules --spectators 3 --game arena");
  const bytes = found.watchedBytesPerMove;
  expect(bytes["3 spectators"]).toBeGreaterThan(bytes["0 spectators"]);
  expect(bytes["raw ws"] / bytes["3 spectators"]).toBeCloseTo(1, 1);
  expect(found.rulesMovesPerSecond.arena).toBeGreaterThan(0);
});

test.runIf(process.platform === "linux")(
  "a slow disk's syncs on the main thread are counted",
  () => {
    const { env, waitedMs } = slowDisk(folderWith(), 3);
    const script = `const fs = require("node:fs"), file = fs.openSync(process.env.TALLY, "r+");
    fs.fsyncSync(file); fs.fdatasyncSync(file); fs.fdatasync(file, () => {});`;
    execFileSync(process.execPath, ["-e", script], { env });
    expect(waitedMs()).toBe(6);
  },
);

test("a crowd gets back into its matches after a kill", async () => {
  expect((await bench("stampede --matches 3")).rejoinedPlayers).toEqual({ "6 players": 6 });
});

/** A table at a server in this process, which does something to each view. */
async function tableAt(tamper) {
  const deck = newDeck();
  const seats = [0, 1].map(() => ({ hand: deck.splice(0, HAND), score: 0 }));
  const state = { top: 0, played: 0, seats };
  const onlookers = [];
  const player = (seat) => ({
    async sit(onlooker) {
      onlookers.push(onlooker);
      onlooker.saw(0);
      const shown = () => seats.map((it, at) => (at === seat ? it : { score: it.score }));
      return {
        lay(place) {
          lay(state, seats[seat], place, deck);
          for (const { saw } of onlookers) saw(state.played);
        },
        view: () => ({ ...state, seats: shown(), ...tamper(state) }),
      };
    },
  });
  const table = new Table([player(0), player(1)], () => {});
  await table.open();
  return table;
}

test("a server that shows both hands, or plays by other rules, is not measured", async () => {
  await expect((await tableAt(() => ({}))).checkedMove()).resolves.toBeUndefined();
  await expect((await tableAt(({ seats }) => ({ seats }))).checkedMove()).rejects.toThrow("hands");
  await expect((await tableAt(() => ({ top: 99 }))).checkedMove()).rejects.toThrow("top");
});
