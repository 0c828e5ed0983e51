// A game that reveals things must have a secret. If none was found, this looks for the field or the
// move that the reveals depend on, so that the failure can say what to hide and declare.

import type { Position } from "../../engine/position.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { same } from "../../state/plain.ts";
import type { Finding } from "../checks/report.ts";
import type { Frame } from "../checks/trace.ts";
import type { Pair } from "./pair.ts";
import type { PairEntry } from "./point.ts";
import { jsonDifference, received } from "./received.ts";
import type { Secret } from "./secrets.ts";

const MAX_CANDIDATES = 30;
const MAX_TRIES = 4;

/** Whether a change makes a later step of the recorded match reveal something else. */
function changesReveals({ trace }: Pair, { step }: Frame, twin: Position): boolean {
  const match = trace.at(twin);
  for (const later of trace.frames.slice(step.step)) {
    const other = match.apply(later.entry.input, later.entry);
    if (isRefusal(other)) return false;
    if (!same(other.reveals, later.step.reveals)) return true;
  }
  return false;
}

/** Where a spectator sees a change at once, if later reveals depend on what was changed. */
function seenAt(pair: Pair, frame: Frame, entry: PairEntry): string | undefined {
  const twin = pair.next(pair.start(frame.before), entry)?.twin;
  try {
    if (!twin || !changesReveals(pair, frame, twin)) return undefined;
  } catch {
    // The rules may throw on a value that they never give a field themselves.
    return undefined;
  }
  const step = pair.at(frame.before).apply(entry.twinInput ?? entry.input, entry);
  if (isRefusal(step)) return undefined;
  const real = received(pair.at(frame.after), frame.step, null);
  return jsonDifference(real, received(pair.at(twin), step, null))?.path;
}

/** The failure for rules that reveal things although nothing is secret. */
export function undeclaredSecret(pair: Pair, candidates: readonly Secret[]): Finding {
  const start = "The rules call reveal, but no secret was found, so nothing was tested.";
  const orNone =
    "If the game has no secrets, declare noSecrets: true. " +
    "Give these options to checkGame, or as `static checks` on the room class";
  const chance = pair.trace.chance("undeclared");
  for (const { frame, undeclared, change } of candidates.slice(0, MAX_CANDIDATES)) {
    for (let tries = 0; undeclared && tries < MAX_TRIES; tries++) {
      const entry = change(chance, null);
      const path = entry && seenAt(pair, frame, entry);
      if (!path) continue;
      const { option, name } = undeclared;
      const message =
        `${start} What they reveal depends on "${name}", which everyone is sent at ${path}. If ` +
        `that is a secret, hide it, and declare ${option}: ["${name}"]. ${orNone}`;
      return { check: "leaks", message, step: 0, viewer: null, path };
    }
  }
  const message =
    `${start} Declare the moves that are secret in secretMoves, or the ` +
    `fields that hold a secret which does not come from chance in fixedSecrets. ${orNone}`;
  return { check: "leaks", message, step: 0 };
}
