import { setTimeout as sleep } from "node:timers/promises";
import {
  type AuthContext,
  ErrorCode,
  type IRoomCache,
  matchMaker,
  Room,
  ServerError,
} from "@colyseus/core";
import { playsForChips } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import { quote } from "../engine/refusal.ts";
import type { Terms } from "../engine/terms.ts";
import type { Knock } from "../room/door.ts";
import type { GameRoomClass } from "../room/game-room.ts";
import { nestsDeeperThan } from "../room/guard.ts";
import type { Host } from "../room/host.ts";
import { joinErrorOf, notHere, notNow, refused } from "../room/join-errors.ts";
import { pastLimit } from "../room/limits.ts";
import {
  type CreateOptions,
  type JoinOptions,
  readCreateOptions,
  readJoinOptions,
} from "../room/options.ts";
import type { Summary } from "../room/protocol.ts";
import { same } from "../state/plain.ts";
import { openMatchCount } from "../store/listings.ts";
import { type Directory, SEARCH_MS } from "./directory.ts";

type Reservation = matchMaker.ISeatReservation;

/** One client's call, once it is known who makes it. */
interface Call {
  knock: Knock;
  /** What the room's own static `onAuth` gave, if it has one. */
  auth: object | undefined;
  /** The options as they were sent, for the room's hooks. */
  given: unknown;
}

/** Strangers do not wait for each other for ever. */
const STRANGERS_CLOCK = { turnSeconds: 60, bankSeconds: 120 };
const LEAST_SECONDS = { turnSeconds: 10, idleSeconds: 600 };
const RETRY_MS = 25;
const UNAVAILABLE = "The server is unavailable. Try again.";

/** Whether a match would take a stranger's chips with a clock too short to play by, unasked. */
function isTrap(game: Game, terms: Terms, named: (keyof Terms)[]): boolean {
  if (!playsForChips(game, terms)) return false;
  return (["turnSeconds", "idleSeconds"] as const).some(
    (term) => !named.includes(term) && terms[term] > 0 && terms[term] < LEAST_SECONDS[term],
  );
}

/** Colyseus would hand a client's options to a game room unchecked, and the room would trust them. */
function leaveToColyseus(name: string): undefined {
  if (Object.hasOwn(Object.prototype, name)) {
    throw new ServerError(ErrorCode.MATCHMAKE_NO_HANDLER, `There is no room ${quote(name)}.`);
  }
  const Class = matchMaker.getRoomClass(name) as Partial<GameRoomClass> | undefined;
  if (Class?.game?.spec) throw refused(`The game room ${quote(name)} was not given to mount().`);
}

/** Runs a room's own static `onAuth`. As in Colyseus, the client is told what it throws. */
async function authorize(Class: GameRoomClass, given: unknown, context: AuthContext | undefined) {
  const Own = Class as unknown as typeof Room;
  if (Own.onAuth === Room.onAuth || !context) return undefined;
  let auth: unknown;
  try {
    auth = await Own.onAuth(context.token as string, given ?? {}, context);
  } catch (error) {
    if (error instanceof ServerError) throw error;
    throw new ServerError(ErrorCode.AUTH_FAILED, String((error as Error)?.message ?? error));
  }
  if (!auth) throw new ServerError(ErrorCode.AUTH_FAILED, "onAuth failed");
  return typeof auth === "object" ? auth : undefined;
}

/** Finds, creates and loads the rooms of our games, for the calls that the stock client makes. */
export class Matchmaking {
  private readonly host: Host;
  private readonly rooms: ReadonlyMap<string, GameRoomClass>;
  private readonly directory: Directory;
  /** Callers who want the same match take turns, or each would create their own. */
  private readonly seeking = new Map<string, Promise<unknown>>();

  constructor(host: Host, rooms: ReadonlyMap<string, GameRoomClass>, directory: Directory) {
    this.host = host;
    this.directory = directory;
    this.rooms = rooms;
  }

  /** Answers for our games from now on, and leaves other rooms alone. Returns how to stop. */
  install(): () => void {
    const { controller } = matchMaker;
    const stock = controller.invokeMethod;
    controller.invokeMethod = async (method, name, options, context) => {
      try {
        const ours =
          controller.exposedMethods.includes(method) &&
          (await this.answer(method, name, options, context));
        if (ours) return ours;
      } catch (error) {
        const told = joinErrorOf(error);
        if (told) throw told;
        this.host.log.error({ err: error }, "A join failed");
        throw notNow(UNAVAILABLE);
      }
      return stock.call(controller, method, name, options, context);
    };
    return () => {
      controller.invokeMethod = stock;
    };
  }

  private async answer(method: string, name: string, given: unknown, context?: AuthContext) {
    if (this.host.cluster?.reachable === false) {
      throw notNow(UNAVAILABLE);
    }
    if (method === "joinById") return this.joinById(name, given, context);
    const Class = this.rooms.get(name);
    if (method === "reconnect") return undefined;
    if (!Class) return leaveToColyseus(name);
    const levels = Object.keys(Class.bots);
    const options = readCreateOptions(Class.game, levels, given);
    const call = await this.identify(Class, options.join, given, context);
    if (method === "create" || options.hosting.private) return this.create(name, options, call);

    const { terms, named } = options;
    const amongStrangers = terms.seats - terms.bots > 1 && Class.game.spec.turnBased;
    const needsClock = amongStrangers && terms.turnSeconds === 0 && !named.includes("turnSeconds");
    const toCreate = needsClock
      ? readCreateOptions(Class.game, levels, { ...(given as object), ...STRANGERS_CLOCK })
      : options;
    return this.oneAtATime(`${name} ${JSON.stringify(terms.rules)}`, async () => {
      const found = await this.findSeat(name, options, call);
      if (found || method !== "join") return found ?? this.create(name, toCreate, call);
      throw new ServerError(ErrorCode.MATCHMAKE_INVALID_CRITERIA, "No such match has a free seat.");
    });
  }

  private async joinById(id: string, given: unknown, context?: AuthContext) {
    const game = await this.directory.gameOf(id);
    const Class = game && this.rooms.get(game);
    if (!Class) return undefined;
    const call = await this.identify(Class, readJoinOptions(given), given, context);
    for (
      const end = performance.now() + SEARCH_MS;
      performance.now() < end;
      await sleep(RETRY_MS)
    ) {
      const listing = await this.directory.find(game, id);
      if (!listing) continue;
      const admission = await this.directory.admit(listing, call.knock);
      if ("refused" in admission) throw refused(admission.refused);
      const reserved = "sessionId" in admission && (await this.reserve(listing, call, admission));
      if (reserved) return reserved;
    }
    throw notNow(`Match ${quote(id)} is busy. Try again.`);
  }

  private async identify(
    Class: GameRoomClass,
    join: JoinOptions,
    given: unknown,
    context?: AuthContext,
  ): Promise<Call> {
    const { store, limits } = this.host;
    if (nestsDeeperThan(limits.nesting, given)) {
      throw refused(pastLimit(limits, "nesting", "The options are nested too deeply"));
    }
    const auth = await authorize(Class, given, context);
    const visitor = await this.host.identify(context, join.name);
    const maySit = !join.watch && !join.rejoin && !visitor.token;
    const hasEnoughSeats =
      maySit && (await openMatchCount(store.db, visitor.user.id)) >= limits.matchesPerUser;
    const knock = { ...visitor, join, hasEnoughSeats };
    return { knock, auth, given };
  }

  private async create(game: string, create: CreateOptions, call: Call): Promise<Reservation> {
    const listing = await this.directory.open(game, { create });
    const admission = await this.directory.admit(listing, call.knock);
    if ("refused" in admission) throw refused(admission.refused);
    const reserved = "sessionId" in admission && (await this.reserve(listing, call, admission));
    if (!reserved) throw notHere();
    return reserved;
  }

  private async findSeat(game: string, { terms, named }: CreateOptions, call: Call) {
    const Class = this.rooms.get(game) as GameRoomClass;
    const silent = new Set<string>();
    for (const listing of await matchMaker.query({ name: game, private: false, locked: false })) {
      if (silent.has(listing.processId)) continue;
      const offered = (listing.metadata as Summary | null)?.terms;
      if (
        !offered ||
        !["rules" as const, ...named].every((term) => same(offered[term], terms[term]))
      )
        continue;
      if (isTrap(Class.game, offered, named)) continue;
      const admission = await this.directory.admit(listing, { ...call.knock, seeking: true });
      if ("silent" in admission) silent.add(listing.processId);
      const reserved = "sessionId" in admission && (await this.reserve(listing, call, admission));
      if (reserved) return reserved;
    }
    return undefined;
  }

  /** Gives nothing if the room has closed, or its process died, since it let the caller in. */
  private reserve(listing: IRoomCache, { given, auth }: Call, ticket: { sessionId: string }) {
    return matchMaker
      .reserveSeatFor(listing, given ?? {}, { ...auth, ...ticket })
      .catch(() => undefined);
  }

  private oneAtATime<T>(key: string, work: () => Promise<T>): Promise<T> {
    const inTurn = () => this.host.cluster?.inTurn(key, work) ?? work();
    const done = (this.seeking.get(key) ?? Promise.resolve()).then(inTurn);
    const settled: Promise<unknown> = done
      .catch(() => {})
      .then(() => this.seeking.get(key) === settled && this.seeking.delete(key));
    this.seeking.set(key, settled);
    return done;
  }
}
