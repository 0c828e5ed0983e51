import type { Chance, Context, PlayerOf, StateOf } from "facedown";
import {
  type Action,
  action,
  type BoardReading,
  cardData,
  know,
  type Piece,
  playerAt,
  seatOf,
} from "facedown/kits/abilities";
import { getZone, type TableCard, type Zone } from "facedown/kits/table";
import type { Cards } from "../../schema/dynasty/cards.ts";
import { OTHER_CLAN_COST } from "../../schema/dynasty/numbers.ts";
import type { Dynasty } from "../../schema/dynasty.ts";

/** A card on the table. */
export type Card = TableCard<Piece>;

/** What reading a game takes. */
export interface Position {
  rulebook: Cards;
  state: StateOf<Dynasty>;
}

/** What changing a game takes. The kit hands it on to every effect. */
export interface Duel extends Position, Omit<Context<Dynasty>, "chance"> {
  /** For random targets, which are picked in everyone's sight. */
  chance: Pick<Chance, "shuffle">;
  /** For decks. */
  secretChance: Chance;
}

/** A seat's part of the state. */
export function seatAt({ state }: Position, seat: number): PlayerOf<Dynasty> {
  const player = state.seats[seat];
  if (!player) throw new RangeError(`There is no seat ${seat}`);
  return player;
}

/** One of a seat's zones. */
export function zoneOf({ state }: Position, name: string, seat: number | null = null): Zone<Piece> {
  return getZone(state.board.table, name, seat);
}

/** A seat's cards on the battlefield. */
export function inPlay(position: Position, seat: number): Card[] {
  return zoneOf(position, "battlefield").cards.filter(({ face }) => face.seat === seat);
}

/** A seat's personalities that are unbowed and at home. */
export function ready(position: Position, seat: number): Card[] {
  return inPlay(position, seat).filter(
    ({ face: { card, counters } }) =>
      cardData(position.rulebook, card).type === "personality" &&
      !(counters.bowed || counters.attacking || counters.defending),
  );
}

/** The card that a legal move names. */
export function cardIn(cards: readonly Card[], id: number): Card {
  const card = cards.find((other) => other.id === id);
  if (!card) throw new Error(`The card ${id} is not where it was offered`);
  return card;
}

/** The ids of some cards. */
export const ids = (cards: readonly Card[]): number[] => cards.map(({ id }) => id);

/** The names of some cards. */
export const names = (cards: readonly Card[]): string[] => cards.map(({ face }) => face.card);

/** A stat of a card or player as rules use it: after its modifiers, and never below zero. */
export function stat(reading: BoardReading, id: number, name: string): number {
  return Math.max(0, know(reading, id)?.stats[name] ?? 0);
}

/** A seat's honor, which can be below zero. */
export function honorOf(reading: BoardReading, seat: number): number {
  return know(reading, playerAt(reading, seat).id)?.stats.honor ?? 0;
}

/** What a card costs its seat on top of its cost. */
export function surcharge(position: Position, { face }: Card): number {
  const { clan } = cardData(position.rulebook, face.card);
  return clan && clan !== seatAt(position, face.seat).clan ? OTHER_CLAN_COST : 0;
}

/** What its seat must pay to recruit or play a card. */
export function priceOf(position: Position, reading: BoardReading, card: Card): number {
  return stat(reading, card.id, "cost") + surcharge(position, card);
}

/** An effect or a step of the rules, for a seat's player. */
export function forSeat(
  position: Position,
  seat: number,
  { name }: { name: string },
  details: Partial<Pick<Action, "amount" | "params">> = {},
): Action {
  return action(name, playerAt(position, seat).id, details);
}

/** The seat that an action made by `forSeat` is for. */
export function seatFor(position: Position, { target }: Action): number {
  const seat = seatOf(position, target);
  if (seat === undefined) throw new Error(`No seat has the id ${target}`);
  return seat;
}
