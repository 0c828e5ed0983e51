import { type Card, numberOf } from "../../schema/numero/cards.ts";
import {
  clears,
  looseWilds,
  type Pile,
  pileOf,
  pilesAt,
  totalOf,
  withWilds,
} from "../../schema/numero/centre.ts";
import { canTake, type Situation } from "../../schema/numero/choices.ts";
import { type Draft, groupsOf, type TurnPick } from "../../schema/numero/draft.ts";
import { score } from "../../schema/numero/score.ts";
import type { Played } from "../../schema/numero/spec.ts";

const HAND_SIZE = 5;
const SOLITAIRE_CENTRE = 5;

/** Stands for a seat where there is none yet. */
export const NOBODY = -1;

/** One player's cards in a round. */
export interface Holding {
  hand: Card[];
  won: Card[];
  /** How many times they have cleared the centre. */
  clears: number;
}

/** A round in play. With one seat it is the solitaire. */
export interface Round {
  /** Drawn from the front. */
  deck: Card[];
  centre: Pile[];
  seats: Holding[];
  /** The seat to play, or `NOBODY` once the round is over. */
  turn: number;
  lastTaker: number;
  /** The seat that ran out of cards, which starts the last plays. */
  wentOut: number;
}

/** Deals a round from a shuffled pack. A solitaire that allows no take is over as it is dealt. */
export function deal(shuffled: readonly Card[], players: number, first = 0): Round {
  const deck = [...shuffled];
  const seats = Array.from({ length: players }, (): Holding => {
    return { hand: deck.splice(0, HAND_SIZE), won: [], clears: 0 };
  });
  const centre = deck.splice(0, players === 1 ? SOLITAIRE_CENTRE : players).map(pileOf);
  const round = { deck, centre, seats, turn: first, lastTaker: NOBODY, wentOut: NOBODY };
  if (players === 1) turnSolitaire(round);
  return round;
}

/** What the seat to play has to go on. */
export function situationOf(round: Round): Situation {
  const arena = round.wentOut === NOBODY ? "open" : "last";
  const mode = round.seats.length === 1 ? "solitaire" : arena;
  return { hand: holding(round, round.turn).hand, centre: round.centre, mode };
}

/**
 * If this pick, which must be on offer, ends the drafted turn: plays the turn, changing the round
 * in place, and moves on to the next. Any other pick changes nothing and gives undefined.
 */
export function playPick(round: Round, draft: Draft, pick: TurnPick): Played | undefined {
  const player = holding(round, round.turn);
  const ending = endingOf(player.hand, draft, pick);
  if (!ending) return undefined;

  const { play, cards } = ending;
  const wilds = draft.wilds.map(({ card, pile }) => ({ card, pile }));
  const groups = groupsOf(round.centre, draft);
  const centre = withWilds(round.centre, wilds);
  const picked = pilesAt(centre, draft.piles);
  const joined = [...picked.flatMap((pile) => pile.cards), ...cards];
  const cleared = play === "take" && clears(centre, draft.piles);

  round.centre = centre.filter((pile) => pile.cards.length > 0 && !picked.includes(pile));
  if (play === "take") {
    player.won.push(...joined);
    round.lastTaker = round.turn;
  } else if (play === "build") {
    round.centre.push({ cards: joined, value: totalOf(picked) + numberOf(draft.card) });
  } else {
    round.centre.push(...cards.map(pileOf));
  }
  if (cleared) {
    player.clears++;
    player.won.push(...looseWilds(round.centre.splice(0)));
  }

  const spent = [...cards, ...wilds.map((wild) => wild.card)];
  const kept = player.hand.filter((card) => !spent.includes(card));
  const drawn = round.deck.splice(0, HAND_SIZE - kept.length);
  player.hand = [...kept, ...drawn];

  const swept: Card[] = [];
  if (round.seats.length === 1) turnSolitaire(round);
  else swept.push(...turnArena(round));
  return { play, wilds, cards, groups, cleared, drawn, swept };
}

/** Each seat's score, were the round to stop as it stands. */
export function scoresOf(round: Round): number[] {
  return round.seats.map(({ won, clears, hand }) =>
    score({ won: won.length, clears, held: hand.length }),
  );
}

function endingOf(
  hand: readonly Card[],
  draft: Draft,
  pick: TurnPick,
): Pick<Played, "play" | "cards"> | undefined {
  if (pick.name === "finish" && draft.play) return { play: draft.play, cards: [draft.card] };
  if (pick.name === "discard") return { play: pick.name, cards: [pick.card] };
  if (pick.name === "discardHand") return { play: pick.name, cards: [...hand] };
  if (pick.name === "pass") return { play: pick.name, cards: [] };
  return undefined;
}

function turnSolitaire(round: Round): void {
  round.centre.push(...round.deck.splice(0, SOLITAIRE_CENTRE - round.centre.length).map(pileOf));
  if (!canTake(situationOf(round))) round.turn = NOBODY;
}

/** Moves on to the next seat. If the round is over, gives the centre that its last taker gets. */
function turnArena(round: Round): Card[] {
  if (round.wentOut === NOBODY && holding(round, round.turn).hand.length === 0) {
    round.wentOut = round.turn;
  }
  round.turn = (round.turn + 1) % round.seats.length;
  if (round.turn !== round.wentOut) return [];

  round.turn = NOBODY;
  if (round.lastTaker === NOBODY) return [];
  const swept = round.centre.splice(0).flatMap((pile) => pile.cards);
  holding(round, round.lastTaker).won.push(...swept);
  return swept;
}

function holding(round: Round, seat: number): Holding {
  const found = round.seats[seat];
  if (!found) throw new RangeError(seat === NOBODY ? "The round is over." : `No seat ${seat}.`);
  return found;
}
