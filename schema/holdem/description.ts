/** The rules in words. */
export const description = `No-limit Texas hold'em at a cash table. It has no end: you buy in from your wallet, and take the action \`leave\` to cash out. With no chips you sit out until you \`topUp\`.

After the blinds, each player gets two hidden cards. There is a round of betting before the flop, after the flop (three shared cards), after the turn (one more) and after the river (the last). Whoever is left alone wins the pot. Otherwise the best five-card poker hand that is shown, out of a player's two cards and the five shared ones, wins each pot that the player has a share in. There is no rake.

In the state, \`board\` has the shared cards, \`pot\` all the chips of this hand, \`pots\` the main pot and side pots without this street's bets, and \`button\` the dealer's seat. Each of \`seats\` has \`chips\` (the stack), \`bet\` (on this street), \`owes\` (what a blind or a call would add), \`folded\`, \`allIn\` and \`hand\`. A hand that you may not see is empty. A card is the number 4 * (rank - 2) + suit, where the ace's rank is 14 and the suits from 0 to 3 are clubs, diamonds, hearts and spades. So 0 is the two of clubs, and 51 the ace of spades.`;

/** What each move means. */
export const meanings = {
  postBlind: "Pay the blind that you owe, and be dealt in.",
  waitForBlind: "In place of paying blinds that you missed, stay out until the big blind is yours.",
  fold: "Give up this hand, and what you have put in the pot.",
  check: "Stay in without betting.",
  call: "Match the highest bet, or go all in if you have less.",
  raise: "Bet or raise. `to` is your total bet on this street, and its `max` puts you all in.",
  show: "Turn your cards up at the showdown, so that they can win.",
  muck: "Give up at the showdown without showing your cards.",
};
