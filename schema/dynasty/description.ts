/** The rules in words. The server adds the cards that it plays with. */
export const description = `A card duel of provinces, gold and honor. You win by starting your turn with 40 honor. You lose with no province left, with -20 honor or less, or when your Legacy search finds nothing. After turn 60 the higher honor wins.

Your stronghold starts in play. Your four provinces are filled from your dynasty deck with personalities and holdings, and your hand holds strategies from your fate deck. At the start of your turn your cards straighten and your provinces turn face up. Then come three phases:
- action: the seats take turns to \`play\`, \`use\`, \`lobby\` or \`consult\`, until both \`pass\` in a row.
- attack: you assign unbowed personalities to enemy provinces, and \`pass\`. The opponent assigns defenders, and their \`pass\` starts the battles. In each, the side with more force destroys the other, and a tie destroys both. Each side gains 2 honor for each card that it destroys. The province falls if the attack is more than the defence plus its strength. Attackers go home bowed.
- dynasty: you \`recruit\` or \`discard\` the cards in your provinces, \`proclaim\` or search for a \`legacy\`, and \`pass\` to end the turn.
You then draw a card and discard down to eight, and wounds heal. A personality dies when its wounds reach its health.

You pay by bowing cards for their gold, and what is left over lasts until the phase ends. A card of another clan costs 2 more.

Moves name a card by its \`id\`, and a province by its index, from 0. In the state, \`battlefield\` has both seats' cards in play by id, and each of \`seats\` has \`honor\`, \`gold\`, \`strength\`, \`provinces\` and \`hand\`, which only its own seat sees. A card shows its present stats, and has an empty \`name\` while it is face down. \`favor\` is the seat with the Imperial Favor, or -1. While \`question\` is set, its seat must answer: its \`prompt\` says what is asked, and its \`labels\` name the offered values.

A question's prompt and labels are sent only to its seat. A deck shows only its count, and a face-down province is hidden from its owner too. A card is named to everyone when its payment starts, even if that is then cancelled. Both seats are always asked in the action phase, and \`legacy\` is offered even when it must fail, so being asked gives nothing away. The attack phase is skipped only when the active seat has no unbowed personality. Every event is public.

A move and the questions that it leads to share one deadline. When time runs out, a payment is cancelled, any other question gets its first option, and otherwise the seat passes. The state's \`ending\` is provinces, dishonor, legacy, honor or turn-limit, or it is endless when a chain of abilities runs past 1,000 actions and the game is drawn. It is also a draw when both seats lose at once, or are level after turn 60.`;

/** What each move means. */
export const meanings = {
  pass: "Take no action, finish assigning attackers or defenders, or end your turn, by phase.",
  play: "Pay for the strategy `card` in your hand, and play it.",
  use: "Use an ability of `card`, which is in play. `ability` is its place in the card's text, from 0.",
  lobby:
    "Bow the personality `card` to take the Imperial Favor. It needs more honor than the opponent has, and is allowed once a turn.",
  consult: "Give up the Favor to draw a card.",
  repel: "As the defender, give up the Favor to send the attacker `card` home, bowed.",
  attack: "Assign the personalities `cards` to attack the enemy's `province`.",
  defend: "Assign the personalities `cards` to defend your `province`.",
  recruit: "Pay for the face-up card in your `province`, and bring it into play.",
  discard: "Discard the face-up card in your `province`, which is refilled face down.",
  proclaim: "Once a turn, gain the honor of the personality `card`, recruited in this turn.",
  legacy:
    "Once a turn, banish `card` from your hand, and search your dynasty deck and face-down provinces for a Legacy card. If there is none, you lose.",
  produce: "Pick `card` to bow for the payment under way, which the state shows as `payment`.",
  cancel: "Give up the payment under way. Nothing is bowed or spent.",
  choose: "Answer the question with `cards`: its targets, or the cards to discard.",
  order: "Say which of several replacement effects applies `first`.",
  fetch: "Put the Legacy card `found` face up in your `province`, in place of the card there.",
};
