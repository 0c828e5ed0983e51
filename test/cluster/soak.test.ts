import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { needing } from "../support/services.ts";

needing(
  "postgres",
  "redis",
  "nginx",
)("a cluster under play", () => {
  test("loses nothing to a kill, a freeze, Redis, PostgreSQL or a rolling restart", async () => {
    // The soak of one process plays every game. These have stakes, and bots that think cheaply.
    const games = "--games holdem,poker-mario-kart --most-moves 30 --idle-seconds 25";
    const options = `${games} --faults kill,freeze,redis,postgres,drain,drain,drain --kills 7`;
    const args = ["--import", "tsx", "loadtest/soak/main.ts", ...options.split(" ")];
    const { stdout } = await promisify(execFile)(process.execPath, args).catch((error) =>
      expect.fail(error.stdout + error.stderr),
    );
    expect(stdout).toMatch(/7 kills: .*3 drained.*1 frozen.*1 of PostgreSQL, 1 of Redis/);
    expect(stdout).toMatch(/\d{2,} moves acknowledged, 0 lost, 0 doubled; ledger difference 0;/);
  }, 400_000);
});
