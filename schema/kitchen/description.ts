/** The rules in words. */
export const description = `One to four cooks fill orders together, in real time. The shift begins with the first grab, and everyone wins if \`score\` has reached the first of \`goals\` when it ends.

It has no turns, so it needs a socket. Send the request \`grab { id }\` to pick an object up, \`carry { id, transform }\` to move it and keep hold of it, and \`release { id, transform }\` to put it down, on a station if there is one at that place. A transform is \`{ position: { x, y, z }, quaternion: { x, y, z, w } }\`.

A crate always has a bun, patty, tomato or lettuce on top. A board chops a tomato or lettuce in 2.5 seconds. A stove fries a patty in 5 seconds, and burns it 8 seconds later. A plate takes each ready food once. The hatch serves a plate that has just the foods of an order, and the bin takes anything. An order pays more the sooner it is served, and is missed if its time runs out.

In the state, \`objects\` has everything by id, with its \`kind\`, its \`transform\` and the seat that is its \`holder\`, or -1. An ingredient has a \`food\` and a \`stage\`, a plate has \`contents\`, and both have \`next\`: the kind of station that they should go to. Each of \`orders\` has its \`foods\`, and lasts \`until\` a time of the match, in milliseconds, like \`time\`. Nothing is hidden.

An ingredient's \`stage\` is raw, ready or burnt. It also has \`hot\`, and the \`since\` and \`until\` of what is happening to it. The state counts the orders that were \`served\` and \`missed\`, \`streak\` is the number served since the last miss, and \`closes\` is the time at which the shift ends. The events are \`ordered { dish }\`, \`served { dish, points }\`, \`missed { dish }\` and \`burnt { id }\`.`;
