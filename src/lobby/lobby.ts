import {
  type AuthContext,
  type IRoomCache,
  matchMaker,
  type Room,
  updateLobby,
} from "@colyseus/core";
import { z } from "zod";
import { parseOptions } from "../engine/terms.ts";
import type { Host } from "../room/host.ts";
import { joinErrorOf, notHere, notNow, refused } from "../room/join-errors.ts";
import { pastLimit } from "../room/limits.ts";
import { filterSchema, LOBBY, Lobby, type Pass } from "./room.ts";

const BY_NAME = ["joinOrCreate", "join", "create"];

/**
 * Puts a game's open tables in Colyseus's realtime listing. `enableRealtimeListing` would announce
 * every join and every private match's end, and not a table that has filled.
 */
function announce(game: string): void {
  const handler = matchMaker.getHandler(game);
  handler.realtimeListingEnabled = true;
  handler
    .on("metadata-change", (room: Room) => updateLobby(room, !room.metadata))
    .on("dispose", (room: Room) => room.metadata && updateLobby(room, true));
}

/** Opens the room `lobby`, unless the app has its own of that name. Returns how to close its door. */
export function openLobby(host: Host, games: readonly string[]): () => void {
  games.forEach(announce);
  if (!matchMaker.getRoomClass(LOBBY)) matchMaker.defineRoomType(LOBBY, Lobby);
  const optionsSchema = z.strictObject({ filter: filterSchema(games) });
  let opening: Promise<IRoomCache> | undefined;

  /** Each process has one lobby, whatever is asked for, so that nobody can make it open more. */
  async function theLobby(): Promise<IRoomCache> {
    const opened = opening;
    const listing = await opened?.catch(() => undefined);
    if (listing && matchMaker.getLocalRoomById(listing.roomId)) return listing;
    if (matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN) throw notHere();
    if (!opening || opening === opened) opening = matchMaker.handleCreateRoom(LOBBY, { games });
    return opening;
  }

  async function admit(given: unknown, context: AuthContext | undefined) {
    const { filter } = parseOptions(optionsSchema, given ?? {});
    const { user } = await host.identify(context, undefined);
    const pass: Pass = { user, game: filter?.name };
    return matchMaker.reserveSeatFor(await theLobby(), {}, pass).catch(() => {
      throw refused(pastLimit(host.limits, "spectators", "The lobby is full"));
    });
  }

  function explain(error: unknown): never {
    const told = joinErrorOf(error);
    if (told) throw told;
    host.log.error({ err: error }, "A join to the lobby failed");
    throw notNow("The lobby is unavailable. Try again.");
  }

  const { controller } = matchMaker;
  const next = controller.invokeMethod;
  controller.invokeMethod = (method, name, options, context) => {
    const asked =
      method === "joinById"
        ? name.startsWith(`${LOBBY}-`)
        : name === LOBBY && BY_NAME.includes(method);
    return asked && matchMaker.getRoomClass(LOBBY) === Lobby
      ? admit(options, context).catch(explain)
      : next.call(controller, method, name, options, context);
  };
  return () => {
    controller.invokeMethod = next;
  };
}
