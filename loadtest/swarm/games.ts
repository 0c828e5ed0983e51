import { fileURLToPath } from "node:url";
import type { GameInfo } from "facedown/client";
import type { GameRoomClass } from "facedown/server";
import { UsageError } from "../../src/cli/arguments.ts";
import { idOf, loadRooms } from "../../src/cli/games.ts";

const root = new URL(import.meta.url.endsWith(".js") ? "../../../" : "../../", import.meta.url);

/** The games that are at hand: those at a path, those of the working directory, or the bundled. */
export const roomsAtHand = (path: string | undefined): Promise<GameRoomClass[]> =>
  loadRooms(
    { rooms: async () => (await import("../../rooms/index.ts")).rooms, root: fileURLToPath(root) },
    path,
  );

/** Which of a server's games to play: the one named, or all that can be played. */
export function chooseGames(
  served: GameInfo[],
  rooms: GameRoomClass[],
  { game, bot }: { game?: string | undefined; bot?: string },
): GameInfo[] {
  const roomOf = (id: string) => rooms.find((room) => idOf(room) === id);
  const playable = served.filter(({ id, turnBased }) => turnBased || "drive" in (roomOf(id) ?? {}));
  const chosen = playable.filter(({ id }) => game === undefined || id === game);
  if (chosen.length === 0) {
    const what = game === undefined ? "no game" : `no game "${game}"`;
    const known = playable.map(({ id }) => id).join(", ") || "none";
    throw new UsageError(`The server has ${what} that bots can play. They can play: ${known}.`);
  }
  for (const { id, turnBased } of chosen) {
    const names = [...new Set([...Object.keys(roomOf(id)?.bots ?? {}), "random"])];
    if (turnBased && bot !== undefined && !names.includes(bot)) {
      throw new UsageError(`${id} has no bot "${bot}". Choose from ${names.join(", ")}.`);
    }
  }
  return chosen;
}
