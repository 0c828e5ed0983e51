import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
import { KitchenRoom } from "../../rooms/kitchen/room.ts";
import { facedown, project } from "../cli/facedown.ts";
import { start } from "../support/command.ts";
import { testServer } from "../support/server.ts";

/** Shows everyone both cards. */
class LeakyRoom extends gameRoom(kuhn) {
  present(view) {
    for (const { seat, card } of this.match.state.seats) view.seats[seat].card = card;
  }
}

const OPERATOR_TOKEN = "the-operator-of-this-test";
const { url, databaseUrl } = await testServer({
  rooms: [LeakyRoom, HoldemRoom, KitchenRoom],
  operatorToken: OPERATOR_TOKEN,
});
// A stage is held until it has a move, so no test needs anything to fit into its time.
const BRIEFLY = "--ramp 0 --seconds 0.1 --think 100 --pace 0 --json";

async function loadtest(line, env = {}) {
  const args = `dist/main.js loadtest --url ${url} ${BRIEFLY} ${line}`.split(" ");
  const { code, out, err } = await start([process.execPath, ...args], { env }).ended;
  return { code, err, report: out && JSON.parse(out) };
}

test("a user's game is played on a server of the test's own, in stages and with drops", async () => {
  const folder = project();
  const line = `loadtest ${BRIEFLY} -n 2,4 --seconds 1 --drivers 2 --drops 60 --html page.html`;
  const { code, out, err } = await facedown(folder, ...line.split(" "));
  expect({ code, err }).toEqual({ code: 0, err: "" });
  const report = JSON.parse(out);
  expect(report).toMatchObject({ games: ["kuhn-poker"], errors: [], failures: [] });
  expect(report.stages).toHaveLength(2);
  for (const { moves, cpuPerMove, bytesPerMove, latency } of report.stages) {
    expect(Math.min(moves, cpuPerMove, bytesPerMove, latency.p50)).toBeGreaterThan(0);
  }
  expect(Math.min(report.secrets.filtered, report.secrets.replayed)).toBeGreaterThan(0);
  expect(readFileSync(join(folder, "page.html"), "utf8")).toContain("The load test passes.");
});

test("a planted leak is found by the game's filters", async () => {
  const { code, report } = await loadtest("examples/kuhn-poker.ts -n 2");
  expect({ code, failures: report.failures }).toEqual({
    code: 1,
    failures: ["A bot saw a hidden field."],
  });
  expect(report.secrets.problems.join("\n")).toMatch(
    /seat 0 received seats.1.card, which its filter/,
  );
});

test("a game that is not at hand is played at random, and its leak is still found", async () => {
  const { code, report } = await loadtest("kuhn-poker -n 2");
  expect({ code, errors: report.errors }).toEqual({ code: 1, errors: [] });
  expect(report.secrets.filtered).toBe(0);
  expect(report.secrets.problems[0]).toMatch(/received seats.\d.card, which its replay/);
  expect(report.stages[0].cpuPerMove).toBeNull();
});

test("a game without turns is played, and /metrics gives the server's vitals", async () => {
  const { code, report } = await loadtest("kitchen -n 2", { OPERATOR_TOKEN });
  expect({ code, failures: report.failures }).toEqual({ code: 0, failures: [] });
  expect(report.stages[0].cpuPerMove).toBeGreaterThan(0);
  expect(report.stages[0].residentMegabytes).toBeGreaterThan(20);
});

test("chips add up at a cash table, until the database makes some", async () => {
  const line = "holdem -n 2 --seats 2 --most-moves 5";
  const fair = await loadtest(line);
  expect(fair).toMatchObject({ code: 0, report: { chips: { users: 2, problems: [] } } });

  const database = new Sqlite(databaseUrl.replace("sqlite:", ""));
  database.exec(`create trigger mint after update on wallets begin
    update wallets set balance = balance + 1 where owner = new.owner; end`);
  database.close();
  const { code, report } = await loadtest(line);
  expect({ code, failures: report.failures }).toEqual({
    code: 1,
    failures: ["The chips do not add up."],
  });
});

test.each([
  ["chess", {}, 2, 'no game "chess" that bots can play'],
  ["holdem --seats 29", {}, 2, "holdem: seats"],
  ["-n 20,10", {}, 2, "each above the one before"],
  ["holdem", { OPERATOR_TOKEN: "wrong" }, 1, "/metrics answers 401"],
])("`loadtest %s` is refused", async (line, env, code, message) => {
  expect(await loadtest(line, env)).toEqual({
    code,
    report: "",
    err: expect.stringContaining(message),
  });
});
