import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { messageFrame } from "../colyseus/frames.ts";
import { LISTING_CHANNEL } from "../colyseus/matchmaker.ts";
import { isSlow } from "../engine/terms.ts";
import type { Featured, Listing, OpenTable } from "../protocol/lobby.ts";
import type { Summary } from "../protocol/routes.ts";
import { storedSummary } from "../replay/summary.ts";
import { same } from "../state/plain.ts";
import { publicMatches, slowTables } from "../store/listings.ts";
import type { Database } from "../store/tables.ts";
import type { MatchRow } from "../store/write.ts";

/** How many live tables of each game are shown, and how many slow ones. `joinOrCreate` finds the rest. */
const MAX_TABLES = 20;
const MAX_FEATURED = 3;
/** We read more than we show, as many may be unloaded or have delayed spectators. */
const FEATURED_LOOKED_AT = 12;
/** Changes are gathered for this long, and then cost one query and one message for each table. */
const BEAT_MS = 250;
/** Everything is read again now and then, as a dead process or an ended match publishes nothing. */
const BEATS_PER_SWEEP = 12;

function listingOf({ id, game, status, createdAt, terms, seats, free, result }: Summary): Listing {
  return { id, game, status, createdAt, terms, seats, free, result };
}

const newestFirst = (one: Listing, other: Listing) => other.createdAt - one.createdAt;

/** A match with delayed spectators is left out: the list that it is in would tell if it is over. */
function featuredOf(row: MatchRow): Listing[] {
  try {
    const summary: Summary = JSON.parse(row.summary);
    const unloaded = row.status === "playing" && row.host === null;
    return unloaded || summary.spectatorDelay !== 0 ? [] : [listingOf(summary)];
  } catch {
    return [];
  }
}

/**
 * What the lobby shows. It is kept up to date while it has readers, and costs nothing while it has
 * none. Each message is encoded once, however many are sent it.
 */
export class Board {
  private readonly lists = new Map<string | undefined, Uint8Array>();
  private tables = new Map<string, OpenTable>();
  private featured: Featured = { playing: [], over: [] };
  private timer: NodeJS.Timeout | undefined;
  private reading: Promise<void> | undefined;
  private first: Promise<void> | undefined;
  private stale = false;
  private beats = 0;
  /** The message `featured`, as it stands. */
  featuredFrame = messageFrame("featured", this.featured);

  constructor(
    private readonly db: Database,
    private readonly log: Logger,
    private readonly games: readonly string[],
    /** Sends a change, with the game that it is about, unless it is for everyone. */
    private readonly tell: (frame: Uint8Array, game?: string) => void,
  ) {}

  /** The message `rooms`, for one game or for all. */
  list(game: string | undefined): Uint8Array {
    const tables = () => [...this.tables.values()].filter(({ name }) => !game || name === game);
    const frame = this.lists.get(game) ?? messageFrame("rooms", tables());
    this.lists.set(game, frame);
    return frame;
  }

  /** Starts, unless it has started. Resolves once the board has been read. */
  start(): Promise<void> {
    if (this.first) return this.first;
    this.timer = setInterval(() => this.beat(), BEAT_MS).unref();
    void this.attempt(() => matchMaker.presence.subscribe(LISTING_CHANNEL, this.heard));
    this.first = this.read(true);
    return this.first;
  }

  stop(): void {
    if (!this.first) return;
    this.first = undefined;
    clearInterval(this.timer);
    void this.attempt(() => matchMaker.presence.unsubscribe(LISTING_CHANNEL, this.heard));
  }

  private readonly heard = () => {
    this.stale = true;
  };

  private beat(): void {
    if (this.reading) return;
    const sweep = ++this.beats % BEATS_PER_SWEEP === 0;
    if (sweep || this.stale) void this.read(sweep);
  }

  private read(all: boolean): Promise<void> {
    this.reading ??= this.attempt(async () => {
      this.stale = false;
      await this.readTables();
      if (all) await this.readFeatured();
    }).finally(() => {
      this.reading = undefined;
    });
    return this.reading;
  }

  /** With Redis or the store away, the lobby shows what it last knew. */
  private async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (err) {
      this.log.warn({ err }, "The lobby could not be brought up to date");
    }
  }

  /** Reads the live tables from Colyseus's listings and the slow ones from the store, and tells what has changed. */
  private async readTables(): Promise<void> {
    const listed = await matchMaker.query({ private: false });
    const before = this.tables;
    const open: OpenTable[] = [];
    for (const game of this.games) {
      const live = listed
        .filter(({ name, metadata }) => name === game && metadata?.private === false)
        .map(({ metadata }) => listingOf(metadata as Summary))
        .filter(({ terms }) => !isSlow(terms))
        .sort(newestFirst);
      const slow = (await slowTables(this.db, game, MAX_TABLES)).map(storedSummary).map(listingOf);
      for (const metadata of [...live.slice(0, MAX_TABLES), ...slow]) {
        open.push({ roomId: metadata.id, name: game, metadata });
      }
    }
    this.tables = new Map(open.map((table) => [table.roomId, table]));
    const gone = [...before.values()].filter(({ roomId }) => !this.tables.has(roomId));
    const changed = open.filter((table) => !same(table, before.get(table.roomId)));
    if (gone.length + changed.length > 0) this.lists.clear();
    for (const { roomId, name } of gone) this.tell(messageFrame("-", roomId), name);
    for (const table of changed) this.tell(messageFrame("+", [table.roomId, table]), table.name);
  }

  /** Reads the matches to watch and to replay from the store, and tells them if they have changed. */
  private async readFeatured(): Promise<void> {
    const featured = { playing: await this.newest("playing"), over: await this.newest("over") };
    if (same(featured, this.featured)) return;
    this.featured = featured;
    this.featuredFrame = messageFrame("featured", featured);
    this.tell(this.featuredFrame);
  }

  private async newest(status: "playing" | "over"): Promise<Listing[]> {
    const found: Listing[] = [];
    // One at a time, so that commits get their turn at the store in between.
    for (const game of this.games) {
      const rows = await publicMatches(this.db, game, [status], { limit: FEATURED_LOOKED_AT });
      found.push(...rows.flatMap(featuredOf).slice(0, MAX_FEATURED));
    }
    return found.sort(newestFirst);
  }
}
