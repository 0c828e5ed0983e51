import type { Room } from "@colyseus/sdk";
import type { Featured, Listing, OpenTable } from "../protocol/lobby.ts";
import { backOff } from "./back-off.ts";
import type { Client } from "./client.ts";
import { discard } from "./rejoin.ts";
import { watchSilence } from "./silence.ts";

/** The lobby, as it was last heard of. */
export interface LobbyNews extends Featured {
  status: "joining" | "connected" | "reconnecting";
  /** The public matches that have a free seat. There are none while the server is away. */
  tables: Listing[];
}

/** The lobby before anything has been heard of it. */
export const NO_NEWS: LobbyNews = { status: "joining", tables: [], playing: [], over: [] };

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 10_000;

/**
 * Tells a listener of one game's tables, or with null of every game's, and joins again whenever it is
 * cut off. Returns how to stop.
 */
export function watchLobby(
  client: Client,
  game: string | null,
  listener: (news: LobbyNews) => void,
) {
  let news = NO_NEWS;
  let leave: (() => void) | undefined;
  const stopping = new AbortController();
  const { signal } = stopping;
  const tell = (change: Partial<LobbyNews>) => {
    news = { ...news, ...change };
    if (!signal.aborted) listener(news);
  };
  const others = (id: string) => news.tables.filter((table) => table.id !== id);
  const ofGame = (listings: Listing[]) =>
    listings.filter((listing) => game === null || listing.game === game);

  /** Resolves when the connection is lost or left. */
  async function listen(joined: Room): Promise<void> {
    joined.reconnection.enabled = false;
    joined.onMessage("rooms", (all: OpenTable[]) =>
      tell({ status: "connected", tables: all.map(({ metadata }) => metadata) }),
    );
    joined.onMessage("+", ([id, open]: [string, OpenTable]) =>
      tell({ tables: [...others(id), open.metadata] }),
    );
    joined.onMessage("-", (id: string) => tell({ tables: others(id) }));
    joined.onMessage("featured", ({ playing, over }: Featured) =>
      tell({ playing: ofGame(playing), over: ofGame(over) }),
    );
    const silence = watchSilence(joined, () => leave?.());
    await new Promise<void>((ended) => {
      leave = ended;
      joined.onLeave(() => ended());
    });
    silence.stop();
    discard(joined);
    joined.connection.close();
  }

  void (async () => {
    for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(2 * wait, MAX_RETRY_MS)) {
      const joining = client.colyseus.joinOrCreate("lobby", { filter: game && { name: game } });
      const room = await joining.catch(() => undefined);
      if (signal.aborted) return room && discard(room);
      if (room) {
        await listen(room);
        wait = FIRST_RETRY_MS;
      }
      tell({ status: "reconnecting", tables: [] });
      await backOff(wait, signal);
    }
  })();
  return (): void => {
    stopping.abort();
    leave?.();
  };
}
