import { type IRoomCache, matchMaker } from "@colyseus/core";
import { z } from "zod";
import { type Answerer, credentialsIn, openRoom, publishListings } from "../colyseus/matchmaker.ts";
import { parseOptions } from "../engine/terms.ts";
import { pastLimit } from "../process/limits.ts";
import { RefusedError } from "../protocol/errors.ts";
import type { Host } from "../room/host.ts";
import { objectIfEmpty } from "../state/plain.ts";
import { filterSchema, LOBBY, Lobby, type LobbyAuth } from "./room.ts";

/** Defines the room `lobby`, unless the app has its own of that name, and answers joins to it. */
export function defineLobby({ runtime, callers, limits }: Host): Answerer {
  const games = [...runtime.games.keys()];
  games.forEach(publishListings);
  if (!matchMaker.getRoomClass(LOBBY)) matchMaker.defineRoomType(LOBBY, Lobby);
  const optionsSchema = z.strictObject({ filter: filterSchema(games) });
  let opening: Promise<IRoomCache> | undefined;

  /** Each process has one lobby, whatever is asked for, so that nobody can make it open more. */
  async function theLobby(): Promise<IRoomCache> {
    const opened = opening;
    const listing = await opened?.catch(() => undefined);
    if (listing && matchMaker.getLocalRoomById(listing.roomId)) return listing;
    if (!opening || opening === opened) opening = openRoom(LOBBY, { games });
    return opening;
  }

  return async ({ method, name, options, context }) => {
    const asked =
      method === "joinById"
        ? name.startsWith(`${LOBBY}-`)
        : name === LOBBY && method !== "reconnect";
    if (!asked || matchMaker.getRoomClass(LOBBY) !== Lobby) return undefined;
    const { filter } = parseOptions(optionsSchema, objectIfEmpty(options ?? {}));
    await callers.joining(credentialsIn(context));
    const auth: LobbyAuth = { game: filter?.name };
    return matchMaker.reserveSeatFor(await theLobby(), {}, auth).catch(() => {
      throw new RefusedError(pastLimit(limits, "spectators", "The lobby is full"));
    });
  };
}
