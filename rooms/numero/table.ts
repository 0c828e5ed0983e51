import type { Chance, Context, Definition, Sight, StateOf } from "facedown";
import { type Card, pack } from "../../schema/numero/cards.ts";
import { emptyDraft } from "../../schema/numero/draft.ts";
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

function cardsOnTable({ centre, seats }: State): Card[] {
  return [
    ...centre.flatMap(({ cards }) => cards),
    ...seats.flatMap(({ hand, won }) => [...hand, ...won]),
  ];
}

/** Deals the cards that a seat has not seen to the other hands and the deck. */
export function imagine({ view, seat, rules }: Sight<Numero>, chance: Chance): State {
  const seen = new Set(cardsOnTable(view));
  const deck = chance.shuffle(pack(rules.level).filter((card) => !seen.has(card)));
  const seats = view.seats.map((player) =>
    player.seat === seat
      ? player
      : { ...player, hand: deck.splice(0, player.cardCount), draft: emptyDraft() },
  );
  return { ...view, seats, deck };
}

/** What holds at a Numero table after every input. */
export const invariants: Definition<Numero>["invariants"] = {
  "every card is in one place": ({ state, rules }) =>
    state.round === 0 ||
    [...state.deck, ...cardsOnTable(state)].sort((a, b) => a - b).join() ===
      pack(rules.level).join(),
  "the counts are true": ({ state }) =>
    state.deckCount === state.deck.length &&
    state.seats.every(({ hand, cardCount }) => hand.length === cardCount),
  "the totals are the sum of the history": ({ state }) =>
    state.seats.every(
      ({ seat, total }) =>
        total === state.history.reduce((sum, { scores }) => sum + (scores[seat] ?? 0), 0),
    ),
};
