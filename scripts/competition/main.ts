// npm run measure:competition -- queue | leaderboard | leaderboard-postgres | swiss
import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPostgres } from "../../loadtest/services/postgres.ts";
import { measureLeaderboard } from "./leaderboard.ts";
import { simulateQueue } from "./queue.ts";
import { playSwiss, type Trial } from "./swiss.ts";

const USERS = 1_000_000;

/** The first kill is among the fees, and the last is among the prizes. */
const TRIAL: Trial = {
  bots: 64,
  kills: [
    ["paying", 30],
    ["pairing", 1],
    ["playing", 400],
    ["rating", 31],
    ["pairing", 1],
    ["scoring", 20],
    ["playing", 700],
    ["rating", 50],
    ["scoring", 25],
    ["paying", 1],
  ],
  timeoutMs: 900_000,
};

const MEASURES: Record<string, (folder: string) => Promise<void>> = {
  async queue() {
    const rows = [2, 10, 60, 600].flatMap((perMinute) =>
      (["firstCome", "bySkill"] as const).map((policy) => {
        const { gap, wait } = simulateQueue(policy, perMinute, 20_000);
        const figures = [gap.mean, gap.p95, wait.mean, wait.p95].map((it) => it.toFixed(2));
        const [meanGap, p95Gap, meanWait, p95Wait] = figures;
        return { perMinute, policy, meanGap, p95Gap, meanWait, p95Wait };
      }),
    );
    console.table(rows);
  },
  async leaderboard(folder) {
    console.table(await measureLeaderboard(`sqlite:${join(folder, "ratings.db")}`, USERS));
  },
  async "leaderboard-postgres"() {
    const postgres = await startPostgres();
    const measuring = postgres.database().then((url) => measureLeaderboard(url, USERS));
    console.table(await measuring.finally(() => postgres.stop()));
  },
  async swiss(folder) {
    const { skills, ...counts } = await playSwiss(folder, TRIAL);
    const size = skills.length / 4;
    const quarters = [0, 1, 2, 3].map(
      (at) => skills.slice(at * size, (at + 1) * size).reduce((sum, skill) => sum + skill) / size,
    );
    console.log("Every result was counted once, and the audit passes.", counts);
    console.log("Mean skill by quarter of the standings:", ...quarters.map((it) => it.toFixed(2)));
    const [first = 0, second = 0, third = 0, last = 0] = quarters;
    assert(first > last && first + second > third + last, "The stronger bots are not higher");
  },
};

const measure = MEASURES[process.argv[2] ?? ""];
if (!measure) throw new Error(`Name one of: ${Object.keys(MEASURES).join(", ")}`);
const folder = await mkdtemp(join(tmpdir(), "facedown-competition-"));
await measure(folder).finally(() => rm(folder, { recursive: true, force: true }));
