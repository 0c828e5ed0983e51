import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { start } from "../support/command.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";
import { everyChoice } from "./every-choice.ts";

const { url } = await testServer({
  rooms: [...rooms, gameRoom(everyChoice)],
  databaseUrl: "sqlite::memory:",
});

/** The options that make each game short. */
const SHORT = {
  "poker-mario-kart": { rules: { chips: 10 } },
  holdem: { seats: 2 },
  backgammon: { rules: { points: 2 } },
  arena: { rules: { rounds: 1 } },
  wordshift: { rules: { moveLimit: 5 } },
};

async function python(game, options, ...more) {
  dealFrom("anywhere");
  const given = ["--seed", "1", "--options", JSON.stringify({ pace: 0, ...options }), ...more];
  // With -S it cannot import anything that is not in the standard library.
  const command = ["python3", "-S", "examples/http-player.py", url, game, ...given];
  const { code, out, err } = await start(command, { env: { no_proxy: "*" } }).ended;
  const path = /^Playing (\S+)/.exec(out)?.[1];
  return { code, out, err, summary: async () => (await fetch(url + path)).json() };
}

const specs = rooms.map(({ game }) => game.spec).filter(({ turnBased }) => turnBased);

test.each(specs)(
  "the Python example plays $id to the end, or leaves its table",
  async ({ id, joining }) => {
    const { code, err, out, summary } = await python(id, SHORT[id], "--rounds", "2");
    expect([code, err]).toEqual([0, ""]);
    if (joining === "before-start") expect((await summary()).status).toBe("over");
    else expect(out).toMatch(/Left the table in round [2-9]/);
  },
);

test("it fills in every kind of choice", async () => {
  const { err, summary } = await python("every-choice");
  expect([err, await summary()]).toMatchObject(["", { step: 21, result: { winners: [0] } }]);
});

test("it wins Wordshift by passing, so that its partner, a bot, solves the level", async () => {
  const { out } = await python("wordshift", { seats: 2 }, "--prefer", "pass");
  expect(out).toContain("(solved). Winning seats: [0, 1]");
});

test("it says what the server refused", async () => {
  const { code, err } = await python("backgammon", { rules: { points: 0 } });
  expect([code, err]).toEqual([1, expect.stringMatching(/^The server refused: rules.points/)]);
});
