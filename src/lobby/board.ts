import { matchMaker } from "@colyseus/core";
import { messageFrame } from "../colyseus/frames.ts";
import type { Featured, Listing, OpenTable } from "../protocol/lobby.ts";
import type { Summary } from "../protocol/routes.ts";
import { same } from "../state/plain.ts";
import { publicMatches } from "../store/listings.ts";
import type { Database } from "../store/tables.ts";
import type { MatchRow } from "../store/write.ts";

/** How many are shown of each game. `joinOrCreate` finds the rest. */
const MOST_TABLES = 20;
const MOST_FEATURED = 3;
/** We read more than we show, as many may be unloaded or have delayed spectators. */
const FEATURED_LOOKED_AT = 12;

/** A message, with the game that it is about, unless it is for everyone. */
export interface Notice {
  game?: string;
  frame: Uint8Array;
}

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

/** What the lobby shows. Each message is encoded once, however many are sent it. */
export class Board {
  private readonly lists = new Map<string | undefined, Uint8Array>();
  private tables = new Map<string, OpenTable>();
  private featured: Featured = { playing: [], over: [] };
  /** The message `featured`, as it stands. */
  featuredFrame = messageFrame("featured", this.featured);

  constructor(
    private readonly db: Database,
    private readonly games: readonly string[],
  ) {}

  /** The message `rooms`, for one game or for all. */
  list(game: string | undefined): Uint8Array {
    const tables = () => [...this.tables.values()].filter(({ name }) => !game || name === game);
    const frame = this.lists.get(game) ?? messageFrame("rooms", tables());
    this.lists.set(game, frame);
    return frame;
  }

  /** Reads the open tables from Colyseus's listings, and gives what has changed. */
  async readTables(): Promise<Notice[]> {
    const listed = await matchMaker.query({ private: false });
    const before = this.tables;
    const open = this.games.flatMap((game) =>
      listed
        .filter(({ name, metadata }) => name === game && metadata?.private === false)
        .map(({ metadata }) => metadata as Summary)
        .sort(newestFirst)
        .slice(0, MOST_TABLES),
    );

    const entries = open
      .map(listingOf)
      .map(
        (metadata) =>
          [metadata.id, { roomId: metadata.id, name: metadata.game, metadata }] as const,
      );
    this.tables = new Map(entries);
    const gone = [...before.values()].filter(({ roomId }) => !this.tables.has(roomId));
    const changed = entries.filter(([id, table]) => !same(table, before.get(id)));
    if (gone.length + changed.length > 0) this.lists.clear();
    return [
      ...gone.map(({ name, roomId }) => ({ game: name, frame: messageFrame("-", roomId) })),
      ...changed.map((entry) => ({ game: entry[1].name, frame: messageFrame("+", entry) })),
    ];
  }

  /** Reads the matches to watch and to replay from the store, and gives them if they have changed. */
  async readFeatured(): Promise<Notice[]> {
    const featured = { playing: await this.newest("playing"), over: await this.newest("over") };
    if (same(featured, this.featured)) return [];
    this.featured = featured;
    this.featuredFrame = messageFrame("featured", featured);
    return [{ frame: this.featuredFrame }];
  }

  private async newest(status: "playing" | "over"): Promise<Listing[]> {
    const found: Listing[] = [];
    // One at a time, so that commits get their turn at the store in between.
    for (const game of this.games) {
      const rows = await publicMatches(this.db, game, [status], { limit: FEATURED_LOOKED_AT });
      found.push(...rows.flatMap(featuredOf).slice(0, MOST_FEATURED));
    }
    return found.sort(newestFirst);
  }
}
