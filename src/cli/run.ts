import { Command } from "commander";
import type { GameRoomClass } from "../room/game-room.ts";
import { auditCommand, revokeCommand } from "./bank.ts";
import { serveCommand } from "./serve.ts";

/** What the command works with when it is given no games of a user's. */
export interface Bundled {
  rooms: readonly GameRoomClass[];
  /** The folder of the built demo page. */
  page: string;
}

/** Runs the `facedown` command with the process's arguments. */
export async function run(bundled: Bundled): Promise<void> {
  const program = new Command("facedown")
    .addCommand(serveCommand(bundled))
    .addCommand(auditCommand(bundled))
    .addCommand(revokeCommand());
  try {
    await program.parseAsync();
  } catch (error) {
    console.error(`facedown: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
