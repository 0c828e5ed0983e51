import type { AuthContext } from "@colyseus/core";
import { refused } from "../protocol/errors.ts";
import type { HostedGame } from "../runner/hosted-game.ts";

/** The rated queue, as matchmaking sees it. */
export interface Queue {
  /** Waits until a user is paired, and gives the match's id. Throws if they are not, or have `gone`. */
  find(hosted: HostedGame, user: string, gone: () => boolean): Promise<string>;
}

const ALLOWED = ["rated", "name", "extra"];

/** Throws unless a call only asks for the rated queue. Any odd term could single out a friend. */
export function checkRated(method: string, options: object): void {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const [other] = given.find(([name]) => !ALLOWED.includes(name)) ?? [];
  if (method !== "joinOrCreate") {
    const problem = "rated: only the server makes rated matches. Ask for one with joinOrCreate";
    throw refused("bad-option", { field: "rated", problem });
  }
  if (other === undefined) return;
  const problem = `${other}: cannot be given with rated, as the server sets a rated match's terms`;
  throw refused("bad-option", { field: other, problem });
}

/** Whether whoever made a call has closed its connection. The request is Node's or the web's kind. */
export function hasHungUp(context: AuthContext | undefined): boolean {
  const request: { socket?: { destroyed: boolean }; signal?: AbortSignal } = context?.req ?? {};
  return request.socket?.destroyed ?? request.signal?.aborted ?? false;
}
