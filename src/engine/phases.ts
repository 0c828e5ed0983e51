import { copy, same } from "../state/plain.ts";
import { contextOf } from "./context.ts";
import type { Phase, Reading } from "./definition.ts";
import {
  type Draft,
  forSeat,
  heldSeats,
  holderAt,
  isEliminated,
  playerAt,
  type Question,
  readingOf,
  type Table,
} from "./draft.ts";
import { listOffers, type Move } from "./offers.ts";
import { seatAfter } from "./order.ts";
import { beginRound } from "./rounds.ts";

const MAX_PHASES_PER_INPUT = 10_000;
const ANSWER_TIME = 0.5;

/** The rules of the phase that a match is in. */
export function currentPhase({ game, position }: Table): Phase {
  const phase = game.definition.phases[position.state.phase];
  if (!phase) throw new Error(`There is no phase "${position.state.phase}"`);
  return phase;
}

/** Enters a phase. If that would begin a round with too few players, the match waits instead. */
function enter(draft: Draft, name: string): void {
  const { game, position } = draft;
  draft.jump = null;
  draft.phaseEnded = false;
  for (const holder of position.holders) {
    if (holder) holder.choice = null;
    if (holder?.passed) holder.passed = undefined;
  }
  if (name === game.spec.phases[0] && !position.roundOpen && !beginRound(draft)) {
    position.stage = "idle";
    position.state.phase = "waiting";
    return;
  }
  if (draft.entered.push(name) > MAX_PHASES_PER_INPUT) {
    const loop = [...new Set(draft.entered.slice(-100))].join(", ");
    throw new Error(`The phases ${loop} go round without anyone having a move to make`);
  }
  position.stage = "asking";
  position.state.phase = name;
  if (!position.state.over && draft.jump === null) currentPhase(draft).enter?.(contextOf(draft));
}

/** Moves `state.active` past eliminated seats and returns it, or `[]` if all are eliminated. */
function activeSeat(draft: Draft, { state, players }: Reading): number | number[] {
  if (!isEliminated(draft, state.active)) return state.active;
  state.active = seatAfter(players, state.active);
  return players.length > 0 ? state.active : [];
}

/** What a phase asks one seat, or nothing if it offers that seat no move. */
function questionFor(phase: Phase, reading: Reading, seat: number): Question | undefined {
  const offers = listOffers(phase.offers?.(forSeat(reading, seat)) ?? {});
  const unhandled = phase.moves && offers.find(({ name }) => !phase.moves?.[name]);
  if (unhandled) {
    throw new Error(`"${unhandled.name}" is offered in "${reading.state.phase}" but not handled`);
  }
  if (offers.length === 0) return undefined;
  return phase.about
    ? { offers, about: copy(phase.about(forSeat(reading, seat))) ?? null }
    : { offers };
}

/** What each seat is asked in a phase, leaving out seats that are offered nothing. */
function collectQuestions(draft: Draft, phase: Phase): Map<number, Question> {
  const asked = new Map<number, Question>();
  if (!phase.offers) return asked;
  const reading = readingOf(draft);
  const who =
    phase.who?.(reading) ??
    (phase.sealed ? reading.players.map(({ seat }) => seat) : activeSeat(draft, reading));
  const owing = typeof who === "number" ? [who] : who;
  for (const seat of owing) {
    const question = !holderAt(draft, seat).choice && questionFor(phase, reading, seat);
    if (question) asked.set(seat, question);
  }
  if (!phase.mayAnswer) return asked;
  const answering = phase.mayAnswer(reading).filter((seat) => !owing.includes(seat));
  for (const seat of heldSeats(draft, ({ choice }) => !choice)) {
    const holder = holderAt(draft, seat);
    const question = answering.includes(seat) ? questionFor(phase, reading, seat) : undefined;
    if (question && same(holder.passed, question)) continue;
    holder.passed = undefined;
    if (question) asked.set(seat, { ...question, answerTime: phase.answerTime ?? ANSWER_TIME });
  }
  return asked;
}

/** Hands the sealed choices to the rules, all at once. */
function runSealed(draft: Draft, phase: Phase): void {
  const choices = heldSeats(draft, (holder) => holder.choice !== null).map((seat) => {
    const holder = holderAt(draft, seat);
    const choice = copy(holder.choice as Move);
    holder.choice = null;
    return { ...choice, seat, player: playerAt(draft, seat) };
  });
  phase.sealed?.(contextOf(draft), choices);
}

/** Collects the offers, and closes the phase if there are none. True if the match must wait. */
function waitOrClose(draft: Draft): boolean {
  const { game, terms, position } = draft;
  const phase = currentPhase(draft);
  if (!draft.phaseEnded) {
    if (phase.offers && game.spec.joining === "any-time") {
      // In such a game a player can leave in the middle of a round, even on their own turn.
      const { state, players } = readingOf(draft);
      if (players.length === 0) return true;
      if (!position.holders[state.active]) state.active = seatAfter(players, state.active);
    }
    draft.asked = collectQuestions(draft, phase);
    if (draft.asked.size > 0 || !(game.spec.turnBased || phase.next)) return true;
    if (phase.sealed) runSealed(draft, phase);
    if (position.state.over || draft.jump !== null) return false;
  }
  const pause = typeof phase.pause === "function" ? phase.pause(readingOf(draft)) : phase.pause;
  // A pause is its own step even when `pace` is 0, so that clients get the state that it shows.
  position.stage = pause ? "paused" : "closing";
  position.resumeAt = position.time + Math.round((pause ?? 0) * terms.pace);
  return position.stage === "paused";
}

function exit(draft: Draft): void {
  const { state } = draft.position;
  const { exit, next } = currentPhase(draft);
  exit?.(contextOf(draft));
  if (state.over || draft.jump !== null) return;
  if (!next) {
    const why = "endPhase() was called, or nobody who is asked has an offer";
    throw new Error(`The phase "${state.phase}" has no "next", but it is over: ${why}`);
  }
  draft.jump = typeof next === "function" ? next(readingOf(draft)) : next;
}

/** Runs phases until a seat has a move, or the match pauses, waits for players or is over. */
export function runPhases(draft: Draft): void {
  const { game, position } = draft;
  if (position.stage === "idle") draft.jump = game.spec.phases[0] as string;
  while (!position.state.over) {
    if (draft.jump !== null) enter(draft, draft.jump);
    else if (position.stage === "closing") exit(draft);
    else if (position.stage !== "asking" || waitOrClose(draft)) return;
  }
}
