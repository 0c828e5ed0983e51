import { type IRoomCache, matchMaker } from "@colyseus/core";
import { type Answerer, credentialsIn, type MatchmakingCall } from "../colyseus/matchmaker.ts";
import { listingOf } from "../colyseus/rooms.ts";
import { quote } from "../engine/refusal.ts";
import { refused } from "../protocol/errors.ts";
import type { Host } from "../room/host.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import { idForCode } from "./aliases.ts";
import type { Caller, Placing } from "./placing.ts";

/** Throws on a name that Colyseus must not be given. It would pass a client's options on unchecked. */
function checkOtherRoom(name: string): undefined {
  if (Object.hasOwn(Object.prototype, name)) throw refused("no-game", { game: name });
  if (!(matchMaker.getRoomClass(name) as Partial<HostedGame> | undefined)?.game?.spec) return;
  const problem = `The game room ${quote(name)} was not given to mount().`;
  throw refused("bad-option", { field: "game", problem });
}

/**
 * Reserves a place in a match's Room, once its runner has accepted the caller. Gives nothing if the
 * Room has closed since then, or its process has died.
 */
async function reserveInRoom(room: string | IRoomCache, caller: Caller, options: unknown) {
  const { auth, sessionId, request } = caller;
  try {
    const listing = typeof room === "string" ? await listingOf(room) : room;
    const reserved = await matchMaker.reserveSeatFor(listing, options ?? {}, {
      ...auth,
      sessionId,
    });
    // A new guest gets their token before they have a seat, so that no lost frame can orphan one.
    return Object.assign(reserved, request.token && { token: request.token });
  } catch {
    return undefined;
  }
}

/** The game of a match, or the name of any other room, if there is one with this id. */
async function gameOf({ store }: Host, id: string): Promise<string | undefined> {
  const { driver, getLocalRoomById } = matchMaker;
  const stored = async () => (/^\w+$/.test(id) ? (await store.match(id))?.game : undefined);
  const known = getLocalRoomById(id)?.roomName ?? (await stored());
  return known ?? ((await driver.has(id)) ? await driver.findOne({ roomId: id }) : null)?.name;
}

/** Answers the stock client's `create`, `join`, `joinOrCreate` and `joinById` for our games. */
export function matchmaking(host: Host, placing: Placing): Answerer {
  const { runtime, store } = host;
  return async ({ method, name, options, context }: MatchmakingCall) => {
    const enter = (room: string | IRoomCache, caller: Caller) =>
      reserveInRoom(room, caller, options);
    const call = { options, context, enter };
    if (method === "reconnect") return undefined;
    placing.checkReachable();
    if (method !== "joinById") {
      const hosted = runtime.games.get(name);
      return hosted ? placing.byTerms(hosted, method, call) : checkOtherRoom(name);
    }
    const id = await idForCode(host, name, credentialsIn(context).address);
    const game = await gameOf(host, id);
    if (game === undefined) throw refused("no-match", { id });
    const hosted = runtime.games.get(game);
    if (hosted) return placing.byId(hosted, id, call);
    // This holds a match whose game no process has, and tells the caller so.
    if (await store.match(id)) await runtime.call(id, { type: "summary" });
    return undefined;
  };
}
