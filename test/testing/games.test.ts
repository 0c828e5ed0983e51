import { existsSync } from "node:fs";
import { assertGame } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { checkGolden, writeGolden } from "../../src/testing/checks/golden.ts";

const folder = "test/golden";
const write = process.env.WRITE_GOLDEN === "1";

describe.each(rooms.map((room) => [room.game.spec.id, room]))("%s", (id, { game, bots }) => {
  test("passes every check", async () => {
    expect((await assertGame({ game, bots })).steps).toBeGreaterThan(0);
  });

  const recorded = write || existsSync(`${folder}/${id}.v1.txt`);
  test.runIf(recorded)("plays as its golden playthroughs did", async () => {
    if (write) await writeGolden({ game, bots }, folder);
    expect(checkGolden(game, folder)).toBeUndefined();
  });
});
