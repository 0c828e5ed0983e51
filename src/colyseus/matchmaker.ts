import {
  type AuthContext,
  type IRoomCache,
  matchMaker,
  type Room,
  ServerError,
  updateLobby,
} from "@colyseus/core";
import type { Logger } from "pino";
import { OptionsError } from "../engine/terms.ts";
import { RefusedError, refused } from "../protocol/errors.ts";
import { type Credentials, tokenIn } from "../users/callers.ts";

/** Where Colyseus's `updateLobby` says that a listing has changed. A test pins it. */
export const LISTING_CHANNEL = "$lobby";

/** One call of the stock client, such as `joinOrCreate`. For `joinById`, `name` is the id. */
export interface MatchmakingCall {
  method: string;
  name: string;
  /** As the client sent them. */
  options: unknown;
  context: AuthContext | undefined;
}

/** Answers a call with a seat reservation, or gives nothing if the call is not its own. */
export type Answerer = (call: MatchmakingCall) => Promise<matchMaker.ISeatReservation | undefined>;

/** Offers each call to some answerers in turn, and then to Colyseus. Returns how to stop. */
export function interceptMatchmaking(answerers: Answerer[], log: Logger): () => void {
  const { controller } = matchMaker;
  const stock = controller.invokeMethod;
  controller.invokeMethod = async (method, name, options, context) => {
    try {
      for (const answer of controller.exposedMethods.includes(method) ? answerers : []) {
        const reservation = await answer({ method, name, options, context });
        if (reservation) return reservation;
      }
    } catch (err) {
      if (err instanceof RefusedError || err instanceof ServerError) throw err;
      if (err instanceof OptionsError)
        throw refused("bad-option", { field: err.field, problem: err.message });
      log.error({ err }, "A join failed");
      throw refused("try-again");
    }
    return stock.call(controller, method, name, options, context);
  };
  return () => {
    controller.invokeMethod = stock;
  };
}

/** Who made a call. `context.ip` is whatever the headers claim, so we take Express's address. */
export const credentialsIn = (context: AuthContext | undefined): Credentials => ({
  token: context?.token ?? tokenIn(context?.headers?.get("authorization")),
  address: (context?.req as { ip?: string } | undefined)?.ip,
});

/** Whether Colyseus has started, and has not begun to shut down. */
export const isReady = (): boolean => matchMaker.state === matchMaker.MatchMakerState.READY;

/** Opens a room in this very process. Colyseus's `createRoom` could choose another. */
export async function openRoom(name: string, options: object): Promise<IRoomCache> {
  if (matchMaker.state !== matchMaker.MatchMakerState.SHUTTING_DOWN) {
    return matchMaker.handleCreateRoom(name, options);
  }
  throw refused("shutting-down");
}

/**
 * Publishes the changes to a game's open tables on `LISTING_CHANNEL`. Colyseus's own
 * `enableRealtimeListing` would publish every join and every private match's end, and would miss a
 * table that fills.
 */
export function publishListings(game: string): void {
  const handler = matchMaker.getHandler(game);
  handler.realtimeListingEnabled = true;
  handler
    .on("metadata-change", (room: Room) => updateLobby(room, !room.metadata))
    .on("dispose", (room: Room) => room.metadata && updateLobby(room, true));
}

/** Makes the listings of this process agree with its rooms, after Redis has lost or delayed writes. */
export async function repairListings(): Promise<void> {
  const { driver, processId, getLocalRoomById, stats } = matchMaker;
  // A full Redis deletes at once and writes later, which can list a room that has closed.
  for (const { roomId } of await driver.query({ private: false, processId })) {
    if (!getLocalRoomById(roomId)) await driver.remove(roomId);
  }
  await Promise.all([matchMaker.restoreMissingRoomCaches(), stats.persist(true)]);
}

/** Removes a dead process, and its listings, from Redis. */
export async function forgetProcess(processId: string): Promise<void> {
  await matchMaker.stats.excludeProcess(processId);
  await matchMaker.driver.cleanup?.(processId);
}
