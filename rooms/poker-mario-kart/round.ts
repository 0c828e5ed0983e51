// The steps of a round that have to do with chips, cards and effects, in their order.
import { type Card, fullDeck, rankHand } from "facedown/kits/cards";
import { fireEffects, tickEffects } from "facedown/kits/effects";
import { EFFECTS } from "../../schema/poker-mario-kart/catalogue.ts";
import { drawCard, type Table, type Trigger } from "../../schema/poker-mario-kart/table.ts";
import { HAND_SIZE } from "../../schema/poker-mario-kart.ts";

/** Runs the effects that name a trigger, seat by seat. */
export function fire(table: Table, trigger: Trigger): void {
  for (const player of table.state.seats) fireEffects(EFFECTS, player, trigger, table, player);
}

/** Clears the last showdown away. Each player pays the ante, or all that they have. */
export function payAntes({ state, tell }: Table, ante: number): void {
  state.ante = ante;
  state.roundWinners = [];
  tell({ type: "roundBegan", round: state.round, ante });
  for (const player of state.seats) {
    const amount = Math.min(ante, player.chips);
    player.chips -= amount;
    player.rank = "";
    player.won = 0;
    state.pot += amount;
    tell({ type: "anted", seat: player.seat, amount });
  }
}

/** Shuffles all the cards, and deals the hands. */
export function deal({ state, chance, tell }: Table): void {
  state.deck = chance.shuffle(fullDeck());
  state.discards = [];
  for (const player of state.seats) {
    player.hand = state.deck.splice(0, HAND_SIZE);
    player.cardCount = HAND_SIZE;
    tell({ type: "dealt", seat: player.seat, cards: player.hand });
  }
}

/** Replaces the cards that the players chose. `chosen` is hand positions, by seat. */
export function drawCards(table: Table, chosen: number[][]): void {
  for (const { seat, hand } of table.state.seats) {
    const positions = chosen[seat] ?? [];
    const lost = positions.map((position) => hand[position] as Card);
    for (const position of positions) hand[position] = drawCard(table);
    const gained = positions.map((position) => hand[position] as Card);
    table.state.discards.push(...lost);
    table.tell({ type: "drew", seat, count: table.reveal(positions.length), lost, gained });
  }
}

/** Turns the hands face up, and finds the better one. */
export function showHands({ state, reveal, tell }: Table): void {
  for (const player of state.seats) {
    const cards = reveal([...player.hand]);
    player.rank = rankHand(cards).kind;
    tell({ type: "shown", seat: player.seat, cards, rank: player.rank });
  }
  const strengths = state.seats.map(({ hand }) => rankHand(hand).strength);
  const best = Math.max(...strengths);
  state.roundWinners = state.seats.map(({ seat }) => seat).filter((at) => strengths[at] === best);
}

/** Pays the pot. An odd chip goes to the poorer winner, or to seat 0 if they are level. */
export function payPot({ state, tell }: Table): void {
  const winners = state.roundWinners;
  const chips = state.seats.map((player) => player.chips);
  const poorer = chips.indexOf(Math.min(...chips));
  for (const player of state.seats.filter(({ seat }) => winners.includes(seat))) {
    const round = player.seat === poorer ? Math.ceil : Math.floor;
    player.won = round(state.pot / winners.length);
    player.chips += player.won;
  }
  state.pot = 0;
  tell({ type: "potPaid", winners, shares: state.seats.map(({ won }) => won) });
}

/** Counts every effect's duration down. */
export function tickDurations({ state, tell }: Table): void {
  for (const player of state.seats) {
    for (const effect of tickEffects(EFFECTS, player)) {
      tell({ type: "effectEnded", seat: player.seat, effect });
    }
  }
}
