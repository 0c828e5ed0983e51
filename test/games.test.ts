import { assertGame } from "facedown/testing";
import { expect, test } from "vitest";
import { rooms } from "../rooms/index.ts";

// A new game's playthrough is written by `npm run facedown -- check GAME --write-golden`.
const golden = { folder: "test/golden" };

test.each(rooms.map((room) => [room.game.spec.id, room]))(
  "%s passes every check, and plays as its golden playthroughs did",
  async (_, room) => {
    expect((await assertGame(room, { effort: 0.25, golden })).steps).toBeGreaterThan(0);
  },
);
