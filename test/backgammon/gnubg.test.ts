import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { expect, onTestFinished, test } from "vitest";
import { program } from "../../loadtest/services/service.ts";
import { toMat } from "../../rooms/backgammon/mat.ts";
import { recordOf } from "../../rooms/backgammon/record.ts";
import { game } from "../../rooms/backgammon/rules.ts";
import { randomMove } from "../../src/engine/offers.ts";
import { needing } from "../support/services.ts";

const NAMES = [
  ["Ann", "Bo"],
  ["Game 7", "Wins 9 points"],
  ["Zoë, 1500", "a : 9 ; #b"],
  ["𝒜".repeat(24), `${"𝒜".repeat(23)}x`],
];

/** Random play, in which the games of a long match are resigned sooner. */
function played(seed, { points, steps = Infinity }) {
  const chance = seededChance(seed);
  const players = NAMES[seed % NAMES.length];
  const table = testMatch(game, { seed, players, rules: { points } });
  while (!table.state.over && table.state.step < steps) {
    const { offers } = table.paused ? {} : table.toMove;
    const resigner = table.seat(chance.int(2));
    const resign = resigner.actions.find(({ name, args }) => name === "resign" && args.level);
    const odds = table.state.phase === "doubled" ? 8 : 12 + Math.floor(400 / points);
    if (table.paused) table.endPause();
    else if (resign && chance.int(odds) === 0) {
      resigner.act("resign", randomMove([resign], chance).args);
      table.seat(1 - resigner.seat).move("accept");
    } else {
      const onward = offers.filter(({ name }) => name !== "undo");
      const take = onward.find(({ name }) => name === "take");
      const { name, args } = randomMove(take && chance.int(2) ? [take] : onward, chance);
      table.toMove.move(name, args);
    }
  }
  return { state: table.state, record: recordOf(points, table.spectator.events) };
}

/** Has one GNU Backgammon import each record and save it again, in its own format. */
function imported(records) {
  const folder = mkdtempSync(join(tmpdir(), "gnubg-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const commands = records.flatMap((record, at) => {
    writeFileSync(join(folder, `${at}.mat`), toMat(record));
    return [`import mat ${at}.mat`, `save match ${at}.sgf`];
  });
  const { stdout, stderr } = spawnSync(program("gnubg"), ["--tty", "--quiet", "--no-rc"], {
    cwd: folder,
    env: { HOME: folder, LC_ALL: "C.UTF-8" },
    input: ["set confirm new off", ...commands, ""].join("\n"),
    encoding: "utf8",
  });
  const complaints = (stdout + stderr).match(/.*(warning|invalid|unrecognised|not a valid).*/gi);
  expect([...new Set(complaints)]).toEqual([]);
  return records.map((_, at) => readFileSync(join(folder, `${at}.sgf`), "utf8"));
}

/** Each game of a saved match. White is the left player. */
function gamesIn(saved) {
  return saved
    .split("(;FF[4]")
    .slice(1)
    .map((text) => {
      const field = (pattern) => text.match(pattern)?.[1];
      const [, winner, points] = text.match(/RE\[([WB])\+(\d+)/) ?? [];
      return {
        length: Number(field(/\[length:(\d+)/)),
        before: [Number(field(/\[ws:(\d+)/)), Number(field(/\[bs:(\d+)/))],
        crawford: text.includes("CrawfordGame"),
        turns: [...text.matchAll(/;([WB])\[(\d|double|take|drop)/g)].map(
          ([, side, action]) => `${"WB".indexOf(side)} ${action.replace(/\d/, "roll")}`,
        ),
        won: ["W", "B"].map((side) => (side === winner ? Number(points) : 0)),
      };
    });
}

/** The same, from our own state. A match of over 64 points can only be read as a session. */
function gamesOf({ state, record }) {
  const length = record.length > 64 ? 0 : record.length;
  return record.games.map(({ turns }, at) => ({
    length,
    before: [0, 1].map((seat) =>
      state.history.slice(0, at).reduce((sum, { scores }) => sum + scores[seat], 0),
    ),
    crawford: length > 0 && (state.history[at] ?? state).crawford,
    turns: turns.flatMap(({ seat, action, steps }) =>
      action !== "roll" || steps ? `${seat} ${action}` : [],
    ),
    won: state.history[at]?.scores ?? [0, 0],
  }));
}

needing("gnubg")("GNU Backgammon", () => {
  test("reads the same games from matches of any length, finished or not", () => {
    const lengths = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 5, 7, 7, 9, 11, 15, 25, 63, 64, 65, 99];
    const setups = [
      ...lengths.map((points) => ({ points })),
      ...[2, 3, 4, 30, 60].map((steps) => ({ points: 7, steps })),
    ];
    const matches = setups.map((setup, seed) => played(seed, setup));
    const saved = imported(matches.map(({ record }) => record));
    matches.forEach((match, at) => {
      expect(gamesIn(saved[at]), `match ${at}`).toEqual(gamesOf(match));
      const [, left, right] = saved[at].match(/PW\[(.*?)\]PB\[(.*?)\]/);
      expect(left).not.toBe(right);
      expect(left + right).not.toContain("\uFFFD");
    });

    const endings = matches.flatMap(({ state }) =>
      state.history.map(({ reason, winners }) => `${reason} ${winners}`),
    );
    expect(new Set(endings).size).toBe(6);
  }, 60_000);
});
