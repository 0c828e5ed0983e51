import type { Context, StateOf } from "facedown";
import type { Card } from "../../schema/numero/cards.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { NOBODY, type Round, scoresOf } from "./round.ts";

type State = StateOf<Numero>;

/** The round that a state holds. They share their lists of cards. */
export function roundOf({ deck, centre, seats, active, lastTaker, wentOut }: State): Round {
  return { deck, centre, seats, turn: active, lastTaker, wentOut };
}

/** Writes a round into the state, with the counts that stand for its hidden cards. */
export function store(state: State, { seats, turn, ...table }: Round): void {
  Object.assign(state, table, { deckCount: table.deck.length });
  if (turn !== NOBODY) state.active = turn;
  for (const player of state.seats) {
    Object.assign(player, seats[player.seat]);
    player.cardCount = player.hand.length;
  }
}

/** Puts a fresh deal on the table. */
export function layOut({ state, emit, reveal }: Context<Numero>, round: Round): void {
  store(state, round);
  for (const { hand, seat } of state.seats) reveal(hand, seat);
  const centre = reveal(state.centre.flatMap(({ cards }) => cards));
  emit("dealt", { round: state.round, leader: state.leader, centre });
}

/** Ends the round, adding its scores to the totals, and names its winners from those scores. */
export function scoreRound(
  { state, endRound }: Context<Numero>,
  winnersBy: (scores: number[]) => number[],
): void {
  const scores = scoresOf(roundOf(state));
  for (const player of state.seats) player.total += scores[player.seat] ?? 0;
  endRound(
    { winners: winnersBy(scores), scores },
    {
      won: state.seats.map(({ won }) => won.length),
      clears: state.seats.map(({ clears }) => clears),
      held: state.seats.map(({ hand }) => hand.length),
    },
  );
}

/** Every card that is not in the deck. */
export function cardsOnTable({ centre, seats }: State): Card[] {
  return [
    ...centre.flatMap(({ cards }) => cards),
    ...seats.flatMap(({ hand, won }) => [...hand, ...won]),
  ];
}
