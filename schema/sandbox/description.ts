/** The table in words. */
export const description = `A card table with no rules and no end: 52 cards, two dice and twelve chips, for whatever game the players agree on.

It has no turns, so it needs a socket, and these requests. A transform is \`{ position: { x, y, z }, quaternion: { x, y, z, w } }\`.
- \`grab { id }\` picks an object up, or with \`how: "top"\` only a pile's top card. \`carry { id, transform }\` moves it and keeps hold of it, and \`release { id, transform }\` puts it down. A pile stacks on another, and goes into a seat's hand on that seat's tray.
- \`flip { id }\` turns a pile over, \`shuffle { id }\` shuffles it face down, and \`turn { id }\` turns an object by a quarter.
- \`draw { id, count }\` moves cards from a pile to your hand, and \`deal { id, count }\` to every player's.
- \`play { card, faceUp }\` lays the card with that id from your hand on the table.
- \`roll { id }\` rolls a die, and \`gather {}\` shuffles all the cards into one deck.

In the state, \`objects\` has each pile, die, chip and tray by id. A pile has a \`count\`, and a \`face\` while its top card is face up. Each of \`seats\` has a \`hand\` of \`{ id, face }\`, which only that seat sees. A face is the number 4 * (rank - 2) + suit, where the ace's rank is 14 and the suits from 0 to 3 are clubs, diamonds, hearts and spades.`;
