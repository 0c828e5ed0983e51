import {
  addCards,
  addZone,
  byId,
  type CardId,
  findCard,
  freshId,
  getZone,
  type Id,
  moveCard,
  newTable,
  type Table,
  type TableCard,
} from "../table/index.ts";
import type { Placement } from "../table/moves.ts";
import { PERIODS, type Period } from "./card-data.ts";
import { type Chain, newChain } from "./chain.ts";
import type { Deed } from "./effect.ts";
import { type Flags, releaseFlags } from "./flags.ts";
import { type Modifier, storable } from "./layers.ts";
import { emptyPool, type Pool } from "./pools.ts";
import { cardData, type Rulebook } from "./rulebook.ts";

/** A player's id. No card has the same number. */
export type PlayerId = Id<"player">;

/** Whatever an effect can act on. */
export type TargetId = CardId | PlayerId;

/** The face of a card on the table. */
export interface Piece {
  /** The name of its card data. */
  card: string;
  seat: number;
  counters: Record<string, number>;
  /** It has been destroyed, and dies at the next check. */
  doomed: boolean;
}

/** A seat, as effects see it. */
export interface Player {
  id: PlayerId;
  /** Base values, which modifiers apply to as they do to a card's. */
  stats: Record<string, number>;
  counters: Record<string, number>;
  pool: Pool;
}

/** A modifier of one stat (`property`) of one card or player (`subject`). */
export interface StatRule extends Modifier {
  subject: TargetId;
  property: string;
}

/** The kit's whole state, as plain data. It holds secrets: never send it. */
export interface Board {
  table: Table<Piece>;
  /** By seat. */
  players: Player[];
  modifiers: (StatRule & { until: Period })[];
  flags: Flags;
  chain: Chain<Deed>;
}

/** A copy of what is true of a card or player at one moment. It outlives the card. */
export interface Known {
  id: TargetId;
  seat: number;
  /** Null for a player, as is `zone`. */
  card: string | null;
  zone: string | null;
  /** Whether everyone sees its face. */
  open: boolean;
  /** Every stat, with its modifiers applied, and every counter. */
  stats: Record<string, number>;
  /** The id that it took on leaving play, if it stayed in sight. */
  became?: CardId;
}

/** What a function needs to read the game. Give your state's type to reach its other fields. */
export interface CardGame<State extends { board: Board } = { board: Board }> {
  rulebook: Rulebook;
  state: State;
}

/** What a function needs to change the game. Give your state's type to reach its other fields. */
export interface Play<State extends { board: Board } = { board: Board }> extends CardGame<State> {
  chance: { shuffle<T>(items: readonly T[]): T[] };
}

/** A board with the rulebook's zones and no cards. */
export function newBoard(rulebook: Rulebook, seats: number): Board {
  const table = newTable<Piece>();
  const players = Array.from(
    { length: seats },
    (): Player => ({ id: freshId(table), stats: {}, counters: {}, pool: {} }),
  );
  for (const [name, { shared, inPlay, openTo, faceUp }] of Object.entries(rulebook.zones)) {
    for (const owner of shared ? [null] : players.keys()) {
      addZone(table, { name, owner, faceUp, openTo: inPlay ? "everyone" : openTo });
    }
  }
  return { table, players, modifiers: [], flags: [], chain: newChain() };
}

/** The player in a seat. */
export function playerAt({ state }: CardGame, seat: number): Player {
  const player = state.board.players[seat];
  if (!player) throw new Error(`There is no seat ${seat}.`);
  return player;
}

/** The seat of a player, or the seat whose card this is; nothing if the id is stale. */
export function seatOf({ state: { board } }: CardGame, id: number): number | undefined {
  const seat = board.players.findIndex((player) => player.id === id);
  return seat >= 0 ? seat : findCard(board.table, id)?.card.face.seat;
}

/** Makes cards for a seat, by name, on top of a zone. Outside an effect, this triggers nothing. */
export function createCards(
  game: CardGame,
  seat: number,
  zone: string,
  names: readonly string[],
  placement?: Placement,
): TableCard<Piece>[] {
  const { table } = game.state.board;
  const pieces = names.map((name) => ({
    card: cardData(game.rulebook, name).name,
    seat,
    counters: {},
    doomed: false,
  }));
  return addCards(table, getZone(table, zone, seat), pieces, placement);
}

/**
 * Moves a card to its seat's zone of this name. Outside an effect, this triggers nothing.
 *
 * Unless the card stays in play, it arrives as a new card: its id, counters, modifiers and
 * `oncePer` limits start afresh. So the ids of cards in play count up in the order of play.
 */
export function sendCard(
  { rulebook, state: { board } }: CardGame,
  id: number,
  zone: string,
  placement?: Placement,
): TableCard<Piece> | undefined {
  const found = findCard(board.table, id);
  if (!found) return undefined;
  const piece = found.card.face;
  const to = getZone(board.table, zone, piece.seat);
  const fresh = !(rulebook.zones[found.zone.name]?.inPlay && rulebook.zones[zone]?.inPlay);
  if (fresh) {
    Object.assign(piece, { counters: {}, doomed: false });
    board.modifiers = board.modifiers.filter((modifier) => modifier.subject !== id);
  }
  return moveCard(board.table, id, to, { ...placement, fresh });
}

/** The face-up cards in play, in the order of play. */
export function cardsInPlay({ rulebook, state }: CardGame): TableCard<Piece>[] {
  const cards: TableCard<Piece>[] = [];
  for (const zone of state.board.table.zones) {
    if (!rulebook.zones[zone.name]?.inPlay) continue;
    for (const card of zone.cards) if (card.faceUp) cards.push(card);
  }
  // They are nearly always in order already, and to check that is cheaper than to sort.
  const inOrder = cards.every(({ id }, at) => at === 0 || id > (cards[at - 1]?.id ?? 0));
  return inOrder ? cards : cards.sort((a, b) => a.id - b.id);
}

/**
 * Adds to a counter of a card or a player, or with a negative amount takes from it. A stale id does
 * nothing. Outside an effect, this triggers nothing.
 */
export function addCounter(
  { state: { board } }: CardGame,
  id: number,
  counter: string,
  amount: number,
): void {
  const holder = byId(board.players, id) ?? findCard(board.table, id)?.card.face;
  if (holder) holder.counters[counter] = storable((holder.counters[counter] ?? 0) + amount);
}

/**
 * Ends a phase, or a turn and its last phase: pools empty, and that period's modifiers and flags
 * go. Call `resolve` next, since a card can die of losing a modifier.
 */
export function endPeriod({ state: { board } }: CardGame, period: "phase" | "turn"): void {
  const over = PERIODS.slice(0, PERIODS.indexOf(period) + 1);
  board.modifiers = board.modifiers.filter(({ until }) => !over.includes(until));
  for (const per of over) releaseFlags(board.flags, per);
  for (const { pool } of board.players) emptyPool(pool);
}
