/** The rules in words. */
export const description = `A grid puzzle whose rules are word tiles on the board. One seat plays it, or two who move in turn and win together. You win when a thing that is YOU shares a cell with a thing that is WIN. The match ends unsolved when \`movesLeft\` reaches 0.

A rule is a line of tiles that reads left to right or top to bottom: nouns joined by AND, then IS, then nouns or properties joined by AND. Tiles can always be pushed, so you make and break rules by pushing them. The board's edge blocks everything.
- YOU moves when you step. With no YOU left, the level is lost until you undo or restart.
- PUSH is pushed along, if the far end of its row can move.
- STOP blocks, unless it is also PUSH.
- SINK destroys everything in a cell that it shares, itself too.
- HOT destroys MELT in its cell, and DEFEAT destroys YOU.
- A noun after IS turns the thing into that noun.
A rule acts in the turn that makes it, and destruction comes before winning.

In the state, each of \`pieces\` has a \`kind\`, a column \`x\` from 0 at the left, and a row \`y\` from 0 at the top. \`word\` is true for the tile that bears the word, and false for the thing itself. \`sentences\` lists the rules in force, and \`hint\` is a clue. Nothing is hidden.

The state also has the level's \`title\`, \`width\` and \`height\`. \`lost\` is true while no YOU is left, and \`passed\` is true if the last turn was let go. A piece keeps its \`id\` when it moves, changes or comes back. Each of \`sentences\` has a \`subject\`, a \`property\` and the ids of the \`tiles\` that spell it, and a rule that is spelled twice is listed twice. The match's \`ending\` is solved, which every seat wins, or out-of-moves, which nobody does.

The event \`stepped { seat, direction, walked, pushed }\` has the ids of the pieces that moved. \`ruleMade\` and \`ruleBroken\` have a \`subject\` and a \`property\`. \`changed { id, from, to }\` also has \`splitFrom\` for a new piece. \`destroyed\` has the piece's fields and \`by\`, which is sink, hot or defeat. \`won\` has the \`ids\` of the winning pieces, and \`tookBack\`, \`restarted\` and \`passed\` have the \`seat\`.`;

/** What each move means. */
export const meanings = {
  step: "Move everything that is YOU one cell in `direction`. A blocked step still uses a turn.",
  undo: "Take back the last step or restart that changed the board, whoever made it.",
  restart: "Put the level back as it began.",
  pass: "Give the turn to the other seat, if there are two.",
};
