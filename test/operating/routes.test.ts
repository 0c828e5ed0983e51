import { once } from "node:events";
import { defineGame } from "facedown";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { game as kuhn, kuhnPoker } from "../../examples/kuhn-poker.ts";
import { Heartbeat } from "../../src/process/heartbeat.ts";
import { createLog } from "../../src/process/log.ts";
import { readEnv } from "../../src/server/env-file.ts";
import { readSettings } from "../../src/server/settings.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { phases } = kuhn.definition;
const check = ({ player }) => {
  throw new Error(`It failed with the card ${player.card}`);
};
const moves = { ...phases.betting.moves, check };
const faulty = defineGame(kuhnPoker, {
  phases: { ...phases, betting: { ...phases.betting, moves } },
});

function logged(level = "info", dev = false) {
  const lines = [];
  return { log: createLog(level, { write: (line) => lines.push(line) }, dev), lines };
}

const operatorToken = "the-operator's-own-token";
const { log, lines } = logged();
const allowedOrigins = ["https://games.example"];
const { url } = await testServer({ rooms: [gameRoom(faulty)], operatorToken, allowedOrigins, log });
const get = (path, headers = { authorization: `Bearer ${operatorToken}` }) =>
  fetch(url + path, { headers });

async function hand() {
  const ada = await guest(url, "Ada");
  const first = await ada.create("kuhn-poker");
  await (await guest(url, "Bo")).joinById(first.room.roomId);
  return first.until(({ update }) => update.turn);
}

test("metrics count moves, refusals, commits and rooms, and show the event loop's delay", async () => {
  const first = await hand();
  await first.move("call");
  await first.move("bet");
  const text = await (await get("/metrics")).text();
  expect(text).toMatch(/^facedown_moves_total\{game="kuhn-poker"\} 1$/m);
  expect(text).toMatch(/^facedown_refusals_total\{code="unknown-move"\} 1$/m);
  expect(text).toMatch(/^facedown_commit_seconds_count 3$/m);
  expect(text).toMatch(/^facedown_rooms 1\n(.*\n)*facedown_connections 2$/m);
  expect(text).toMatch(/^nodejs_eventloop_lag_p99_seconds /m);
});

test.each(["/metrics", "/METRICS", "/monitor/", "/monitor/api"])(
  "%s needs the operator's token",
  async (path) => {
    const player = { authorization: `Bearer ${(await guest(url)).token}` };
    const basic = { authorization: `Basic ${btoa(`anyone:${operatorToken}`)}` };
    const statuses = await Promise.all(
      [{}, player, basic].map(async (headers) => (await get(path, headers)).status),
    );
    expect(statuses).toEqual([401, 401, 200]);
  },
);

test("the monitor shows what a spectator sees, and can neither read nor change the rest", async () => {
  const { roomId } = (await hand()).room;
  const { state } = await (await get(`/monitor/api/room?roomId=${roomId}`)).json();
  expect(state.seats.map(({ name, card }) => [name, card])).toEqual([
    ["Ada", undefined],
    ["Bo", undefined],
  ]);
  for (const path of ["call", "call/", "%63all"]) {
    const response = await get(`/monitor/api/room/${path}?roomId=${roomId}&method=match&args=null`);
    expect(response.status).toBe(403);
  }
});

test("a server that cannot reach its store is alive, but not ready", async () => {
  const statuses = async () => [(await get("/livez")).status, (await get("/healthz")).status];
  await expect.poll(statuses).toEqual([200, 200]);
  const beat = vi.spyOn(Heartbeat.prototype, "beat").mockRejectedValue(new Error("out of reach"));
  onTestFinished(() => beat.mockRestore());
  await expect.poll(statuses, { interval: 100 }).toEqual([200, 503]);
  beat.mockRestore();
  await expect.poll(statuses, { interval: 100 }).toEqual([200, 200]);
});

test.each([
  ["https://games.example", true],
  [url, true],
  ["https://elsewhere.example", false],
  ["null", false],
])("a page at %s is let in: %s", async (origin, allowed) => {
  const response = await get("/games", { origin });
  expect(response.status).toBe(allowed ? 200 : 403);
  expect(response.headers.get("access-control-allow-origin")).toBe(allowed ? origin : null);
  const socket = new WebSocket(url.replace("http", "ws"), { origin });
  expect(
    await once(socket, "open").then(
      () => true,
      () => false,
    ),
  ).toBe(allowed);
  socket.terminate();
});

test("answers carry security headers, and the operator's are for no other origin", async () => {
  const { headers } = await get("/games");
  expect(headers.get("content-security-policy")).toMatch(/script-src 'self';/);
  expect(headers.get("x-content-type-options")).toBe("nosniff");
  const metrics = await get("/metrics", { origin: allowedOrigins[0] });
  expect(metrics.headers.get("access-control-allow-origin")).toBeNull();
});

test("the log says where the rules failed, and not with which card", async () => {
  const first = await hand();
  expect(await first.move("check")).toMatchObject({ code: "internal" });
  const line = lines.map((text) => JSON.parse(text)).find(({ fault }) => fault);
  expect(line).toMatchObject({ match: first.room.roomId, fault: { type: "Error" } });
  expect(line.fault.at[0]).toContain("routes.test.ts");
  expect(lines.join()).not.toContain("with the card");
});

test.each([
  ["info", true],
  ["debug", false],
])("at level %s, with dev %s, it has the words too", (...how) => {
  const other = logged(...how);
  other.log.error({ fault: new Error("with the card 12") });
  expect(other.lines.join()).toContain("with the card 12");
});

test("no token, password or seed reaches the log, whatever an error holds", async () => {
  const { token } = await guest(url);
  const seed = "5e".repeat(32);
  const other = logged();
  const err = Object.assign(new Error(`${token} at postgres://me:hunter2@db/x`), {
    detail: "a row",
  });
  other.log.error({ err }, `seed ${seed}`);
  expect(JSON.parse(other.lines[0])).toMatchObject({
    msg: "seed [secret]",
    err: { message: "[token] at postgres://me:[password]@db/x" },
  });
  expect(other.lines[0]).not.toMatch(/hunter2|a row|eyJ/);
});

test.each([
  ["PORT", "http"],
  ["PORT", "70000"],
  ["DATABASE_URL", "mysql://db"],
  ["REDIS_URL", "localhost:6379"],
  ["PUBLIC_ADDRESS", "https://games.example"],
  ["TOKEN_SECRET", "short"],
  ["OPERATOR_TOKEN", "short"],
  ["ALLOWED_ORIGINS", "games.example"],
  ["TRUST_PROXY", "maybe"],
  ["GUESTS", "some"],
  ["STARTING_CHIPS", "1.5"],
  ["LOG_LEVEL", "loud"],
  ["LIMIT_SPECTATORS", "0"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readSettings({}, { [name]: value })).toThrow(new RegExp(`^${name}: `));
});

test("a setting that is empty counts as unset, and a list may be written loosely", () => {
  const read = readSettings(
    {},
    { PORT: "", ALLOWED_ORIGINS: "https://a.example/, http://b.example:8080," },
  );
  expect(read).toMatchObject({
    port: 2567,
    allowedOrigins: ["https://a.example", "http://b.example:8080"],
  });
});

test.each([
  "A=1\n  \nB=two words",
  "  A = 1 # one\n\n  # A comment\nexport B='two words'\n# The end",
  "\uFEFFA=1\r\nB=two words \r\n",
])("the .env file %j is read", (text) => {
  expect(readEnv(Buffer.from(text))).toEqual({ A: "1", B: "two words" });
});

test("a value in quotes may span lines in the .env file", () => {
  expect(readEnv(Buffer.from('A="one\ntwo"\nB=\n'))).toEqual({ A: "one\ntwo", B: "" });
});

test.each(["GUESTS: false\nA=1", "A=1\nGUESTS false"])("the .env file %j is refused", (text) => {
  expect(() => readEnv(Buffer.from(text))).toThrow("is not NAME=value");
});
