const CARDS = `A card is a number from 0 to 88. Cards 0 to 59 are number cards, whose value is card % 15 + 1. The rest are wild cards, of which level 1 has none: 60 to 63 subtract 2, 3, 4 and 5; 64 to 67 multiply by those; 68 to 71 divide by those; 72 to 84 multiply by 1/2, 1/3, 2/3, 3/4, 3/5, 0.2, 0.5, 0.8, 1.5, 25%, 40%, 50% and 125%; and 85 to 88 are square, cube, square root and cube root. A wild card changes a pile's value, which must stay a whole number from 1 to 9999.

In the state, \`centre\` lists the piles, each with its \`cards\` and its \`value\`. Each of \`seats\` has \`hand\`, \`won\` (the cards taken), \`clears\`, \`total\` (the score of finished rounds) and \`draft\` (this turn's picks). Only its own seat sees a hand or a draft, and nobody sees the deck. Each pick is a step, so others can count a player's picks but cannot see them. Everyone sees \`deckCount\`, each seat's \`cardCount\`, the seats \`leader\`, \`lastTaker\` and \`wentOut\`, and \`history\`, which has each round's \`scores\`, \`won\`, \`clears\` and \`held\`. The event \`played\` tells everyone of a whole turn, with its \`seat\`, \`play\`, \`cards\`, \`wilds\`, their \`targets\`, its \`groups\` and whether it \`cleared\` the centre, but only its own seat gets the cards that were \`drawn\`.`;

const TAKE = `To take, play any \`wild\` cards, choose a number card with \`take\`, pick piles with \`pile\` in groups that each add up to that card, and then \`finish\`. You win the card and the piles. Every pick on offer leads to a legal turn.`;

const SCORE = `Each card won scores 1, each clearing of the centre 5, and each card still in hand costs 1.`;

/** The rules of `arena` in words. */
export const arenaDescription = `An arithmetic card game for two to four. The highest total after the option \`rounds\` wins.

Each player holds five cards, and draws back to five after a turn. A turn is a take, a build or a discard, and is made of several moves. ${TAKE} A build goes the same way, but joins the card and the piles into one pile, whose total you must hold as another card. Anyone may take it.

Once the deck is gone and a player has run out, each of the others gets a last take or passes, and the last to have taken gets the centre. ${SCORE}

${CARDS}`;

/** The rules of `dealer` in words. */
export const dealerDescription = `An arithmetic solitaire. Your hand and the centre have five cards each, and are refilled from the deck after each turn.

Every turn is a take, and is made of several moves. ${TAKE} A take may also use wild cards that lie in the centre.

The game ends when no take is possible, and a score of 15 or more wins. Its \`ending\` is cleared if the deck is gone and the centre is clear, and otherwise it is stuck. ${SCORE}

${CARDS}`;

/** What the picks of a take mean. */
export const takeMeanings = {
  wild: "Put the wild card `card` on the pile whose index in `centre` is `pile`.",
  take: "Choose the number card `card` from your hand, to take piles with.",
  pile: "Add the pile whose index in `centre` is `pile`. In a take, a group closes when it adds up to your card.",
  finish: "Play what you have picked, which ends your turn.",
  cancel: "Drop this turn's picks, and start the turn again.",
};

/** What every pick means. */
export const meanings = {
  ...takeMeanings,
  build: "Choose the number card `card` from your hand, to join with piles into one.",
  discard: "Lay the number card `card` in the centre as a pile, which ends your turn.",
  discardHand: "Lay a hand of nothing but wild cards in the centre, which ends your turn.",
  pass: "Give up your last play of the round.",
};
