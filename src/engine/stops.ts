import {
  announce,
  type Draft,
  heldSeats,
  holderAt,
  isEliminated,
  playerAt,
  type Table,
} from "./draft.ts";
import type { OpenTurn, Position } from "./position.ts";
import { isSlow, UNTIMED_IDLE_SECONDS, usualIdleSeconds } from "./terms.ts";

/** The longest that one agreed pause lasts, so that nobody's chips wait for a player who has gone. */
const MAX_PAUSE_MS = { live: 30 * 60_000, slow: 14 * 86_400_000 };

/** The time since the match was created, including the time that its clocks have stood still. */
export const elapsed = ({ time, stopped = 0 }: Position): number => time + stopped;

/** Moves a position on to the moment of an input. While the clocks are stopped, `time` stays. */
export function passTime(position: Position, now: number): void {
  const passed = Math.max(0, now - elapsed(position));
  if (position.stop) position.stopped = (position.stopped ?? 0) + passed;
  else position.time += passed;
}

/** The users who have a say in a pause. One who is knocked out may have gone, and never times out. */
export const voters = (table: Table): number[] =>
  heldSeats(table, (it) => it.user !== null && !it.resigned && it.afterRound !== "leave").filter(
    (seat) => playerAt(table, seat).status !== "away" && !isEliminated(table, seat),
  );

function stopClocks(draft: Draft, why: "agreed" | "absent", ms: number): void {
  draft.position.stop = { why, until: elapsed(draft.position) + ms };
  announce(draft, "clocksStopped", {});
}

/** Ends a stop, and drops every vote for one. */
export function startClocks(draft: Draft): void {
  draft.position.stop = undefined;
  dropVotes(draft);
  announce(draft, "clocksStarted", {});
}

/** Drops every vote for a pause. */
export function dropVotes({ position }: Draft): void {
  for (const holder of position.holders) if (holder?.wantsPause) holder.wantsPause = false;
}

/** Records a user's vote for or against a pause. */
export function voteOnPause(draft: Draft, seat: number, pause: boolean): void {
  holderAt(draft, seat).wantsPause = pause;
  announce(draft, "pauseVoted", { seat, pause });
}

/** After any input: stops the clocks if all who are left want that, and starts them if none does. */
export function reviewStop(draft: Draft): void {
  const { stop, holders, state } = draft.position;
  if (state.over || (!stop && !holders.some((holder) => holder?.wantsPause))) return;
  const votes = voters(draft).map((seat) => stop?.why === "absent" || holders[seat]?.wantsPause);
  if (stop && !votes.some(Boolean)) startClocks(draft);
  // Someone who is leaving has no vote, and must not wait for their chips through pause after pause.
  const leaving = holders.some((holder) => holder?.afterRound === "leave");
  if (!stop && !leaving && votes.length > 0 && votes.every(Boolean)) {
    stopClocks(draft, "agreed", MAX_PAUSE_MS[isSlow(draft.terms) ? "slow" : "live"]);
  }
}

/** The seat of a match's only user, if the others are bots and the clocks may wait for that user. */
export function loneUser(table: Table): number | undefined {
  const { position, terms } = table;
  const [seat, ...others] = heldSeats(table, ({ user }) => user !== null);
  const mayWait = terms.turnSeconds > 0 && position.waitedFor !== position.heardAt;
  const playing = seat !== undefined && voters(table).includes(seat);
  return mayWait && playing && others.length === 0 && !terms.rated ? seat : undefined;
}

/** Stops the clocks until the only user is back, who then gets the whole of their turn again. */
export function waitForUser(draft: Draft, seat: number): void {
  const { position, terms } = draft;
  const holder = holderAt(draft, seat);
  const afresh = (turn: OpenTurn | null) =>
    turn && { ...turn, since: position.time, warnedAt: undefined };
  holder.turn = afresh(holder.turn);
  // A take-back restores the earlier turn's clock, which has run out too.
  if (position.undo?.seat === seat) {
    const earlier = position.undo.earlier.map((it) => ({ ...it, turn: afresh(it.turn) }));
    position.undo = { seat, earlier };
  }
  position.waitedFor = position.heardAt;
  const named = terms.idleSeconds !== usualIdleSeconds(terms.turnSeconds, terms.bankSeconds);
  stopClocks(draft, "absent", (named ? terms.idleSeconds : UNTIMED_IDLE_SECONDS) * 1000);
}
