import type { SeatStatus } from "../state/classes.ts";
import { announce, type Draft, holderAt, playerAt } from "./draft.ts";

/** How someone takes part in a match, whether or not they are connected. */
type Participation = "watching" | "waiting" | "playing" | "away" | "left";

/** The changes of status that are allowed, in every game. */
const TRANSITIONS: Record<Participation, readonly Participation[]> = {
  watching: ["waiting"],
  waiting: ["playing", "away", "left"],
  playing: ["waiting", "away", "left"],
  away: ["waiting", "playing", "left"],
  left: [],
};

/** Changes a seat's status, and announces `away` or `back`. `left` is stored as `empty`. */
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

/** Clears a user's missed turn and request to sit out, and ends their `away` status. */
export function markPresent(draft: Draft, seat: number): void {
  const holder = holderAt(draft, seat);
  holder.missed = null;
  holder.afterRound = null;
  if (playerAt(draft, seat).status !== "away") return;
  // Restart the clock of an open turn, which may have run out while the user was away.
  if (holder.turn) holder.turn = { ...holder.turn, since: draft.position.time };
  setStatus(draft, seat, holder.inRound ? "playing" : "waiting");
}
