import { type MoveOf, positions, type Sight } from "facedown";
import { type Card, HAND_KINDS, rankHand, rankOf, suitOf } from "facedown/kits/cards";
import { lowest } from "../../schema/poker-mario-kart/table.ts";
import {
  BAG_SIZE,
  isBlind,
  type Kart,
  MOST_DISCARDS,
  type Player,
} from "../../schema/poker-mario-kart.ts";
import { opponentOf } from "./items.ts";

/** These do nothing to an unseen hand on average, so they go first, to use up a Shield. */
const DECOYS = ["banana-peel", "green-shell"];
const HARMFUL = ["red-shell", "lightning", "poison-mushroom", "blooper", "boo"];

/** Whether all five cards count: a straight or better. */
const isMade = (hand: Card[]) =>
  HAND_KINDS.indexOf(rankHand(hand).kind) <= HAND_KINDS.indexOf("straight");

const isPaired = (hand: Card[], card: Card) =>
  hand.some((other) => other !== card && rankOf(other) === rankOf(card));

/** Whether four cards of different ranks are one short of a flush or of an open straight. */
function isDraw(four: Card[]): boolean {
  const ranks = four.map(rankOf);
  const [low, high] = [Math.min(...ranks), Math.max(...ranks)];
  return new Set(four.map(suitOf)).size === 1 || (high - low === 3 && high < 14);
}

function chooseDiscards(hand: Card[]): number[] {
  if (isMade(hand)) return [];
  const singles = hand.filter((card) => !isPaired(hand, card)).sort((a, b) => a - b);
  const spoilsDraw = (card: Card) => isDraw(hand.filter((other) => other !== card));
  const odd = singles.length === hand.length ? singles.find(spoilsDraw) : undefined;
  const discards = odd === undefined ? singles.slice(0, MOST_DISCARDS) : [odd];
  return discards.map((card) => hand.indexOf(card));
}

/** In the dark, a pair that was dealt is worth more than three new cards. */
function chooseBlindDiscards({ seat, history }: Sight<Kart>): number[] {
  const dealt = history.find((event) => event.type === "dealt" && event.seat === seat);
  const cards = dealt?.type === "dealt" ? dealt.cards : undefined;
  return cards && rankHand(cards).kind !== "high card" ? [] : [0, 1, 2];
}

function chooseItems(me: Player, opponent: Player): number[] {
  const { hand, items } = me;
  const seen = hand.length > 0;
  const full = items.length === BAG_SIZE;
  const isWorthIt = (id: string) => {
    if (id === "red-shell") return !seen || !(isMade(hand) || isPaired(hand, lowest(hand)));
    if (id === "mushroom") return full || !seen || !isMade(hand);
    if (id === "star") return full || opponent.items.some((item) => HARMFUL.includes(item));
    if (DECOYS.includes(id)) return full || opponent.items.includes("star");
    return true;
  };
  // A Mushroom goes last, so that a Red Shell cannot break up what it makes.
  const turn = (id = "") => (DECOYS.includes(id) ? 0 : id === "mushroom" ? 2 : 1);
  return positions(items, isWorthIt).sort((a, b) => turn(items[a]) - turn(items[b]));
}

/** Plays by rules of thumb. An item that it has no rule for, it plays at once. */
export function bot(sight: Sight<Kart>): MoveOf<Kart> {
  const { view, seat } = sight;
  const me = view.seats[seat] as Player;
  if (view.phase === "itemPlay") {
    return { name: "playItems", args: { items: chooseItems(me, opponentOf(view, seat)) } };
  }
  const discard = isBlind(me) ? chooseBlindDiscards(sight) : chooseDiscards(me.hand);
  return { name: "draw", args: { discard } };
}
