import type { Room } from "@colyseus/sdk";
import type { Featured, Listing, OpenTable } from "../protocol/lobby.ts";
import { backOff } from "./back-off.ts";
import type { Client } from "./client.ts";
import { discard } from "./rejoin.ts";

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

/** Tells a listener of one game's tables, and joins again whenever it is cut off. Returns how to stop. */
export function watchLobby(client: Client, game: string, listener: (news: LobbyNews) => void) {
  let news = NO_NEWS;
  let room: Room | undefined;
  let stopped = false;
  const tell = (change: Partial<LobbyNews>) => {
    news = { ...news, ...change };
    if (!stopped) listener(news);
  };
  const others = (id: string) => news.tables.filter((table) => table.id !== id);
  const ofGame = (listings: Listing[]) => listings.filter((listing) => listing.game === game);

  /** Resolves when the connection is lost. */
  function listen(joined: Room): Promise<unknown> {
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
    return new Promise((lost) => joined.onLeave(lost));
  }

  void (async () => {
    for (let wait = FIRST_RETRY_MS; !stopped; wait = Math.min(2 * wait, MAX_RETRY_MS)) {
      const joining = client.colyseus.joinOrCreate("lobby", { filter: { name: game } });
      room = await joining.catch(() => undefined);
      if (stopped) return room && discard(room);
      if (room) {
        await listen(room);
        wait = FIRST_RETRY_MS;
      }
      tell({ status: "reconnecting", tables: [] });
      await backOff(wait);
    }
  })();
  return (): void => {
    stopped = true;
    if (room) discard(room);
  };
}
