import { expect, test, vi } from "vitest";
import { testClub, verdict } from "./club.ts";

const loaded = vi.hoisted(() => vi.fn());
vi.mock("openskill", (original) => loaded() ?? original());

const { admin, call, clock, get, play, playRated } = await testClub([verdict("duel")]);

test("only a rated result loads the library", async () => {
  const { id } = await admin.createMatch({ game: "duel", players: ["user:ann", "user:bob"] });
  await play("duel", id, "first");
  await call("ann", "POST /queues/duel");
  await clock.advance(1000);
  expect(await get("ann", "/leaderboards/duel")).toEqual([]);
  expect(loaded).not.toHaveBeenCalled();
  await playRated("duel", ["ann", "bob"]);
  expect(loaded).toHaveBeenCalled();
});
