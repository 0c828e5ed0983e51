import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AuthContext, type IRoomCache, matchMaker } from "@colyseus/core";
import type { Cluster } from "../cluster/cluster.ts";
import { credentialsIn } from "../colyseus/matchmaker.ts";
import { nestsDeeperThan } from "../colyseus/screen.ts";
import { isSlow } from "../engine/terms.ts";
import { pastLimit } from "../process/limits.ts";
import { RefusedError, refused } from "../protocol/errors.ts";
import {
  type CreateOptions,
  type JoinOptions,
  readCreateOptions,
  readJoinOptions,
} from "../protocol/options.ts";
import type { Summary } from "../protocol/routes.ts";
import { authorize } from "../room/admission.ts";
import type { Host } from "../room/host.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import type { JoinRequest } from "../runner/joining.ts";
import { SEARCH_MS } from "../runtime/runtime.ts";
import { soughtMatches } from "../store/listings.ts";
import { storeWithCode, tableByKey } from "./aliases.ts";
import { checkRated, hasHungUp, type Queue } from "./rated.ts";
import { kindsFor, withStrangersClock } from "./strangers.ts";

/** One call, once it is known who makes it. */
export interface Caller {
  /** The id of the reservation, both for the runner and for Colyseus. */
  sessionId: string;
  request: JoinRequest;
  /** What the room's own static `onAuth` gave, if it has one. */
  auth: object | undefined;
}

/** A call for a place in a match, by a client that will connect or by one that will poll. */
export interface Call<Place> {
  /** As they were sent. */
  options: unknown;
  context: AuthContext | undefined;
  /** Takes up the place that a runner has reserved. Gives nothing if the runner has closed since. */
  enter(match: string | IRoomCache, caller: Caller): Promise<Place | undefined>;
}

const RETRY_MS = 25;
/** How many slow tables are tried before a new one is made. */
const SLOW_TABLES_TRIED = 8;

const orderOf = ({ game }: HostedGame, { terms, hosting }: CreateOptions) => ({
  game,
  terms,
  hosting,
});

/** Finds or makes the match for a call, and reserves a place in it. */
export class Placing {
  /** Callers who want the same kind of match take turns, or each would create their own. */
  private readonly seeking = new Map<string, Promise<unknown>>();

  constructor(
    private readonly host: Host,
    private readonly cluster: Cluster | undefined,
    private readonly queue: Queue,
  ) {}

  /** Answers `create`, `join` or `joinOrCreate`. */
  async byTerms<Place>(hosted: HostedGame, method: string, call: Call<Place>): Promise<Place> {
    const asked = readCreateOptions(hosted.game, Object.keys(hosted.bots), call.options);
    if (asked.terms.rated) checkRated(method, call.options as object);
    const caller = await this.identify(hosted, asked.join, call);
    if (asked.terms.rated) {
      const id = await this.queue.find(hosted, caller.request.user.id, () =>
        hasHungUp(call.context),
      );
      return this.reserve(id, caller, call);
    }
    const creates = method !== "join";
    if (asked.key !== undefined) {
      const id = await tableByKey(this.host, orderOf(hosted, asked), asked.key, creates);
      return this.reserve(id, caller, call);
    }
    if (method === "create" || asked.hosting.private)
      return this.create(hosted, asked, caller, call);

    const kinds = kindsFor(hosted, asked, call.options, creates);
    return this.oneAtATime(kinds[0] as string, async () => {
      const seeker = { ...caller, request: { ...caller.request, seeking: true } };
      const found =
        (isSlow(asked.terms) && (await this.findSlowSeat(kinds[0] as string, seeker, call))) ||
        (await this.findSeat(hosted, kinds, seeker, call));
      if (found) return found;
      if (!creates) throw refused("no-free-seat");
      return this.create(hosted, withStrangersClock(hosted, asked, call.options), caller, call);
    });
  }

  /** Answers `joinById`. */
  async byId<Place>(hosted: HostedGame, id: string, call: Call<Place>): Promise<Place> {
    return this.reserve(id, await this.identify(hosted, readJoinOptions(call.options), call), call);
  }

  /** Throws while Redis is out of reach, when no place can be found. */
  checkReachable(): void {
    if (this.cluster?.reachable === false) throw refused("try-again");
  }

  private async identify(hosted: HostedGame, join: JoinOptions, call: Call<unknown>) {
    const { limits, callers } = this.host;
    const { options, context } = call;
    this.checkReachable();
    if (nestsDeeperThan(limits.nesting, options)) {
      throw new RefusedError(pastLimit(limits, "nesting", "The options are nested too deeply"));
    }
    const auth = await authorize(hosted, options, context);
    const request = { ...(await callers.joining(credentialsIn(context), join.name)), join };
    return { sessionId: randomUUID(), request, auth } satisfies Caller;
  }

  private async create<Place>(
    hosted: HostedGame,
    asked: CreateOptions,
    caller: Caller,
    call: Call<Place>,
  ) {
    const { host } = this;
    const order = orderOf(hosted, asked);
    if (asked.terms.start) return this.reserve(await storeWithCode(host, order), caller, call);
    const place = await this.tryReserving(
      (await host.runtime.create(hosted, order)).id,
      caller,
      call,
    );
    if (place) return place;
    throw refused("shutting-down");
  }

  /** Gives nothing if the match's runner closes in the meantime. */
  private async tryReserving<Place>(match: string, caller: Caller, call: Call<Place>) {
    const { sessionId: id, request } = caller;
    const answer = await this.host.runtime.call(match, { type: "reserve", id, request });
    if (answer.refused) throw new RefusedError(answer.refused);
    return call.enter(match, caller);
  }

  private async reserve<Place>(match: string, caller: Caller, call: Call<Place>): Promise<Place> {
    for (
      const end = performance.now() + SEARCH_MS;
      performance.now() < end;
      await sleep(RETRY_MS)
    ) {
      const place = await this.tryReserving(match, caller, call);
      if (place) return place;
    }
    throw refused("try-again");
  }

  /** A slow table waits in the store, whether or not anyone is connected to it. */
  private async findSlowSeat<Place>(kind: string, caller: Caller, call: Call<Place>) {
    const { db } = this.host.store;
    for (const id of await soughtMatches(db, kind, caller.request.user.id, SLOW_TABLES_TRIED)) {
      try {
        return await this.reserve(id, caller, call);
      } catch (error) {
        if (!(error instanceof RefusedError)) throw error;
      }
    }
    return undefined;
  }

  /** Reserves a seat in the first listed match that is of a right kind and accepts the caller. */
  private async findSeat<Place>(
    hosted: HostedGame,
    kinds: string[],
    caller: Caller,
    call: Call<Place>,
  ) {
    const command = { type: "reserve", id: caller.sessionId, request: caller.request } as const;
    const silentProcesses = new Set<string>();
    const name = hosted.game.spec.id;
    for (const listing of await matchMaker.query({ name, private: false, locked: false })) {
      const offered = listing.metadata as (Summary & { kind: string }) | null;
      if (silentProcesses.has(listing.processId) || !kinds.includes(offered?.kind ?? "")) continue;
      const answer = await this.host.runtime.callIfLoaded(listing.roomId, command);
      if (answer === "silent") silentProcesses.add(listing.processId);
      if (!answer || answer === "silent" || answer.refused) continue;
      const place = await call.enter(listing, caller);
      if (place) return place;
    }
    return undefined;
  }

  /** Runs work after all earlier work under the same key, on any process. */
  oneAtATime<T>(key: string, work: () => Promise<T>): Promise<T> {
    const locked = () => this.cluster?.withLock(key, work) ?? work();
    const done = (this.seeking.get(key) ?? Promise.resolve()).then(locked);
    const settled: Promise<unknown> = done
      .catch(() => {})
      .then(() => this.seeking.get(key) === settled && this.seeking.delete(key));
    this.seeking.set(key, settled);
    return done;
  }
}
