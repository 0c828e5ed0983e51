import { defineGame, int, spec } from "facedown";
import { Counter } from "../testing/counter.ts";

/** Seats take turns to add to a count, for ever. The default move adds 9. */
export function adding(id, { onAdd = () => {}, declared = {}, ...rules } = {}) {
  const names = { id, state: Counter, seats: 2, phases: ["play"], moves: { add: {} }, ...declared };
  const add = (context, { amount }) => {
    context.state.count += amount;
    onAdd(context, amount);
    context.endTurn();
  };
  const play = {
    offers: () => ({ add: { amount: int(1, 9) } }),
    moves: { add },
    timeout: () => ({ name: "add", args: { amount: 9 } }),
  };
  return defineGame(spec(names), { phases: { play }, ...rules });
}

/** A bot that always adds the same. */
export const adds = (amount) => () => ({ name: "add", args: { amount } });
