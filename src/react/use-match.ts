import { useEffect, useMemo, useSyncExternalStore } from "react";
import type { Client, GameName, JoinOptions } from "../client/client.ts";
import type { Spec } from "../engine/spec.ts";
import { type MatchView, sharedMatch } from "./shared-match.ts";
import { type GuardOptions, usePressGuard } from "./use-press-guard.ts";

/** How `useMatch` joins. Only a change of `watch` makes it join anew. */
export interface MatchOptions extends JoinOptions, GuardOptions {}

/**
 * Stays in a match while the component is mounted, and renders it again at each change. Components
 * that show the same match share one connection, which closes a second after the last of them
 * unmounts. A join is tried again until the server answers. It takes a free seat if there is one,
 * so where a seat costs chips, pass `{ watch: true }` until the player has agreed.
 */
export function useMatch<S extends Spec>(
  client: Client,
  game: GameName<S>,
  id: string,
  options: MatchOptions = {},
): MatchView<S> {
  const { guardPresses, ...joining } = options;
  const { watch } = joining;
  const match = useMemo(() => sharedMatch(client, game, id, watch), [client, game, id, watch]);
  usePressGuard({ guardPresses });
  useEffect(() => match.addOptions(joining));
  return useSyncExternalStore(match.subscribe, match.view, match.view);
}
