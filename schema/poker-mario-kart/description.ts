/** The rules in words. */
export const description = `Five-card draw poker for two, with items in place of betting. Whoever ends a round with no chips loses.

In each round both players pay the ante, roll for an item (a bag holds five, and whoever is behind rolls better ones), and get five cards. Both then choose items to play, and then cards to replace. Each choice stays sealed until both have made it. The better poker hand takes the whole pot, and a tie splits it.

Stars resolve first, and then all of one seat's items before the other's: seat 0 leads in odd rounds.
- banana-peel: replaces a random card of the opponent's.
- green-shell: the same, if a die shows 4 or more.
- red-shell: the opponent's highest card replaces your lowest, and they draw one.
- mushroom: you draw two, and keep the best five.
- poison-mushroom: gives the opponent poison, which costs 3 chips at the start of each of the next three rounds.
- blooper: makes the opponent blind. Their hand is shuffled, and hidden from them until the showdown.
- boo: makes the opponent cursed. Their highest card is replaced before each of two showdowns.
- star: gives you a shield for this round, which stops one item aimed at you.
- lightning: swaps the opponent's highest card for the deck's lowest.
- golden-mushroom: makes you lucky for good. Before each showdown a new card replaces your lowest if that improves the hand, and you roll better items.

In the state, each of \`seats\` has \`chips\`, \`hand\`, \`items\` (the bag) and \`effects\`. A hand that you may not see is empty. A card is the number 4 * (rank - 2) + suit, where the ace's rank is 14 and the suits from 0 to 3 are clubs, diamonds, hearts and spades. So 0 is the two of clubs, and 51 the ace of spades.

A seat also has its \`cardCount\` and its roll, \`die\`. Each of its \`effects\` has an \`id\`, the \`duration\` that is left, which is -1 for ever, and how often it has \`fired\`. The state has the \`pot\`, this round's \`ante\`, and the \`lostChips\` that poison has taken out of the game. At the showdown, which stays on show for 5 seconds, it has the \`roundWinners\`, and each seat has its hand's \`rank\` and the chips that it has \`won\`. The deck and the discards are never sent.

Everyone gets every event, but the fields that hold cards (\`cards\` of \`dealt\`, \`card\`, \`lost\` and \`gained\`) go only to the seats whose cards they are. A player who is blinded is told no cards from any item of that round, even one that resolved before the Blooper. A Mushroom or luck sends the same public event whether or not it helped.

The events of a round are \`roundBegan { round, ante }\`, \`anted { seat, amount }\`, \`rolled { seat, die, standing, bonus, tier, item }\` with a null \`item\` for a full bag, \`dealt { seat, cards }\`, \`itemsChosen { seat, items }\`, \`drew { seat, count, lost, gained }\`, \`deckRefilled\`, \`shown { seat, cards, rank }\` and \`potPaid { winners, shares }\`. Items cause \`itemUsed\` or \`itemBlocked\` with \`{ seat, item, target }\`, \`aimed { seat, die, hit }\`, \`cardStolen { seat, from, card }\`, \`handChanged { seat, cause, lost, gained }\`, \`handShuffled { seat }\` and \`chipsLost { seat, cause, amount }\`. Effects cause \`effectGained { seat, effect, duration }\`, and \`effectWasted\` or \`effectEnded\` with \`{ seat, effect }\`.`;

/** What each move means. */
export const meanings = {
  playItems:
    "Play some items, or none. `items` lists positions in your bag, from 0, in the order in which they are to resolve.",
  draw: "Replace up to three cards, or none. `discard` lists positions in your hand, from 0.",
};
