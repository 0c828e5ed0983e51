import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type IRoomCache, matchMaker, Room, ServerError } from "@colyseus/core";
import type { Cluster } from "../cluster/cluster.ts";
import { credentialsIn, type MatchmakingCall } from "../colyseus/matchmaker.ts";
import { listingOf } from "../colyseus/rooms.ts";
import { nestsDeeperThan } from "../colyseus/screen.ts";
import { quote } from "../engine/refusal.ts";
import { pastLimit } from "../process/limits.ts";
import { JoinError, SHUTTING_DOWN, UNAVAILABLE } from "../protocol/errors.ts";
import {
  type CreateOptions,
  type JoinOptions,
  readCreateOptions,
  readJoinOptions,
} from "../protocol/options.ts";
import type { Summary } from "../protocol/routes.ts";
import type { Host } from "../room/host.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import type { JoinRequest } from "../runner/presence.ts";
import { SEARCH_MS } from "../runtime/runtime.ts";
import { fits, withStrangersClock } from "./strangers.ts";

type Reservation = matchMaker.ISeatReservation;

/** One client's call, once it is known who makes it. */
interface Caller {
  /** The id of the reservation, both for the runner and for Colyseus. */
  sessionId: string;
  request: JoinRequest;
  /** What the room's own static `onAuth` gave, if it has one. */
  auth: object | undefined;
  /** The options as they were sent, for the room's hooks. */
  options: unknown;
}

const RETRY_MS = 25;

/** Throws on a name that Colyseus must not be given. It would pass a client's options on unchecked. */
function checkOtherRoom(name: string): undefined {
  if (Object.hasOwn(Object.prototype, name)) {
    throw new JoinError("no-game", `There is no room ${quote(name)}.`);
  }
  if (!(matchMaker.getRoomClass(name) as Partial<HostedGame> | undefined)?.game?.spec) return;
  throw new JoinError("refused", `The game room ${quote(name)} was not given to mount().`);
}

/** Runs a room's own static `onAuth`. As in Colyseus, the client is told what it throws. */
async function authorize(hosted: HostedGame, { options, context }: MatchmakingCall) {
  const Class = hosted as unknown as typeof Room;
  if (Class.onAuth === Room.onAuth || !context) return undefined;
  let auth: unknown;
  try {
    auth = await Class.onAuth(context.token as string, options ?? {}, context);
  } catch (error) {
    if (error instanceof ServerError) throw error;
    throw new JoinError("unauthorized", String((error as Error)?.message ?? error));
  }
  if (!auth) throw new JoinError("unauthorized", "onAuth failed");
  return typeof auth === "object" ? auth : undefined;
}

/**
 * Reserves a place in a match's Room, once its runner has accepted the caller. Gives nothing if the
 * Room has closed since then, or its process has died.
 */
async function reserveInRoom(
  room: string | IRoomCache,
  { options, auth, sessionId, request }: Caller,
) {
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

/** Answers the stock client's `create`, `join`, `joinOrCreate` and `joinById` for our games. */
export class Matchmaking {
  /** Callers who want the same kind of match take turns, or each would create their own. */
  private readonly seeking = new Map<string, Promise<unknown>>();

  constructor(
    private readonly host: Host,
    private readonly cluster: Cluster | undefined,
  ) {}

  /** Gives nothing if the call is for a room that is not a game's. */
  async answer(call: MatchmakingCall): Promise<Reservation | undefined> {
    const { method, name } = call;
    if (this.cluster?.reachable === false) throw new JoinError("try-again", UNAVAILABLE);
    if (method === "joinById") return this.joinById(call);
    if (method === "reconnect") return undefined;
    const hosted = this.host.runtime.games.get(name);
    if (!hosted) return checkOtherRoom(name);
    const asked = readCreateOptions(hosted.game, Object.keys(hosted.bots), call.options);
    const caller = await this.identify(hosted, asked.join, call);
    if (method === "create" || asked.hosting.private) return this.create(hosted, asked, caller);

    const toCreate = withStrangersClock(hosted, asked, call.options);
    return this.oneAtATime(`${name} ${JSON.stringify(asked.terms.rules)}`, async () => {
      const found = await this.findSeat(hosted, asked, caller);
      if (found || method !== "join") return found ?? this.create(hosted, toCreate, caller);
      throw new JoinError("no-free-seat", "No such match has a free seat.");
    });
  }

  /** The game of a match, or the name of any other room, if there is one with this id. */
  private async gameOf(id: string): Promise<string | undefined> {
    const { driver, getLocalRoomById } = matchMaker;
    if (!/^\w+$/.test(id)) return undefined;
    const known = getLocalRoomById(id)?.roomName ?? (await this.host.store.match(id))?.game;
    return known ?? ((await driver.has(id)) ? await driver.findOne({ roomId: id }) : null)?.name;
  }

  private async joinById(call: MatchmakingCall): Promise<Reservation | undefined> {
    const id = call.name;
    const { runtime, store } = this.host;
    const game = await this.gameOf(id);
    const hosted = runtime.games.get(game ?? "");
    // This holds a match whose game no process has, and tells the caller so.
    if (!hosted && game && (await store.match(id))) await runtime.call(id, { type: "summary" });
    if (!hosted) return undefined;
    const caller = await this.identify(hosted, readJoinOptions(call.options), call);
    for (const end = performance.now() + SEARCH_MS; performance.now() < end; ) {
      const reserved = await this.reserve(id, caller);
      if (reserved) return reserved;
      await sleep(RETRY_MS);
    }
    throw new JoinError("try-again", `Match ${quote(id)} is busy. Try again.`);
  }

  private async identify(hosted: HostedGame, join: JoinOptions, call: MatchmakingCall) {
    const { limits, callers } = this.host;
    const { options, context } = call;
    if (nestsDeeperThan(limits.nesting, options)) {
      const problem = pastLimit(limits, "nesting", "The options are nested too deeply");
      throw new JoinError("refused", problem);
    }
    const auth = await authorize(hosted, call);
    const request = { ...(await callers.joining(credentialsIn(context), join.name)), join };
    return { sessionId: randomUUID(), request, auth, options } satisfies Caller;
  }

  private async create(hosted: HostedGame, { terms, hosting }: CreateOptions, caller: Caller) {
    const { id } = await this.host.runtime.create(hosted, terms, hosting);
    const reserved = await this.reserve(id, caller);
    if (reserved) return reserved;
    throw new JoinError("not-here", SHUTTING_DOWN);
  }

  private async reserve(match: string, caller: Caller): Promise<Reservation | undefined> {
    const { sessionId: id, request } = caller;
    const { refused } = await this.host.runtime.call(match, { type: "reserve", id, request });
    if (refused) throw new JoinError("refused", refused);
    return reserveInRoom(match, caller);
  }

  /** Reserves a seat in the first listed match that fits the call and accepts the caller. */
  private async findSeat({ game }: HostedGame, asked: CreateOptions, caller: Caller) {
    const request = { ...caller.request, seeking: true };
    const command = { type: "reserve", id: caller.sessionId, request } as const;
    const silentProcesses = new Set<string>();
    const listed = await matchMaker.query({ name: game.spec.id, private: false, locked: false });
    for (const listing of listed) {
      const offered = (listing.metadata as Summary | null)?.terms;
      if (silentProcesses.has(listing.processId) || !offered || !fits(game, offered, asked))
        continue;
      const answer = await this.host.runtime.callIfLoaded(listing.roomId, command);
      if (answer === "silent") silentProcesses.add(listing.processId);
      if (!answer || answer === "silent" || answer.refused) continue;
      const reserved = await reserveInRoom(listing, caller);
      if (reserved) return reserved;
    }
    return undefined;
  }

  private oneAtATime<T>(key: string, work: () => Promise<T>): Promise<T> {
    const locked = () => this.cluster?.withLock(key, work) ?? work();
    const done = (this.seeking.get(key) ?? Promise.resolve()).then(locked);
    const settled: Promise<unknown> = done
      .catch(() => {})
      .then(() => this.seeking.get(key) === settled && this.seeking.delete(key));
    this.seeking.set(key, settled);
    return done;
  }
}
