import type { Step } from "../../engine/advance.ts";
import type { Match } from "../../engine/match.ts";
import type { Viewer } from "../../state/classes.ts";
import { type Difference, difference, show } from "../checks/difference.ts";

/** All that a viewer is sent after a step, as JSON. `match` must be at the end of that step. */
export function received(match: Match, step: Step, viewer: Viewer): string {
  const { stage, resumeAt, time } = match.position;
  const { waiting } = match;
  const turn = viewer === null ? null : match.turn(viewer);
  return JSON.stringify({
    view: match.sentView(viewer),
    events: match.events(step, viewer),
    offers: turn?.offers ?? [],
    waiting,
    turn: turn && { id: turn.id, deadline: turn.deadline, optional: turn.optional },
    deadlines: waiting.map((seat) => match.turn(seat)?.deadline),
    chosen: viewer === null ? null : match.chosen(viewer),
    actions: viewer === null ? [] : match.actions(viewer),
    channels:
      viewer !== null && match.game.definition.chat
        ? { speak: match.channels(viewer), hear: match.channels(viewer, "hear") }
        : undefined,
    payments: step.payments.filter(({ seat }) => seat === viewer),
    pause: stage === "paused" ? resumeAt - time : null,
  });
}

/** Where two JSON texts differ. The order of keys counts, because a client can see it. */
export function jsonDifference(one: string, other: string, path = ""): Difference | undefined {
  if (one === other) return undefined;
  const found = difference(JSON.parse(one), JSON.parse(other), path);
  if (found) return found;
  let at = 0;
  while (one[at] === other[at]) at++;
  const from = one.lastIndexOf('"', at - 1);
  return { path: "the order of keys", one: show(one.slice(from)), other: show(other.slice(from)) };
}
