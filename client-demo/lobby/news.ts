// What the front page hears: the lobby room's messages, and this user's own matches.
import type { Featured, Listing, OpenTable, OwnMatch } from "facedown/client";
import { useEffect, useState } from "preact/hooks";
import { client } from "../shell/identity.ts";
import { usePolled } from "../shell/polling.ts";

/** The lobby as it was last heard of. */
export interface News extends Featured {
  status: "joining" | "live" | "away";
  tables: Listing[];
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

/** Stays in the lobby room, joining it again whenever it is lost. Returns how to leave. */
function followLobby(change: (how: (news: News) => Partial<News>) => void): () => void {
  let wanted = true;
  let leave = () => {};
  let wait = FIRST_RETRY_MS;

  function retry(): void {
    if (!wanted) return;
    // A table that is shown must be one that can be joined.
    change(() => ({ status: "away", tables: [] }));
    const timer = setTimeout(join, wait * (0.5 + Math.random()));
    wait = Math.min(2 * wait, LONGEST_RETRY_MS);
    leave = () => clearTimeout(timer);
  }

  async function join(): Promise<void> {
    const room = await client.colyseus.joinOrCreate("lobby").catch(retry);
    if (!room) return;
    room.reconnection.enabled = false;
    const without = ({ tables }: News, gone: string) => tables.filter(({ id }) => id !== gone);
    room.onMessage("rooms", (tables: OpenTable[]) => {
      wait = FIRST_RETRY_MS;
      change(() => ({ status: "live", tables: tables.map(({ metadata }) => metadata) }));
    });
    room.onMessage("+", ([id, { metadata }]: [string, OpenTable]) =>
      change((news) => ({ tables: [...without(news, id), metadata] })),
    );
    room.onMessage("-", (id: string) => change((news) => ({ tables: without(news, id) })));
    room.onMessage("featured", (featured: Featured) => change(() => featured));
    room.onLeave(retry);
    leave = () => void room.leave();
    if (!wanted) leave();
  }

  void join();
  return () => {
    wanted = false;
    leave();
  };
}

/** The open tables and featured matches, live. */
export function useNews(): News {
  const [news, setNews] = useState<News>({ status: "joining", tables: [], playing: [], over: [] });
  useEffect(() => followLobby((how) => setNews((last) => ({ ...last, ...how(last) }))), []);
  return news;
}

/** This user's matches. While the server is away they stay as they were, as the tables say so. */
export const useOwnMatches = (): OwnMatch[] =>
  usePolled<OwnMatch[]>("/me/matches?limit=50").value ?? [];
