import { copy } from "../state/plain.ts";
import type { Context } from "./definition.ts";
import { type Draft, heldSeats, holderAt, readingOf } from "./draft.ts";
import { endGame, endRound } from "./endings.ts";
import { audienceOf, record } from "./events.ts";
import { seatAfter } from "./order.ts";
import { setStatus } from "./status.ts";

/** What a hook that may change the match is given. */
export function contextOf(draft: Draft): Context {
  const { spec } = draft.game;
  const { state, rules, players, version, now } = readingOf(draft);
  return {
    state,
    rules,
    players,
    version,
    now,
    chance: draft.chance,
    resigned: heldSeats(draft, (holder) => holder.resigned),
    emit(type, fields, ...to) {
      if (!spec.events.includes(type)) throw new TypeError(`No event "${type}" is declared`);
      draft.events.push(record(type, fields, audienceOf("emit", to)));
    },
    reveal(fact, ...to) {
      const audience = copy(audienceOf("reveal", to));
      draft.reveals.push({ fact: draft.traced ? copy(fact) : undefined, audience });
      draft.onReveal?.({ fact, audience });
      return fact;
    },
    endTurn() {
      draft.turnEnded = true;
      state.active = seatAfter(readingOf(draft).players, state.active);
    },
    keepClock() {
      draft.clockKept = true;
    },
    endPhase() {
      draft.phaseEnded = true;
    },
    goto(phase) {
      draft.jump = phase;
    },
    endRound: (result = {}, details) => endRound(draft, result, details),
    end: (result = {}) => endGame(draft, result),
    sitOut(seat) {
      if (spec.joining === "before-start") throw new Error("Nobody sits out where seats are fixed");
      holderAt(draft, seat).inRound = false;
      setStatus(draft, seat, "away");
    },
  };
}
