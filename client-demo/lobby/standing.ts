// How a match stands for the guest who sits in it.
import type { OwnMatch } from "facedown/client";
import { listOf } from "../pieces/words.ts";
import { timeText } from "../wallet/wording.ts";

/** Whether the others are waiting for this guest to move. */
export const owesMove = (match: OwnMatch): boolean =>
  match.yourTurn && !match.held && !match.paused && !match.optional;

/** The badge and the notes of an unfinished match under "Your matches". */
export function standingOf(match: OwnMatch): { badge: string; lit?: boolean; notes?: string[] } {
  const { status, waiting, seats, deadline } = match;
  if (match.held) return { badge: "On hold", notes: ["Its clocks are stopped"] };
  if (match.paused) return { badge: "Paused", notes: ["Its clocks are stopped"] };
  if (owesMove(match)) {
    const notes = deadline ? [`Move by ${timeText(deadline)}`] : [];
    return { badge: "Your turn", lit: true, notes };
  }
  if (match.optional) {
    return { badge: "You may answer", notes: deadline ? [`Until ${timeText(deadline)}`] : [] };
  }
  if (status === "waiting") return { badge: "Not started", notes: ["Waiting for players"] };
  const names = listOf(waiting.map((seat) => String(seats[seat]?.name)));
  return names ? { badge: "Their turn", notes: [`Waiting for ${names}`] } : { badge: "Under way" };
}
