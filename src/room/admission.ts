import { type AuthContext, type Client, Room, ServerError } from "@colyseus/core";
import { because } from "../engine/causes.ts";
import type { Refusal } from "../engine/refusal.ts";
import { refused } from "../protocol/errors.ts";
import type { Admission } from "../runner/commands.ts";
import type { HostedGame } from "../runner/hosted-game.ts";

const FAILED = "onAuth failed";

const wordsOf = (error: unknown) => String((error as Error)?.message ?? error);

/** Whether a room has an `onAuth` of its own, static or not. */
export const hasOwnAuth = (room: Room): boolean =>
  room.onAuth !== Room.prototype.onAuth || (room.constructor as typeof Room).onAuth !== Room.onAuth;

/** Runs a room's own static `onAuth`. As in Colyseus, the client is told what it throws. */
export async function authorize(hosted: HostedGame, options: unknown, context?: AuthContext) {
  const Class = hosted as unknown as typeof Room;
  if (Class.onAuth === Room.onAuth || !context) return undefined;
  let auth: unknown;
  try {
    auth = await Class.onAuth(context.token as string, options ?? {}, context);
  } catch (error) {
    throw error instanceof ServerError
      ? error
      : refused("not-admitted", { problem: wordsOf(error) });
  }
  if (!auth) throw refused("not-admitted", { problem: FAILED });
  return typeof auth === "object" ? auth : undefined;
}

/** Runs a room's own `onAuth` for someone who joins over HTTP. Its client has only an id and `auth`. */
export async function admit(
  room: Room,
  sessionId: string,
  { options, token, address, auth }: Admission,
): Promise<Refusal | undefined> {
  const context = { token, ip: address, headers: new Headers() } as AuthContext;
  try {
    const passed = await room.onAuth({ sessionId, auth } as Client, options ?? {}, context);
    return passed ? undefined : because("not-admitted", { problem: FAILED });
  } catch (error) {
    return because("not-admitted", { problem: wordsOf(error) });
  }
}
