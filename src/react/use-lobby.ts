import { useEffect, useRef, useState } from "react";
import { type Client, type CreateOptions, type GameName, idOf } from "../client/client.ts";
import { type LobbyNews, NO_NEWS, watchLobby } from "../client/lobby.ts";
import type { Spec } from "../engine/spec.ts";
import { type Problem, problemOf, sharedMatch } from "./shared-match.ts";
import { type GuardOptions, usePressGuard } from "./use-press-guard.ts";

/** A game's lobby as `useLobby` gives it. */
export interface Lobby<S extends Spec = Spec> extends LobbyNews {
  /** Makes a match, and resolves to its id for `useMatch`. It gives nothing if it fails or is `busy`. */
  create(options?: CreateOptions<S>): Promise<string | undefined>;
  /** As `create`, but takes a free seat if some match has the same terms. */
  joinOrCreate(options?: CreateOptions<S>): Promise<string | undefined>;
  /** Whether one of those is on its way. */
  busy: boolean;
  /** Why the last of them failed. */
  problem: Problem | undefined;
}

/** Follows a game's open tables while the component is mounted, and starts matches. */
export function useLobby<S extends Spec>(
  client: Client,
  game: GameName<S>,
  options: GuardOptions = {},
): Lobby<S> {
  const id = idOf(game);
  const [news, setNews] = useState(NO_NEWS);
  const [progress, setProgress] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  // State changes only at the next render, which a second click need not wait for.
  const entering = useRef(false);
  usePressGuard(options);
  useEffect(() => {
    setNews(NO_NEWS);
    return watchLobby(client, id, setNews);
  }, [client, id]);

  const enter = (method: "create" | "joinOrCreate") => async (terms?: CreateOptions<S>) => {
    if (entering.current) return undefined;
    entering.current = true;
    setProgress({ busy: true });
    try {
      const session = await client[method](game, terms);
      sharedMatch(client, game, session.id, terms?.watch).adopt(session);
      setProgress({ busy: false });
      return session.id;
    } catch (error) {
      setProgress({ busy: false, problem: problemOf(error) });
      return undefined;
    } finally {
      entering.current = false;
    }
  };
  const { busy, problem } = progress;
  return { ...news, busy, problem, create: enter("create"), joinOrCreate: enter("joinOrCreate") };
}
