import { applyWild, type Card, isWild, numberOf } from "./cards.ts";
import { looseWilds, type Pile, pilesAt, totalOf, withWilds } from "./centre.ts";
import { type Draft, emptyDraft } from "./draft.ts";
import { canReach, canReachWithWilds, type Totals, totals } from "./sums.ts";

/** All that decides what a player may do. They can see every part of it. */
export interface Situation {
  readonly hand: readonly Card[];
  readonly centre: readonly Pile[];
  /**
   * An `open` turn allows any play. A `last` play is a take or a pass. A `solitaire` turn is a take,
   * which may use the wild cards in the centre.
   */
  readonly mode: "open" | "last" | "solitaire";
}

/** The picks that may come next, by name. Each leads to a whole legal turn. */
export interface Choices {
  /** Each wild card that can be played, with the piles that it can go on. */
  wild: { card: Card; piles: number[] }[];
  take: Card[];
  build: Card[];
  discard: Card[];
  /** The piles that can join the take or build. */
  pile: number[];
  finish: boolean;
  cancel: boolean;
  discardHand: boolean;
  pass: boolean;
}

/** What may be picked next, given the picks so far. */
export function choices(situation: Situation, draft: Draft): Choices {
  const { hand, mode } = situation;
  const centre = withWilds(situation.centre, draft.wilds);
  const started = draft.play !== "" || draft.wilds.length > 0;
  const none: Choices = {
    wild: [],
    take: [],
    build: [],
    discard: [],
    pile: [],
    finish: false,
    cancel: started,
    discardHand: false,
    // Offered whether or not a take is possible, so that being asked tells the others nothing.
    pass: mode === "last" && !started,
  };
  if (draft.play) return { ...none, ...pileChoices(hand, centre, draft) };

  const numbers = hand.filter((card) => !isWild(card));
  if (numbers.length === 0) return { ...none, discardHand: mode === "open" && hand.length > 0 };

  const values = centre.map((pile) => pile.value);
  const wild = wildChoices(situation, draft, values);
  const take = numbers.filter((card) => canReach(0, values, totals([numberOf(card)])));
  if (mode !== "open") return { ...none, wild, take };
  const build = numbers.filter((card) => canReach(numberOf(card), values, answers(hand, card)));
  return { ...none, wild, take, build, discard: numbers };
}

/** Whether any take is possible, with or without wild cards. */
export function canTake(situation: Situation): boolean {
  const values = situation.centre.map((pile) => pile.value);
  return canReachWithWilds(values, wildsLeft(situation, emptyDraft()), numbersIn(situation.hand));
}

function wildChoices(situation: Situation, draft: Draft, values: number[]): Choices["wild"] {
  const wilds = wildsLeft(situation, draft);
  const targets = numbersIn(situation.hand);
  return wilds.flatMap((card) => {
    const others = wilds.filter((wild) => wild !== card);
    const piles = values.flatMap((value, pile) => {
      const changed = applyWild(card, value);
      if (!changed) return [];
      // An open turn can always end in a discard.
      if (situation.mode === "open") return [pile];
      return canReachWithWilds(values.with(pile, changed), others, targets) ? [pile] : [];
    });
    return piles.length > 0 ? [{ card, piles }] : [];
  });
}

function pileChoices(
  hand: readonly Card[],
  centre: readonly Pile[],
  { play, card, piles }: Draft,
): Pick<Choices, "pile" | "finish"> {
  const number = numberOf(card);
  const picked = totalOf(pilesAt(centre, piles));
  // Every closed group of a take adds up to the card, so the remainder is the open group.
  const total = play === "take" ? picked % number : picked + number;
  const targets = play === "take" ? totals([number]) : answers(hand, card);
  const free = centre.map((pile, index) => (piles.includes(index) ? 0 : pile.value));
  return {
    pile: free.flatMap((value, index) =>
      value > 0 && canReach(total + value, free.with(index, 0), targets) ? [index] : [],
    ),
    finish: picked > 0 && (play === "take" ? total === 0 : canReach(total, [], targets)),
  };
}

function wildsLeft({ hand, centre, mode }: Situation, draft: Draft): Card[] {
  const wilds = [...hand.filter(isWild), ...(mode === "solitaire" ? looseWilds(centre) : [])];
  return wilds.filter((card) => !draft.wilds.some((wild) => wild.card === card));
}

function numbersIn(cards: readonly Card[]): Totals {
  return totals(cards.filter((card) => !isWild(card)).map(numberOf));
}

/** The totals that a card may be built up to: the higher numbers in the same hand. */
function answers(hand: readonly Card[], card: Card): Totals {
  return numbersIn(hand.filter((other) => numberOf(other) > numberOf(card)));
}
