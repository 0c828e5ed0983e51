import { read } from "facedown/kits/abilities";
import { LOSING_HONOR } from "../../schema/dynasty/numbers.ts";
import type { ENDINGS } from "../../schema/dynasty/sentences.ts";
import { type Duel, honorOf, type Position } from "./duel.ts";
import { standing } from "./provinces.ts";

/** Why a game ended. */
export type Ending = keyof typeof ENDINGS;

/** The seats that have lost, each with its reason. */
export function losses(position: Position): { seat: number; reason: Ending }[] {
  const reading = read(position);
  return position.state.seats.flatMap(({ seat }): { seat: number; reason: Ending }[] => {
    if (position.state.loser === seat) return [{ seat, reason: "legacy" }];
    if (standing(position, seat).length === 0) return [{ seat, reason: "provinces" }];
    return honorOf(reading, seat) <= LOSING_HONOR ? [{ seat, reason: "dishonor" }] : [];
  });
}

/** Ends the game. The scores are the seats' honor. */
export function finish(duel: Duel, winners: number[], reason: Ending): void {
  const reading = read(duel);
  duel.end({ winners, reason, scores: duel.players.map(({ seat }) => honorOf(reading, seat)) });
}

/** Ends the game if a chain has. When both seats lose at once, or it was endless, it is a draw. */
export function finishIfLost(duel: Duel): void {
  const { ended } = duel.state.board.chain;
  if (!ended) return;
  const [loss, second] = ended.endless ? [] : losses(duel);
  if (loss && !second) duel.state.loser = loss.seat;
  finish(duel, loss && !second ? [1 - loss.seat] : [], loss?.reason ?? "endless");
}
