import { assertFits } from "../../state/fit.ts";
import type { Fields } from "../../state/plain.ts";
import { project } from "../../state/view.ts";
import { difference } from "./difference.ts";
import { type Check, firstIn } from "./trace.ts";

const MAX_SAMPLES = 8;

/** The game's own invariants hold after every step. */
export const invariants: Check = (trace) => {
  const match = trace.at();
  return firstIn("invariants", trace.frames, ({ after }) => {
    match.position = after;
    const [broken] = match.brokenInvariants();
    return broken && `The invariant "${broken}" does not hold`;
  });
};

/** Winnings equal losses, a seat between rounds has what the bank says, and all is paid out. */
export const payments: Check = (trace) => {
  const held = new Map<number, number>();
  return firstIn("payments", trace.frames, ({ after, step }) => {
    let won = 0;
    for (const { kind, seat, amount } of step.payments) {
      held.set(seat, (held.get(seat) ?? 0) + amount);
      if (kind === "result") won += amount;
    }
    if (won !== 0) return `Winnings and losses are out by ${won}`;
    for (const [seat, paid] of held) {
      const holder = after.state.over ? null : after.holders[seat];
      if (paid < 0 || (!holder && paid > 0)) return `Seat ${seat} is left with ${paid} unpaid`;
      if (!holder || holder.inRound || !trace.game.definition.buyIn) continue;
      const chips = Number((after.state.seats[seat] as Fields).chips) + holder.topUp;
      if (chips !== paid) return `Seat ${seat} has ${chips} chips, but would be paid ${paid}`;
    }
    return undefined;
  });
};

/** A state that is imagined from a seat's view gives that view back. */
export const imagine: Check = (trace) => {
  const { definition, spec } = trace.game;
  if (!definition.imagine) return undefined;
  return firstIn("imagine", trace.sample(MAX_SAMPLES), ({ after, step }) => {
    const match = trace.at(after);
    for (const viewer of match.waiting) {
      const state = definition.imagine?.(match.sight(viewer), trace.chance(step.step));
      assertFits(spec.shape, state);
      const change = difference(match.sentView(viewer), project(spec.shape, state, viewer), "view");
      if (!change) continue;
      const { path, one, other } = change;
      return {
        message: `Seat ${viewer} sees ${one} at ${path}, but imagines ${other}`,
        path,
        viewer,
      };
    }
    return undefined;
  });
};
