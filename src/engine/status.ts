import type { SeatStatus } from "../state/classes.ts";
import { announce, type Draft, holderAt, playerAt } from "./draft.ts";

/** Where someone stands with a match. Being connected is a separate fact. */
type Participation = "watching" | "waiting" | "playing" | "away" | "left";

/** The one table of transitions that serves every game. */
const TRANSITIONS: Record<Participation, readonly Participation[]> = {
  watching: ["waiting"],
  waiting: ["playing", "away", "left"],
  playing: ["waiting", "away", "left"],
  away: ["waiting", "playing", "left"],
  left: [],
};

/** Moves a seat's holder on. A seat that nobody holds, or that was just left, shows `empty`. */
export function setStatus(
  draft: Draft,
  seat: number,
  to: Exclude<Participation, "watching">,
): void {
  const player = playerAt(draft, seat);
  const from = player.status === "empty" ? "watching" : player.status;
  if (from === to) return;
  if (!TRANSITIONS[from].includes(to)) throw new Error(`Seat ${seat} cannot go ${from} to ${to}`);
  player.status = to === "left" ? "empty" : (to satisfies SeatStatus);
  if (to === "away") {
    holderAt(draft, seat).awaySince = draft.position.time;
    announce(draft, "away", { seat });
  } else if (from === "away" && to !== "left") {
    announce(draft, "back", { seat });
  }
}

/** Gives a seat back to someone who was away. */
export function comeBack(draft: Draft, seat: number): void {
  const holder = holderAt(draft, seat);
  holder.missed = null;
  holder.afterRound = null;
  if (playerAt(draft, seat).status !== "away") return;
  // The stand-in may have been about to move, and the clock has long run out.
  if (holder.turn) holder.turn = { ...holder.turn, since: draft.position.time };
  setStatus(draft, seat, holder.inRound ? "playing" : "waiting");
}
