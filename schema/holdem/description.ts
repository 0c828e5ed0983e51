/** The rules in words. */
export const description = `No-limit Texas hold'em at a cash table. It has no end: you buy in from your wallet, and take the action \`leave\` to cash out. With no chips you sit out until you \`topUp\`.

After the blinds, each player gets two hidden cards. There is a round of betting before the flop, after the flop (three shared cards), after the turn (one more) and after the river (the last). Whoever is left alone wins the pot. Otherwise the best five-card poker hand that is shown, out of a player's two cards and the five shared ones, wins each pot that the player has a share in. There is no rake.

In the state, \`board\` has the shared cards, \`pot\` all the chips of this hand, \`pots\` the main pot and side pots without this street's bets, and \`button\` the dealer's seat. Each of \`seats\` has \`chips\` (the stack), \`bet\` (on this street), \`owes\` (what a blind or a call would add), \`folded\`, \`allIn\` and \`hand\`. A hand that you may not see is empty. A card is the number 4 * (rank - 2) + suit, where the ace's rank is 14 and the suits from 0 to 3 are clubs, diamonds, hearts and spades. So 0 is the two of clubs, and 51 the ace of spades.

\`smallBlindSeat\` and \`bigBlindSeat\` are -1 while there is no hand, and the first is also -1 in a hand with no small blind. A seat is \`dealtOut\` while it waits for the big blind or for the button to pass, its \`cardCount\` is 2 while it has cards, and its hand is public once \`shown\` is true. \`folded\` is also true after a muck. Folded and mucked cards are erased at once, and nobody else ever gets them. Once the pots are paid, \`awards\` has the \`pot\`, \`seat\` and \`amount\` of each winner, with the \`kind\` of hand and its five \`cards\` if they were shown. Everyone gets every event except \`hole\`, which goes to its own seat.

A raise must be at least the last full bet or raise. A short all-in does not reopen the betting, but several that add up to a full raise do. Uncalled bets go back, and odd chips go one each to the winners, starting left of the button. The last to bet on the river shows first. A hand cannot be mucked if it is all in, or is the last claim on a contested side pot. When no more betting is possible, the hands are turned up and the board is dealt with 1.5 seconds between streets. A result stays on show for 4.5 seconds after a showdown, and for 1.5 seconds otherwise.

The button is with the last player before the small blind's seat, so where a card room would put a dead button on an empty seat, the same player keeps it for a second hand. A dead blind is taken only from what a stack has over a big blind. If the players who must wait would leave the big blind with nobody to play, all who are ready are dealt in and owe nothing. If the small or big blind runs out of time, the hand is called off and posted blinds go back, with a \`roundOver\` whose \`reason\` is called-off. If that player is back when the hand is formed again, their blind posts itself.`;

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
