import {
  type ChainStep,
  type Deed,
  type Effect,
  endPeriod,
  resolve,
} from "facedown/kits/abilities";
import { type Duel, forSeat, zoneOf } from "../duel.ts";

/** Attackers go home bowed and pools empty. At the end of a turn, wounds heal as modifiers expire. */
export const cleanUp: Effect = {
  name: "clean up",
  on: "player",
  perform(duel: Duel) {
    const period = duel.state.phase === "dynasty" ? "turn" : "phase";
    for (const { face } of zoneOf(duel, "battlefield").cards) {
      const { attacking, defending: _, wounds, ...kept } = face.counters;
      face.counters = kept;
      if (attacking) kept.bowed = 1;
      if (wounds && period === "phase") kept.wounds = wounds;
    }
    endPeriod(duel, period);
  },
};

/** Ends the phase, once these last steps and any questions that they raise are done. */
export function closePhase(duel: Duel, ...steps: ChainStep<Deed>[]): void {
  duel.state.closing = true;
  resolve(duel, ...steps, forSeat(duel, duel.state.active, cleanUp));
}
