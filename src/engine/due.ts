import { heldSeats, holderAt, playerAt, readingOf, type Table } from "./draft.ts";
import type { Input } from "./input.ts";
import { deadlineOf } from "./turns.ts";

/** A scheduled input, such as a time-out. The host applies it when match time reaches `time`. */
export interface ScheduledInput {
  time: number;
  input: Input;
}

/** The inputs that are scheduled for a match if no player acts, soonest first. */
export function scheduledInputs(table: Table): ScheduledInput[] {
  const { game, terms, position } = table;
  if (position.state.over) return [];
  const { joining } = game.spec;
  const idle = terms.idleSeconds * 1000;
  const due: ScheduledInput[] = [];
  if (position.botsOwed > 0) due.push({ time: position.time, input: { type: "bots" } });
  if (joining !== "before-start" && position.nextVersion < game.version) {
    due.push({ time: position.time, input: { type: "upgrade", version: game.version } });
  }
  if (position.stage === "paused") due.push({ time: position.resumeAt, input: { type: "resume" } });
  const alarm = position.stage === "idle" ? null : game.definition.alarm?.at(readingOf(table));
  if (typeof alarm === "number") due.push({ time: Math.ceil(alarm), input: { type: "alarm" } });
  for (const seat of heldSeats(table)) {
    const deadline = deadlineOf(table, seat);
    if (deadline !== null) due.push({ time: deadline, input: { type: "timeout", seat } });
    const { awaySince, afterRound } = holderAt(table, seat);
    const reserved = playerAt(table, seat).status === "away" && afterRound !== "leave";
    if (reserved && joining !== "before-start") {
      due.push({ time: Math.ceil(awaySince + idle), input: { type: "lapse", seat } });
    }
  }
  due.push({ time: Math.ceil(position.heardAt + idle), input: { type: "abandon" } });
  return due.sort((one, other) => one.time - other.time);
}
