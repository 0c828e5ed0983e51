import type { GameRoomClass } from "../room/game-room.ts";
import { UsageError } from "./arguments.ts";

/** Does some work, in which options that a game refuses count as a misuse of the command. */
export async function withOptionsOf<T>({ game }: GameRoomClass, work: () => T): Promise<T> {
  const { OptionsError } = await import("../engine/terms.ts");
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    throw new UsageError(`${game.spec.id}: ${error.message}`);
  }
}
