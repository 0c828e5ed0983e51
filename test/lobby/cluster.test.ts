import { expect, test } from "vitest";
import { twoProcesses } from "../cluster/pair.ts";
import { guest } from "../support/guest.ts";
import { needing } from "../support/services.ts";
import { enterLobby } from "./lobby.ts";

needing(
  "postgres",
  "redis",
  "nginx",
)("two processes", () => {
  const pair = twoProcesses();

  test("each has a lobby of its own, which lists the other's tables", async () => {
    const [here, there] = pair.processes.map(({ url }) => url);
    const lobbies = [await enterLobby(here), await enterLobby(there)];
    expect(lobbies[0].room.roomId).not.toBe(lobbies[1].room.roomId);
    const listed = () => lobbies.map(({ ids }) => ids());

    const { roomId } = (await (await guest(there, "Ada")).create("tic-tac-toe")).room;
    await expect.poll(listed).toEqual([[roomId], [roomId]]);
    await (await guest(here, "Bo")).joinById(roomId);
    await expect.poll(listed).toEqual([[], []]);
  });
});
