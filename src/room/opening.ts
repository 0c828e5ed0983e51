import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { openRoom } from "../colyseus/matchmaker.ts";
import { refused } from "../protocol/errors.ts";
import { readCreateOptions } from "../protocol/options.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import type { Runner } from "../runner/runner.ts";
import type { Runtime, RuntimeHooks } from "../runtime/runtime.ts";

/** The Room's method that other processes call. No author's method could have this name. */
export const RUN_COMMAND = "facedown:command";

/** The options of `onCreate` for a runner that exists. Clients' options never reach `onCreate`. */
interface Opening {
  facedown?: string;
}

/** Opens a Room for a runner. Every runner gets one, so that an author's hooks see every step. */
export async function openRoomFor({ id, hosted }: Runner): Promise<void> {
  // The Room of the match's last runner may still be disconnecting its clients.
  while (matchMaker.getLocalRoomById(id)) await sleep(5);
  await openRoom(hosted.game.spec.id, { facedown: id } satisfies Opening);
}

/** The runner that a Room was opened for, or a new one if an app has created the Room itself. */
export async function runnerFor(runtime: Runtime, hosted: HostedGame, options: unknown) {
  const id = (options as Opening).facedown;
  if (id === undefined) {
    const { terms, hosting } = readCreateOptions(hosted.game, Object.keys(hosted.bots), options);
    return runtime.create(hosted, { terms, hosting }, async () => {});
  }
  const runner = runtime.runners.get(id);
  if (runner) return runner;
  throw refused("try-again");
}

/** Sends a command to a runner in another process, through Colyseus's channel to its Room. */
export const callRemoteRoom: RuntimeHooks["callRemote"] = (id, command, ms) =>
  matchMaker.remoteRoomCall<Record<string, unknown>>(id, RUN_COMMAND, [command], ms);
