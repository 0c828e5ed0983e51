import type { PlayerOf, StateOf } from "facedown";
import { rankHand } from "facedown/kits/cards";
import type { Holdem } from "../../schema/holdem.ts";

/** Whether, at the showdown, a better hand is face up in each pot that the player could win. */
export function isBeaten(state: StateOf<Holdem>, player: PlayerOf<Holdem>): boolean {
  const strength = ({ hand }: PlayerOf<Holdem>) => rankHand([...state.board, ...hand]).strength;
  const better = state.seats.filter((rival) => rival.shown && strength(rival) > strength(player));
  return state.pots
    .filter(({ seats }) => seats.includes(player.seat))
    .every(({ seats }) => better.some(({ seat }) => seats.includes(seat)));
}
