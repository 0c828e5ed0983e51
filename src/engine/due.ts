import { deadlineOf, isStaked, missedDeadline } from "./deadlines.ts";
import { heldSeats, holderAt, playerAt, readingOf, type Table } from "./draft.ts";
import { keptWaiting, stalling, unopposed } from "./endings.ts";
import type { Input } from "./input.ts";
import { elapsed } from "./stops.ts";

/** A scheduled input, such as a time-out. The host applies it when match time reaches `time`. */
export interface ScheduledInput {
  time: number;
  input: Input;
}

/** Time-outs and bots get this long to finish a round that has chips on it, before any refund. */
const PLAY_OUT_MS = 3_600_000;

/** When an idle match ends. That is never before a deadline that it has announced. */
function abandonment(table: Table, lastDeadline: number): ScheduledInput {
  const { game, terms, position } = table;
  const idle = terms.idleSeconds * 1000;
  const input: Input = { type: "abandon", winners: keptWaiting(table) };
  // Otherwise one player could keep the others waiting, by leaving and sitting down again.
  if (terms.rated && position.state.round === 0) return { time: Math.ceil(idle), input };
  const time = Math.max(position.heardAt + idle, lastDeadline + 1);
  const staked = isStaked(table) && position.state.round > 0;
  const late = staked && terms.turnSeconds === 0 ? stalling(table) : [];
  if (late.length > 0) {
    // This counts from the turn, as an action every so often must not put a forfeit off for ever.
    const since = late.map((seat) => holderAt(table, seat).turn?.since ?? 0);
    return { time: Math.ceil(Math.max(...since) + idle), input };
  }
  const chipsInPlay = staked || (game.definition.buyIn !== undefined && position.roundOpen);
  const playsOut = chipsInPlay && game.spec.turnBased && position.holders.some((it) => it?.user);
  return { time: Math.ceil(time + (playsOut ? PLAY_OUT_MS : 0)), input };
}

/** What falls due as the clocks run, by the time that the rules get. */
function onTheClocks(table: Table): ScheduledInput[] {
  const { game, terms, position } = table;
  const due: ScheduledInput[] = [];
  if (position.stage === "paused") due.push({ time: position.resumeAt, input: { type: "resume" } });
  const alarm = position.stage === "idle" ? null : game.definition.alarm?.at(readingOf(table));
  if (typeof alarm === "number") due.push({ time: Math.ceil(alarm), input: { type: "alarm" } });
  let lastDeadline = 0;
  for (const seat of heldSeats(table)) {
    const deadline = deadlineOf(table, seat);
    if (deadline !== null) due.push({ time: deadline, input: missedDeadline(table, seat) });
    lastDeadline = Math.max(lastDeadline, deadline ?? 0);
    const { awaySince, afterRound } = holderAt(table, seat);
    const reserved = playerAt(table, seat).status === "away" && afterRound !== "leave";
    if (reserved && game.spec.joining !== "before-start") {
      const time = Math.ceil(awaySince + terms.idleSeconds * 1000);
      due.push({ time, input: { type: "lapse", seat } });
    }
  }
  due.push(abandonment(table, lastDeadline));
  return due;
}

/** The inputs that are scheduled for a match if no player acts, soonest first. */
export function scheduledInputs(table: Table): ScheduledInput[] {
  const { game, position } = table;
  const { state, stop, stopped } = position;
  if (state.over) return [];
  const due: ScheduledInput[] = stop
    ? [{ time: stop.until, input: { type: "unpause" } }]
    : onTheClocks(table);
  if (stopped && !stop) for (const each of due) each.time += stopped;
  const time = elapsed(position);
  if (game.spec.joining !== "before-start" && position.nextVersion < game.version) {
    due.unshift({ time, input: { type: "upgrade", version: game.version } });
  }
  // This is an input of its own, because older logs play on from such a position.
  const seat = position.stage === "asking" ? unopposed(table) : undefined;
  if (seat !== undefined) due.unshift({ time, input: { type: "walkover", seat } });
  if (position.botsOwed > 0) due.unshift({ time, input: { type: "bots" } });
  return inOrder(due);
}

/** Sorts some things by their time, soonest first. They mostly are, and then that costs little. */
export function inOrder<Timed extends { time: number }>(all: Timed[]): Timed[] {
  const sorted = all.every(({ time }, at) => at === 0 || (all[at - 1] as Timed).time <= time);
  return sorted ? all : all.sort((one, other) => one.time - other.time);
}
