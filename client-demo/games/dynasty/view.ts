// What the page reads out of its props.
import type { EventOf, Plain, StateOf } from "facedown";
import type { Card as CardState, Player as PlayerState } from "../../../schema/dynasty/state.ts";
import type { Dynasty } from "../../../schema/dynasty.ts";
import type { TableProps } from "../../page.ts";

/** What the table is drawn from. */
export type Props = TableProps<Dynasty>;
/** The game as the viewer sees it. */
export type State = StateOf<Dynasty>;
/** Something that happened. */
export type Happening = EventOf<Dynasty>;
/** A card as it is now. */
export type Card = Plain<CardState>;
/** A seat, with its zones. */
export type Player = Plain<PlayerState>;

type MoveName = keyof Dynasty["types"]["moves"];

/** Whether a move is on offer. */
export const may = ({ turn }: Props, move: MoveName): boolean =>
  turn?.offers.some(({ name }) => name === move) ?? false;

/** The values on offer for one argument of a move. */
export function offered({ turn }: Props, move: MoveName, argument: string) {
  return (turn?.offers ?? []).flatMap(({ name, args }) => {
    const choice = name === move ? args[argument] : undefined;
    return choice?.kind === "one" || choice?.kind === "some" ? choice.of : [];
  });
}

/** The ids, or numbers of provinces, on offer for one argument of a move. */
export const numbers = (table: Props, move: MoveName, argument: string): number[] =>
  offered(table, move, argument).map(Number);

/** A seat's cards in play, oldest first. */
export const inPlay = (state: State, seat: number): Card[] =>
  Object.values(state.battlefield).filter((card) => card.seat === seat);

/** Every card of a seat that has a place on the table. */
export const cardsOf = (state: State, { seat, hand, provinces }: Player): Card[] => [
  ...inPlay(state, seat),
  ...(hand ?? []),
  ...provinces.flatMap(({ card }) => card ?? []),
];

/** The force of these cards together. */
export const forceOf = (cards: Card[]): number => cards.reduce((sum, { force }) => sum + force, 0);
