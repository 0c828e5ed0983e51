/** The table in words. */
export const description = `A card table with no rules and no end: 52 cards, two dice and twelve chips, for whatever game the players agree on.

It has no turns, so it needs a socket, and these requests. A transform is \`{ position: { x, y, z }, quaternion: { x, y, z, w } }\`.
- \`grab { id }\` picks an object up, or with \`how: "top"\` only a pile's top card. \`carry { id, transform }\` moves it and keeps hold of it, and \`release { id, transform }\` puts it down. A pile stacks on another, and goes into a seat's hand on that seat's tray.
- \`flip { id }\` turns a pile over, \`shuffle { id }\` shuffles it face down, and \`turn { id }\` turns an object by a quarter.
- \`draw { id, count }\` moves cards from a pile to your hand, and \`deal { id, count }\` to every player's.
- \`play { card, faceUp }\` lays the card with that id from your hand on the table.
- \`roll { id }\` rolls a die, and \`gather {}\` shuffles all the cards into one deck.

In the state, \`objects\` has each pile, die, chip and tray by id. A pile has a \`count\`, and a \`face\` while its top card is face up. Each of \`seats\` has a \`hand\` of \`{ id, face }\`, which only that seat sees. A face is the number 4 * (rank - 2) + suit, where the ace's rank is 14 and the suits from 0 to 3 are clubs, diamonds, hearts and spades.

A pile also has \`faceUp\`. The cards under its top one have no id or place that is sent, so none can be followed through a shuffle. When the top card is grabbed it keeps the pile's id, and the rest become a new pile. A tray has its \`seat\`, a chip its \`value\`, and a die its \`value\` and the number of its \`rolls\`. A die also rolls when it is released at 2 units a second or more. Everyone sees each seat's \`cardCount\`. \`count\` and \`faceUp\` may be left out of a request, and a deal starts with the next seat. A request is refused for an object that someone else holds. Everyone is told of the requests by the events \`flipped\`, \`shuffled\`, \`drew\`, \`dealt\`, \`played\`, \`rolled\` and \`gathered\`.`;
