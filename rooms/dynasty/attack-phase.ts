import { one, some } from "facedown";
import { action, resolve } from "facedown/kits/abilities";
import { NONE } from "../../schema/dynasty/numbers.ts";
import {
  type Card,
  cardIn,
  type Duel,
  forSeat,
  ids,
  inPlay,
  names,
  type Position,
  ready,
} from "./duel.ts";
import type { PhaseRules } from "./phase.ts";
import { standing } from "./provinces.ts";
import { battle } from "./steps/battle.ts";
import { closePhase } from "./steps/clean-up.ts";

function attackers(position: Position): Card[] {
  return inPlay(position, position.state.active).filter(({ face }) => face.counters.attacking);
}

function attacked(position: Position): number[] {
  const fronts = attackers(position).map(({ face }) => face.counters.attacking);
  return standing(position, 1 - position.state.active).filter((at) => fronts.includes(at + 1));
}

function assign(side: "attack" | "defend") {
  return (duel: Duel, seat: number, { cards, province }: { cards: number[]; province: number }) => {
    const army = cards.map((id) => cardIn(inPlay(duel, seat), id));
    for (const { face } of army) face.counters[`${side}ing`] = province + 1;
    duel.emit("assigned", { seat, cards: names(army), province, side });
    duel.keepClock();
    resolve(duel);
  };
}

function declareAttack(duel: Duel): void {
  const raised = attackers(duel).map(({ id }) => action("attack", id));
  if (raised.length === 0) {
    closePhase(duel);
    return;
  }
  duel.state.priority = 1 - duel.state.active;
  resolve(duel, raised);
}

function fight(duel: Duel, seat: number): void {
  const defenders = inPlay(duel, seat).filter(({ face }) => face.counters.defending);
  closePhase(
    duel,
    defenders.map(({ id }) => action("defend", id)),
    ...attacked(duel).map((province) => forSeat(duel, seat, battle, { params: { province } })),
  );
}

/** The active seat assigns attackers and passes, then the other does; then the battles are fought. */
export const attackPhase: PhaseRules = {
  enter(duel) {
    if (ready(duel, duel.state.active).length === 0) closePhase(duel);
  },
  offers(position, seat) {
    const { active, favor } = position.state;
    const cards = some(ids(ready(position, seat)), { min: 1 });
    if (seat === active) {
      return { pass: true, attack: { cards, province: one(standing(position, 1 - seat)) } };
    }
    return {
      pass: true,
      defend: { cards, province: one(attacked(position)) },
      repel: favor === seat && { card: one(ids(attackers(position))) },
    };
  },
  moves: {
    attack: assign("attack"),
    defend: assign("defend"),
    repel(duel, seat, { card }) {
      const { face } = cardIn(attackers(duel), card);
      Object.assign(face.counters, { attacking: 0, bowed: 1 });
      duel.state.favor = NONE;
      duel.emit("favorSpent", { seat, repelled: face.card });
      duel.keepClock();
      resolve(duel);
    },
    pass: (duel, seat) => (seat === duel.state.active ? declareAttack(duel) : fight(duel, seat)),
  },
  next: "dynasty",
};
