import type { Match } from "../engine/match.ts";
import type { Viewer } from "../state/classes.ts";

/**
 * Whether a viewer's poll is answered before its wait is over. A caller can time that, so the leak
 * check compares it like any field that is sent.
 */
export const isPollReady = (match: Match, viewer: Viewer): boolean =>
  match.state.over ||
  (viewer !== null && match.turn(viewer) !== null && !match.isPlayedByBot(viewer));
