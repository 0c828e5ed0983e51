// The matches in which this guest owes a move, for the tab's title and the way to the next one.
import type { OwnMatch } from "facedown/client";
import { useEffect } from "preact/hooks";
import { owesMove } from "../lobby/standing.ts";
import { usePolled } from "./polling.ts";
import { signal } from "./signal.ts";

const OWN_MATCHES = "/me/matches?limit=50";
const BACKGROUND_MS = 30_000;

/** The matches that wait for this guest, the most urgent first. */
export const waitingTurns = signal<OwnMatch[]>([]);

/** This guest's matches, the most urgent first. While the server is away they stay as they were. */
export function useOwnMatches(ms?: number, evenHidden = false): OwnMatch[] {
  const { value } = usePolled<OwnMatch[]>(OWN_MATCHES, ms, evenHidden);
  useEffect(() => {
    if (value) waitingTurns.set(value.filter(owesMove));
  }, [value]);
  return value ?? [];
}

/** Keeps `waitingTurns` fresh on any screen, also while the tab is in the background. */
export function TurnWatcher() {
  useOwnMatches(BACKGROUND_MS, true);
  return null;
}
