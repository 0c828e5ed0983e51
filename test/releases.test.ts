import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Sqlite from "better-sqlite3";
import { seededChance } from "facedown";
import { describe, expect, test } from "vitest";
import { program } from "../loadtest/services/service.ts";
import { rooms } from "../rooms/index.ts";
import { clientsOf, play } from "../scripts/pin/players.ts";
import { FILES, RELEASES } from "../scripts/pin/release.ts";
import { audit } from "../src/replay/audit.ts";
import { Timeline } from "../src/replay/timeline.ts";
import { Store } from "../src/store/store.ts";
import { BUNDLED_COMMAND } from "./support/build.ts";
import { folderWith, start } from "./support/command.ts";
import { spawnServer } from "./support/process.ts";
import { needing, testPostgres } from "./support/services.ts";

const MOVES = 3;
const postgres = await testPostgres();
const releases = readdirSync(RELEASES);
const roomOf = (id) => rooms.find(({ game }) => game.spec.id === id);

async function facedown(DATABASE_URL, ...words) {
  const line = [process.execPath, BUNDLED_COMMAND, ...words];
  const { code, out, err } = await start(line, { env: { DATABASE_URL } }).ended;
  expect(code, out + err).toBe(0);
  return out;
}

async function withStore(url, work) {
  const store = await Store.open(url);
  return work(store).finally(() => store.close());
}

/** Plays every match from its seed, holding each step against its checksum. */
const replayAll = (url, { matches }) =>
  withStore(url, async (store) => {
    for (const { id, game } of matches) {
      const row = await store.match(id);
      const timeline = new Timeline(store, roomOf(game).game, row);
      let last: object;
      for await (const { match } of timeline.after()) last = match.state;
      expect(last, game).toMatchObject({
        step: await timeline.steps(),
        over: row.status === "over",
      });
    }
  });

/** A later version may add fields to an answer, and may change none. */
async function expectAnswers(clients, { users, matches, views }) {
  for (const { caller, me, ledger } of users) {
    expect(await clients[caller].get("/me")).toMatchObject(me);
    expect(await clients[caller].get("/me/ledger")).toMatchObject(ledger);
  }
  for (const summary of matches) {
    const path = `/games/${summary.game}/${summary.id}`;
    expect(await clients.stranger.get(path)).toMatchObject(summary);
    for (const { match: _, caller, ...view } of views.filter(({ match }) => match === summary.id)) {
      const seen = await clients[caller].get(`${path}/replay?step=${view.step}`);
      expect(seen, `${summary.game} at step ${view.step}`).toMatchObject(view);
    }
  }
}

async function playOn({ guest, agent }, { id, game, terms }) {
  const users = terms.seats > 1 ? [guest, agent] : [guest];
  const sessions = await Promise.all(users.map((user) => user.join(game, id, { rejoin: true })));
  try {
    expect(
      sessions.map(({ seat }) => seat),
      game,
    ).not.toContain(null);
    const made = await play(roomOf(game), sessions, MOVES, seededChance(1));
    expect(made, game).toBeGreaterThanOrEqual(sessions[0].state.over ? 1 : MOVES);
    // The years between were an outage, which costs no player a second.
    const events = (await guest.get(`/games/${game}/${id}/events`)).flatMap((step) => step.events);
    expect(
      events.map(({ type }) => type),
      game,
    ).not.toContain("timedOut");
  } finally {
    for (const session of sessions) session.close();
  }
}

async function expectToOpen(url, expected) {
  await replayAll(url, expected);
  const server = await spawnServer({ DATABASE_URL: url });
  const clients = await clientsOf(server.url, expected);
  await expectAnswers(clients, expected);
  const unfinished = expected.matches.filter(({ status }) => status !== "over");
  await Promise.all(unfinished.map((summary) => playOn(clients, summary)));
  expect(await facedown(url, "audit")).toContain("The audit passes");
  await replayAll(url, { matches: unfinished });
  return clients;
}

describe.each(releases)("what %s stored", (release) => {
  const path = (file) => join(RELEASES, release, file);
  const expected = JSON.parse(readFileSync(path(FILES.expected), "utf8"));

  function copy(change = "") {
    const file = join(folderWith(), FILES.sqlite);
    copyFileSync(path(FILES.sqlite), file);
    new Sqlite(file).exec(change).close();
    return file;
  }

  test("is a finished and an unfinished match of each game, snapshots, and stakes of both kinds", () => {
    for (const { game } of expected.matches) {
      const own = expected.matches.filter((match) => match.game === game);
      expect(
        own.map(({ status }) => status),
        game,
      ).toEqual(["over", "playing"]);
    }
    const file = new Sqlite(copy());
    const loadable = "select status from snapshots join matches on id = match";
    expect(file.prepare(loadable).pluck().all()).toContain("playing");
    file.close();
    const [{ me, ledger }] = expected.users;
    expect(me.atTables).toBeGreaterThan(0);
    expect(ledger.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["result", "cash-out"]));
  });

  test("opens on SQLite, and a view that differed would be noticed", async () => {
    const clients = await expectToOpen(`sqlite:${copy()}`, expected);
    const [view] = expected.views;
    const views = [{ ...view, state: { ...view.state, round: view.state.round + 1 } }];
    const other = { users: [], matches: expected.matches.slice(0, 1), views };
    await expect(expectAnswers(clients, other)).rejects.toThrow(`at step ${view.step}`);
  });

  needing("postgres")("opens on PostgreSQL", () => {
    test("through `facedown restore`", async () => {
      const url = await postgres.database();
      await facedown(url, "restore", copy());
      await expectToOpen(url, expected);
    });

    test("from its own dump", async () => {
      const url = await postgres.database();
      execFileSync(program("psql"), ["-qX", "-v", "ON_ERROR_STOP=1", "-f", path(FILES.dump), url]);
      await expectToOpen(url, expected);
    });
  });

  test("in an exported file replays", async () => {
    const said = await facedown(undefined, "replay", "check", path(FILES.match));
    expect(said).toMatch(new RegExp(`${expected.exported} .* is sound`));
  });

  test("would not pass with another checksum, or an altered entry in the ledger", async () => {
    const replayed = copy("update inputs set checksum = checksum + 1 where step = 3");
    await expect(replayAll(`sqlite:${replayed}`, expected)).rejects.toThrow("step 3 gives another");
    const paid = copy("update ledger set at = at + 1 where kind = 'cash-out'");
    const games = rooms.map(({ game }) => game);
    const { problem } = await withStore(`sqlite:${paid}`, (store) => audit(store, games));
    expect(problem).toContain("does not match its hash");
  });
});

test("this version is pinned", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(releases, "Run `npm run pin`").toContain(version);
});

test("`npm run pin` leaves a pinned release alone", async () => {
  const kept = join(RELEASES, "7.0.0", FILES.expected);
  const cwd = folderWith({ "package.json": { version: "7.0.0" }, [kept]: "kept" });
  const tsx = pathToFileURL(resolve("node_modules/tsx/dist/loader.mjs")).href;
  const line = [process.execPath, "--import", tsx, resolve("scripts/pin/main.ts")];
  const { code, err } = await start(line, { cwd }).ended;
  expect([code, err]).toEqual([1, expect.stringContaining("--force")]);
  expect(readFileSync(join(cwd, kept), "utf8")).toBe("kept");
});
