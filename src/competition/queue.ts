import { EventEmitter, once } from "node:events";
import { seededChance } from "../engine/chance.ts";
import type { Terms } from "../engine/terms.ts";
import type { Queue } from "../matchmaking/rated.ts";
import { repeat } from "../process/clock.ts";
import { BEAT_MS } from "../process/heartbeat.ts";
import type { Services } from "../process/services.ts";
import type { Ticket } from "../protocol/competition.ts";
import { refused } from "../protocol/errors.ts";
import { storeMatch } from "../runner/creation.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { balanceOf } from "../store/accounts.ts";
import { isUnfinished } from "../store/listings.ts";
import { frequentOpponents, ratingsIn } from "../store/ratings.ts";
import type { Store } from "../store/store.ts";
import * as tickets from "../store/tickets.ts";
import { groupBySkill } from "./grouping.ts";
import { NEW_MU } from "./ratings.ts";
import { checkNotBanned, transact } from "./transaction.ts";

/** The longest that one request waits. Proxies often give up after a minute. */
export const MAX_WAIT_SECONDS = 50;
/** A ticket lapses this long after its user last asked. A request that waits renews it. */
const TICKET_MS = { lasts: 10_000, renewed: 4000 };
/** The same two users are not paired more often than this, so that one cannot feed the other wins. */
const MEETINGS = { times: 3, withinMs: 86_400_000 };
/** These keep one beat's transaction short. Whoever is left over comes first in the next. */
const PER_BEAT = { tickets: 2000, tables: 200 };

const keyOf = (game: string, user: string) => `${game} ${user}`;

function describe(row: tickets.TicketRow | undefined): Ticket {
  return { status: row ? (row.match ? "paired" : "waiting") : "out", match: row?.match ?? null };
}

/** Each game's rated queue. Tickets are in the store, so any process can pair anyone. */
export class RatedQueue implements Queue {
  private readonly services: Services;
  /** After each beat it tells the waiting requests which tickets are known to be still unpaired. */
  private readonly beats = new EventEmitter().setMaxListeners(0);
  private stopped = false;
  /**
   * Whether the next beat reads the tickets. Each waiting user keeps asking some process, so the
   * others need not look, and a server where nobody queues looks only once, as it starts.
   */
  private inUse = true;

  constructor(
    private readonly runtime: Runtime,
    /** By the id of each game that has a queue. */
    readonly terms: ReadonlyMap<string, Terms>,
  ) {
    this.services = runtime.services;
  }

  /** Pairs those who wait, every second. Returns how to stop. */
  start(): () => Promise<void> {
    const { clock, log } = this.services;
    const stop = repeat(clock, BEAT_MS, async () => {
      const unpaired = await this.beat().catch((err) => {
        this.inUse = true;
        log.warn({ err }, "The rated queue failed");
      });
      this.beats.emit("beat", new Set(unpaired ?? []));
    });
    return () => {
      this.stopped = true;
      this.beats.emit("beat", new Set());
      return stop();
    };
  }

  /** Gives a user a ticket, unless they have one that waits, or whose match is unfinished. */
  async enter({ game }: HostedGame, user: string): Promise<Ticket> {
    const { heartbeat, clock } = this.services;
    const { id } = game.spec;
    const terms = this.terms.get(id);
    if (!terms) throw refused("not-rated", { game: id });
    const ticket = await transact(this.services, async (store) => {
      const { db } = store;
      const held = await this.renew(store, id, user);
      if (held) return describe(held);
      await checkNotBanned(db, user);
      const needed = game.definition.stake?.(terms.rules) ?? 0;
      const balance = await balanceOf(store, user);
      if (needed > balance) throw refused("not-enough-chips", { needed, balance });
      const mu = (await ratingsIn(db, id, [user])).get(user)?.mu ?? NEW_MU;
      const lately = { since: clock.now() - MEETINGS.withinMs, times: MEETINGS.times };
      const avoid = JSON.stringify(await frequentOpponents(db, user, id, lately));
      const now = heartbeat.now();
      const row = { user, game: id, mu, avoid, since: now, seen: now, match: null };
      await tickets.putTicket(db, row);
      return describe(row);
    });
    this.inUse = true;
    return ticket;
  }

  /** Keeps a user's ticket alive until it is paired or cancelled, the time is up, or they have `gone`. */
  async wait(game: string, user: string, seconds: number, gone: () => boolean): Promise<Ticket> {
    const { clock, store } = this.services;
    const end = clock.elapsed() + Math.min(seconds, MAX_WAIT_SECONDS) * 1000;
    for (;;) {
      if (this.stopped) throw refused("shutting-down");
      const ticket = describe(await this.renew(store, game, user));
      this.inUse ||= ticket.status === "waiting";
      if (ticket.status !== "waiting" || clock.elapsed() >= end) return ticket;
      const renewAt = Math.min(end, clock.elapsed() + TICKET_MS.renewed);
      for (let unchanged = true; unchanged && !this.stopped && clock.elapsed() < renewAt; ) {
        const [unpaired] = await once(this.beats, "beat");
        if (gone()) return ticket;
        unchanged = unpaired.has(keyOf(game, user));
      }
    }
  }

  /** Takes a user out of the queue. If they have been paired already, gives that ticket instead. */
  cancel(game: string, user: string): Promise<Ticket> {
    return transact(this.services, async (store) => {
      const held = await this.renew(store, game, user);
      if (held?.match) return describe(held);
      await tickets.dropTickets(store.db, { user, game });
      return describe(undefined);
    });
  }

  async find(hosted: HostedGame, user: string, gone: () => boolean): Promise<string> {
    const { id } = hosted.game.spec;
    await this.enter(hosted, user);
    const waited = await this.wait(id, user, MAX_WAIT_SECONDS, gone);
    const { match } = waited.status === "waiting" ? await this.cancel(id, user) : waited;
    if (!match) throw refused("no-opponent");
    return match;
  }

  /** A user's ticket. One whose match is over counts as gone, though its result may be on its way. */
  private async renew(store: Store, game: string, user: string) {
    const row = await tickets.renewTicket(store.db, user, game, this.services.heartbeat.now());
    if (!row?.match) return row;
    const match = await store.match(row.match);
    return match && isUnfinished(match) ? row : undefined;
  }

  /** Reads who waits, and works out which tables they would fill. */
  private async survey({ db }: Store) {
    const now = this.services.heartbeat.now();
    const rows = await tickets.waitingTickets(db, [...this.terms.keys()], PER_BEAT.tickets);
    const staleBefore = now - TICKET_MS.lasts;
    const fresh = rows.filter(({ seen }) => seen >= staleBefore);
    const tables = [...this.terms].flatMap(([game, terms]) => {
      const seekers = fresh
        .filter((row) => row.game === game)
        .map((row) => ({ ...row, avoid: JSON.parse(row.avoid) }));
      return groupBySkill(seekers, terms.seats, now)
        .slice(0, PER_BEAT.tables)
        .map((table) => ({ game, terms, users: table.map(({ user }) => user) }));
    });
    return {
      fresh,
      tables,
      staleBefore,
      idle: tables.length === 0 && fresh.length === rows.length,
    };
  }

  /** Makes the matches that are due. Gives the keys of the tickets that still wait. */
  private async beat(): Promise<string[]> {
    if (this.terms.size === 0 || !this.inUse) return [];
    this.inUse = false;
    let survey = await this.survey(this.services.store);
    // Most beats have nothing to write, and take no lock.
    if (!survey.idle) survey = await transact(this.services, (store) => this.pair(store));
    this.inUse ||= survey.fresh.length > 0;
    const paired = new Set(
      survey.tables.flatMap(({ game, users }) => users.map((user) => keyOf(game, user))),
    );
    return survey.fresh
      .map(({ game, user }) => keyOf(game, user))
      .filter((key) => !paired.has(key));
  }

  private async pair(store: Store) {
    const survey = await this.survey(store);
    const chance = seededChance();
    await tickets.dropStaleTickets(store.db, survey.staleBefore);
    for (const { game: id, terms, users } of survey.tables) {
      const { game } = this.runtime.games.get(id) as HostedGame;
      const named = { users: chance.shuffle(users), only: true };
      const order = { game, terms, hosting: { private: false, spectatorDelay: 0 }, named };
      const match = (await storeMatch(this.services, order, store.db)) as string;
      await tickets.pairTickets(store.db, users, id, match);
    }
    return survey;
  }
}
